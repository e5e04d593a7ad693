---
- name: Export
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, export]
  tasks:
    - name: Export
      ansible.builtin.import_role:
        name: nodecare.core.export
        tasks_from: run # main would add a task for each host.
