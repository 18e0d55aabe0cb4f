PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: fst test lint clean

fst: $(VENV)/.core  ## Compile every grammar, and analyse a few Kunwinjku words
	@for grammar in grammars/*.yaml; do $(BIN)/fstkit build "$$grammar" || exit; done
	@echo
	$(BIN)/fstkit analyze kunwinjku --best karridjalbebbehni ngabidkeleminj ngarriwokyibidbidbuni

test: $(VENV)/.dev  ## Run the tests
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: $(VENV)/.dev  ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@
