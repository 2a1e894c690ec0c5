PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.ready

# Without cached bytecode, every test that starts a process compiles the library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint test-frontends test-installs docs bench openspiel

demo: $(READY)
	$(BIN)/referee check examples/records
	@echo
	@echo "This record has a fault, and the referee should find it:"
	$(BIN)/referee check examples/faulty.game; test $$? -eq 1

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node.js, npm, Chromium and chromedriver.
test-frontends: $(READY)
	$(BIN)/pytest -q tests/frontends

# Builds the wheel and installs it into clean environments.
test-installs: $(READY)
	$(BIN)/pytest -q tests/installs

docs: $(READY)
	$(BIN)/python -m tests.docs.tables
	$(BIN)/python -m tests.server.publish

bench: openspiel
	$(BIN)/python -m tests.benchmarks $(ONLY)

# The oracle of some tests and benchmarks. Where it has no wheel, it needs a C++ compiler.
openspiel: $(READY)
	$(BIN)/python -c 'import pyspiel' 2>/dev/null || \
		$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[openspiel]'

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
