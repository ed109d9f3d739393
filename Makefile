PYTHON ?= python3
TORCH ?= torch
BIN := .venv/bin

.PHONY: run test lint test-install neural test-neural

run: .venv/run-ready
	$(BIN)/python -m scd_core $(ARGS)

test: .venv/test-ready
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test-install: .venv/test-ready
	$(BIN)/python -m pytest tests/install.py

neural: .venv/neural-ready

test-neural: .venv/test-ready .venv/neural-ready
	$(BIN)/python -c "import torch, transformers"
	$(BIN)/python -m pytest tests/neural tests/browser/test_thorough.py $(ARGS)

.venv/run-ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test-ready: .venv/run-ready requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

.venv/neural-ready: .venv/run-ready requirements-neural.txt
	$(BIN)/python -m pip install --quiet "$(TORCH)" -r requirements-neural.txt
	touch $@
