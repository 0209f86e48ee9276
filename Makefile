PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: run test lint install constraints

run: install
	$(BIN)/snakemake --cores $(CORES)

test: install
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[test,lint,cluster]'
	touch $@

# Needs uv. It keeps the pins that still fit; a test keeps envs/ in step with them.
constraints:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate \
		--output-file constraints.txt
