PYTHON ?= python3
BIN := .venv/bin
LOWEST := .tools/lowest
# Without uv, a private copy is installed with pip, which leaves the system's Python as it is.
UV := $(shell command -v uv || echo .tools/uv/bin/uv)
export PATH := $(CURDIR)/$(BIN):$(PATH)
# Trust the machine's certificates, as pip does behind a company proxy.
export UV_SYSTEM_CERTS := 1

.PHONY: install demo test lint lowest soak bench lock

install: .venv/installed

demo: install
	$(BIN)/artsdata demo

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The demo, on the oldest version of each dependency that pyproject.toml allows.
lowest: | $(UV)
	rm -rf $(LOWEST)
	$(UV) venv --quiet --python $(PYTHON) $(LOWEST)
	$(UV) pip install --quiet --python $(LOWEST)/bin/python --resolution lowest-direct \
		--requirement pyproject.toml --editable .
	mkdir $(LOWEST)/demo && cd $(LOWEST)/demo && ../bin/artsdata demo

soak: install
	$(BIN)/pytest soak --numprocesses 2 --dist loadgroup --least-kills 200 --durations 0 --durations-min 10

bench: install
	$(BIN)/python -m benchmarks

lock: | $(UV)
	$(UV) pip compile pyproject.toml --universal --python-version 3.11 --all-extras --group dev --group bench \
		--no-header --no-annotate --quiet --output-file requirements.lock

.venv/installed: pyproject.toml requirements.lock | $(UV)
	test -d $(BIN) || $(UV) venv --python $(PYTHON) .venv
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.lock --editable .
	$(BIN)/python -m compileall -q artsdata_assets resources sensors
	touch $@

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv
