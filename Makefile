VENV ?= .venv
READY := $(VENV)/.ready
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: setup demo nodes test test-unit test-deep test-kills test-oldest lint bench dist generated

setup: $(READY)

$(READY): pyproject.toml constraints.txt scripts/make-venv
	scripts/make-venv $(VENV)
	touch $@

demo: $(READY)
	@python -m tests.lab.demo

nodes: $(READY)
	@scripts/install-system-packages
	@python -m tests.lab.nodes

test-unit: $(READY)
	python -m pytest -n 2 --dist worksteal tests/unit

test: $(READY)
	python -m pytest -n 4 --dist worksteal tests/molecule tests/integration tests/unit

test-deep: $(READY)
	scripts/install-system-packages
	python -m pytest -n 3 --dist loadscope tests/deep

test-kills: $(READY)
	NODECARE_KILL_POINTS=all python -m pytest -n 3 --dist loadscope tests/deep/faults

# The lowest declared version of every dependency and the oldest node Python, on an older Kubernetes.
# That server cannot compile the validation rules in the current real CRDs, so it gets the short ones.
test-oldest: $(READY)
	scripts/make-venv .venv-oldest --resolution lowest-direct
	.venv-oldest/bin/uv pip install --quiet --python .venv-oldest/bin/python --group test
	NODECARE_LAB_CRDS= NODECARE_LAB_KUBERNETES=1.29.4 NODECARE_LAB_NODE_PYTHON=$$(python -m tests.lab.binaries 3.9) \
	  .venv-oldest/bin/python -m pytest -n 4 --dist worksteal tests/integration

lint: $(READY)
	ruff check .
	ruff format --check .
	mypy
	lint-imports --no-cache --no-logo
	ansible-lint

bench: $(READY)
	@python -m tests.benchmarks $(ONLY)

dist: $(READY)
	ansible-galaxy collection build --force --output-path build

generated: $(READY)
	python -m tests.generate
	python -m tests.unit.release.interface
