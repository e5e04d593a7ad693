---
- name: Maintain
  hosts: all:localhost
  gather_facts: false
  tasks:
    - name: Maintain
      ansible.builtin.import_role:
        name: nodecare.core.maintain
        tasks_from: run
