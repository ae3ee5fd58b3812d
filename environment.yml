# Binder's environment. The dependencies themselves are declared in pyproject.toml.
name: coseg
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - pip
  - pip:
      - --editable .[lab]
