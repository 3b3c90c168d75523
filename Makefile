PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test check compiled uncompiled check-compiled bundle

$(BIN)/quacks-mcp: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev: $(BIN)/quacks-mcp
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

demo: $(BIN)/quacks-mcp
	$(BIN)/quacks-mcp demo

test: .venv/dev
	QUACKS_PLAIN=1 $(BIN)/pytest -n auto

check: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Everything run from .venv then uses the mypyc build. Needs a C compiler.
compiled: .venv/dev
	QUACKS_PLAIN=1 $(BIN)/python scripts/compile.py --install

uncompiled: $(BIN)/quacks-mcp
	QUACKS_PLAIN=1 $(BIN)/python scripts/compile.py --uninstall

check-compiled: .venv/dev
	QUACKS_PLAIN=1 $(BIN)/python scripts/compile.py
	QUACKS_PLAIN=1 $(BIN)/python scripts/check_compiled.py

bundle: .venv/dev
	$(BIN)/python scripts/bundle.py
