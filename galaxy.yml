---
namespace: nodecare
name: core
version: 0.3.0
readme: README.md
authors:
  - nodecare contributors
description: Finds out why OpenShift and Kubernetes nodes misbehave, fixes what is safe to fix, and proves the fix.
license:
  - GPL-3.0-or-later
tags: [infrastructure, kubernetes, openshift, linux]
# Galaxy demands a URL here. The project has no public home yet, so this is a reserved name.
repository: https://nodecare.invalid/core
dependencies: {}
build_ignore:
  - .ansible
  - .ansible-lint
  - .ci
  - .config
  - .git*
  - .*_cache
  - .venv*
  - "*.tar.gz"
  - build
  - causes
  - constraints.txt
  - Makefile
  - molecule
  - pyproject.toml
  - scripts
  - tests
