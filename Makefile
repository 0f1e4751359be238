PYTHON ?= python3
BIN := .venv/bin
# Most modules are never imported, so the install compiles none, and an import must keep its own.
unexport PYTHONDONTWRITEBYTECODE
# cython-lint looks for pycodestyle on PATH.
export PATH := $(PATH):$(CURDIR)/$(BIN)

.PHONY: demo test lint pytest

demo: .venv/.installed
	@$(BIN)/eventcoref resolve examples/week.jsonl examples/news --format text

test: lint pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint cython_ext
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

pytest: .venv/.installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal --durations 8

WITH_DEV_TOOLS := .[dev,wordnet]
BUILD_INPUTS := setup.cfg setup.py pyproject.toml $(wildcard cython_ext/*.pyx cython_ext/*.pxi)

# Each install compiles the kernels, so the two targets do not build on each other.
define install
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --editable $(1)
	$(BIN)/eventcoref download
endef

.venv/.installed: $(BUILD_INPUTS)
	$(call install,.)
	touch $@

.venv/.installed-dev: $(BUILD_INPUTS)
	$(call install,"$(WITH_DEV_TOOLS)")
	touch .venv/.installed $@
