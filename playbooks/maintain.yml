---
- name: Maintain
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, maintain]
  tasks:
    - name: Maintain
      ansible.builtin.import_role:
        name: nodecare.core.maintain
        tasks_from: run
