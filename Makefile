PYTHON ?= python3
BIN := .venv/bin
# cython-lint looks for pycodestyle on PATH.
export PATH := $(PATH):$(CURDIR)/$(BIN)

.PHONY: demo test

demo: .venv/.installed
	@$(BIN)/eventcoref resolve examples/news --format text

test: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint cython_ext
	$(BIN)/mypy
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal --durations 8

.venv/.installed: setup.cfg setup.py pyproject.toml $(wildcard cython_ext/*.pyx cython_ext/*.pxi)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/eventcoref download
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/python -m pip install --quiet --editable ".[dev,wordnet]"
	touch $@
