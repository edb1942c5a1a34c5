VENV ?= .venv
PYTHON := $(VENV)/bin/python
BIN := $(VENV)/bin

.PHONY: run test lint check-wheel bench soak translations screenshots setup

run: setup
	$(PYTHON) -m chalkgrid $(ARGS)

test: setup
	$(PYTHON) -m pytest -n auto $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-wheel: setup
	tools/check-install.sh $(PYTHON)

bench: setup
	$(PYTHON) -m tests.benchmarks $(ARGS)

soak: setup
	$(PYTHON) -m tests.soak $(ARGS)

translations: setup
	$(PYTHON) tools/translations.py

screenshots: setup
	$(PYTHON) -m tools.screenshots

setup: $(VENV)/installed
	@tools/system-packages.sh qt

# The versions that ship; `check-wheel` tries the newest.
$(VENV)/installed: pyproject.toml packaging/requirements.txt
	@tools/system-packages.sh python
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --editable '.[dev]' --constraint packaging/requirements.txt
	touch $@

include packaging/targets.mk
