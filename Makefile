VENV ?= .venv
READY := $(VENV)/.ready
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: setup demo test test-deep test-versions lint bench dist generated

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
	python -m pytest -n 2 --dist loadscope tests/deep

test-versions: $(READY)
	scripts/test-versions

lint: $(READY)
	ruff check .
	ruff format --check .
	mypy
	ansible-lint

bench: $(READY)
	@python -m tests.benchmarks $(ONLY)

dist: $(READY)
	ansible-galaxy collection build --force --output-path build

generated: $(READY)
	python -m tests.unit.release.findings_page
	python -m tests.unit.release.interface
