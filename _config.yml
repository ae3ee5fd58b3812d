title: Image cosegmentation
author: The authors of coseg_lib
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", _build, "**.ipynb_checkpoints"]
bibtex_bibfiles: [book/references.bib]

# The one place for the repository's address. The Binder links follow from it.
repository:
  url: https://github.com/OWNER/coseg
  branch: main

launch_buttons:
  binderhub_url: https://mybinder.org
  notebook_interface: jupyterlab

execute:
  execute_notebooks: force
  timeout: 600

html:
  use_repository_button: true

sphinx:
  recursive_update: true
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    tools.offline: .
  config:
    autodoc_member_order: bysource
    autodoc_typehints: none
    default_role: literal
    html_context: {default_mode: auto}
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_theme_options:
      navbar_persistent: []
    mathjax3_config:
      output: {displayOverflow: linebreak}
    napoleon_use_ivar: true
    nb_execution_show_tb: true
    nb_merge_streams: true
