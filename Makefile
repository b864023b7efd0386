PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint requirements.lock

.PHONY: demo test test-models test-programs lint install lock surface reader

demo: .venv/base
	@BRAIN="$(CURDIR)/$(BIN)/brain" sh examples/demo.sh

test: .venv/dev
	$(BIN)/pytest -q -n 2

test-models test-programs: test-%: .venv/dev
	PATH="$(CURDIR)/.tools/bin:$$PATH" $(BIN)/pytest -q -m $*

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

surface: .venv/dev
	$(BIN)/python -m tests.release.reference
	$(BIN)/python -m tests.release.surface

# Training needs PyTorch, which nothing else does, so it gets an environment of its own.
reader:
	$(PYTHON) -m venv .tools/training
	.tools/training/bin/python -m pip install --quiet torch==2.13.0 --editable .
	.tools/training/bin/python -m training
	.tools/training/bin/python -m training.spelling

install: .venv/dev

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --group dev \
		--no-header --no-annotate pyproject.toml -o requirements.lock

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/base: pyproject.toml requirements.lock | $(BIN)/uv
	$(INSTALL) --editable .
	@touch $@

.venv/dev: pyproject.toml requirements.lock | $(BIN)/uv
	$(INSTALL) --editable . --requirements pyproject.toml --all-extras --group dev
	@touch $@
