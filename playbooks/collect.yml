---
- name: Collect
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, collect]
  tasks:
    - name: Collect
      ansible.builtin.import_role:
        name: nodecare.core.collect
        tasks_from: run # main would add a task for each host.
