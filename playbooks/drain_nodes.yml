---
- name: Drain the named nodes
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, drain_nodes]
  tasks:
    - name: Drain the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.drain_nodes
        tasks_from: run
