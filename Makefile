# Each target sets up what it needs, in .venv. The bot needs an environment of its own,
# because an unrelated package is also called `rules`.
PYTHON ?= $(firstword $(foreach name,python3.15 python3.14,$(shell $(name) -c 'print("$(name)")' 2>/dev/null)) python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo run test check bench constraints

demo: .venv/.demo
	$(BIN)/spellwright demo $(ARGS)

run: .venv/.postgres
	$(BIN)/spellwright

test: .venv/.test
	$(BIN)/pytest --numprocesses auto $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/.test
	$(BIN)/python -m benchmarks $(ARGS)

# Pins the latest release of everything.
constraints:
	rm -rf .venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m pip list --format freeze --exclude-editable --exclude pip > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "Spellwright needs Python 3.14 or newer. Try: make PYTHON=/path/to/python3.14")'
	$(PYTHON) -m venv .venv

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
