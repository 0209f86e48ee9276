PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: run test test-deployment lint site install constraints

run: install
	$(BIN)/snakemake --cores $(CORES)

test: install
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile

# Tests that lack conda or Slurm are skipped. Many wait on other programs, hence the third worker.
test-deployment: install
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 3 --dist loadfile -m deployment -rs --durations 10

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

site: install
	rm -rf build/manual && mkdir -p build/manual
	tar -cf - *.md docs config envs profiles resources/README.md resources/catalog.yaml results/README.md workflow/schemas \
		| tar -xf - -C build/manual
	$(BIN)/mkdocs build

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[test,lint,docs,cluster]'
	touch $@

# This keeps the pins that still fit; a test keeps envs/ in step with them.
constraints:
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate \
		--output-file constraints.txt
