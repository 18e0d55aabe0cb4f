PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GRAMMAR ?= kunwinjku
MODEL ?= models/$(notdir $(basename $(GRAMMAR)))

.PHONY: fst bootstrap test lint bench clean

fst: $(VENV)/.core  ## Compile every grammar, and analyse a few Kunwinjku words
	@for grammar in grammars/*.yaml; do $(BIN)/fstkit build "$$grammar" || exit; done
	@echo
	$(BIN)/fstkit analyze kunwinjku --best "karridjalbebbehni ngabidkeleminj ngarriwokyibidbidbuni"

bootstrap: $(VENV)/.neural  ## Train an analyzer. Takes GRAMMAR=, CORPUS=, MODEL= and OPTIONS=--quick
	$(BIN)/fstkit bootstrap "$(GRAMMAR)" $(if $(CORPUS),--corpus "$(CORPUS)") $(OPTIONS) -o "$(MODEL)"
	@echo "Try: $(BIN)/fstkit analyze \"$(GRAMMAR)\" --model \"$(MODEL)\" WORD"

test: $(VENV)/.dev  ## Run the tests
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: $(VENV)/.dev  ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.core  ## Time fstkit beside foma, HFST and lttoolbox. Takes OPTIONS=--help
	$(BIN)/python benchmarks/speed.py $(OPTIONS)

clean:
	rm -rf $(VENV) build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

$(VENV)/.neural: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[neural]" torch==2.13.0
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@
