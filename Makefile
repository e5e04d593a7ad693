VENV ?= .venv
READY := $(VENV)/.ready
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: setup demo test test-deep lint bench

setup: $(READY)

$(READY): pyproject.toml constraints.txt scripts/make-venv
	scripts/make-venv $(VENV)
	touch $@

demo: $(READY)
	@python -m tests.lab.demo

test: $(READY)
	python -m pytest -n 2 --dist worksteal tests/unit tests/integration

test-deep: $(READY)
	scripts/install-system-packages
	python -m pytest tests/deep

lint: $(READY)
	ruff check .
	ruff format --check .
	mypy
	ansible-lint

bench: $(READY)
	@python -m tests.benchmarks $(ONLY)
