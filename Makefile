# Each target sets up what it needs, in .venv and module/node_modules.
PYTHON ?= $(shell command -v python3.11 || echo python3)
BIN := .venv/bin
VENV := .venv/.installed
NODE := module/node_modules/.installed
BIOME := module/node_modules/.bin/biome

.PHONY: run demo test quick check format crash soak bench schema screenshots release tools

run: $(VENV)
	$(BIN)/rollwarden serve

demo: $(VENV) $(NODE)
	$(BIN)/python -m tests.foundry.demo

test: $(VENV) tools
	$(BIN)/pytest --numprocesses 2

quick: $(VENV) $(NODE)
	$(BIN)/pytest --numprocesses 2 tests/rules tests/table tests/server tests/module tests/test_layers.py tests/test_languages.py

check: $(VENV) $(NODE)
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIOME) ci --error-on-warnings .
	npm --prefix module run types

format: $(VENV) $(NODE)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIOME) check --write .

crash: $(VENV)
	$(BIN)/pytest --capture no --kills 200 -k killed_at_random tests/daemon/test_faults.py

MINUTES ?= 20
soak: $(VENV)
	$(BIN)/python -m tests.simulator --minutes $(MINUTES)

bench: $(VENV) tools
	$(BIN)/python -m tests.bench.click_to_card
	$(BIN)/python -m tests.bench.apply
	$(BIN)/python -m tests.bench.catch_up
	$(BIN)/python -m tests.bench.seats
	$(BIN)/python -m tests.bench.growth
	$(BIN)/python -m tests.bench.outage
	$(BIN)/python -m tests.bench.speed

schema: $(VENV)
	$(BIN)/python -m rollwarden.server.schema > docs/wire.schema.json

screenshots: $(VENV) tools
	$(BIN)/python -m tests.browser.screenshots

release: $(VENV)
	@test -n "$(URL)" || { echo "Say where the files will be, as in: make release URL=https://example.org/rollwarden" >&2; exit 1; }
	$(BIN)/python -m rollwarden.release "$(URL)" dist
	$(BIN)/uv build --quiet --wheel --python $(BIN)/python

tools: $(VENV) $(NODE)
	sh tests/install-tools.sh

$(VENV): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

$(NODE): module/package-lock.json
	npm --prefix module ci --no-audit --no-fund
	touch $@
