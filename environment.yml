# Binder's environment. The dependencies themselves are declared in pyproject.toml.
name: coseg
channels:
  - conda-forge
dependencies:
  - python=3.14
  - pytorch-cpu
  - pip
  - pip:
      - --editable .[lab]
