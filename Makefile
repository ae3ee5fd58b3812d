# Each target makes .venv on first use.
PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
READY := .venv/ready
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book test lab handouts readme

book: $(READY)
	sh postBuild
	$(BIN)/python -m tools.offline
	$(BIN)/jupyter-book build . --all -W --keep-going --quiet
	@echo "The book is in _build/html. Open _build/html/index.html."

test: book
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 --dist loadfile --nbval-lax notebooks coseg_lib tests

lab: $(READY)
	$(BIN)/jupyter lab --config=.jupyter/jupyter_server_config.json notebooks

handouts: $(READY)
	$(BIN)/python -m tools.handouts

readme: $(READY)
	$(BIN)/python -m tools.readme

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
