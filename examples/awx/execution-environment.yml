---
# From the repository's root: make dist && ansible-builder build -f examples/awx/execution-environment.yml -t nodecare
version: 3
images:
  base_image:
    name: rockylinux:9
dependencies:
  python_interpreter:
    package_system: python3.12
    python_path: /usr/bin/python3.12
  ansible_core:
    package_pip: ansible-core
  ansible_runner:
    package_pip: ansible-runner
  system:
    - openssh-clients
  galaxy:
    collections:
      - name: dist/nodecare-core-0.3.0.tar.gz
        type: file
additional_build_files:
  - src: ../../build/nodecare-core-0.3.0.tar.gz
    dest: dist
