PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run check lint test soak bench messages generated

run: $(READY)
	@$(BIN)/gmdesk open demo

check: lint test

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test: $(READY)
	$(BIN)/pytest -q -n auto

soak: $(READY)
	$(BIN)/pytest -q -s tests/soak --soak

messages: $(READY)
	$(BIN)/python scripts/messages.py update

generated: $(READY)
	$(BIN)/python -m scripts.reference
	$(BIN)/python -m scripts.examples
	$(BIN)/python -m scripts.screenshots
	$(BIN)/pytest -q tests/console/test_snapshots.py --snapshot-update

# Installing also compiles the translations.
$(READY): pyproject.toml $(shell find rulesets -name "*.po")
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q console rulesets
	@touch $@

# Each peer gets an environment of its own, because each pins its own Textual.
.peers/%/.ready:
	$(PYTHON) -m venv .peers/$*
	.peers/$*/bin/python -m pip install --quiet $*
	@touch $@

# The parser that d20 pins does not import on Python 3.15.
.peers/d20/.ready:
	$(PYTHON) -m venv .peers/d20
	.peers/d20/bin/python -m pip install --quiet --no-deps d20 cachetools lark
	@touch $@

bench: $(READY) .peers/posting/.ready .peers/harlequin/.ready .peers/d20/.ready
	$(BIN)/python -m compileall -q console rulesets
	$(BIN)/python -m tests.bench $(SECTIONS)
