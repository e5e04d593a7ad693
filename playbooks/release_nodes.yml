---
- name: Release the named nodes
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, release_nodes]
  tasks:
    - name: Release the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.release_nodes
        tasks_from: run
