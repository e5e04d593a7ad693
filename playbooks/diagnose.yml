---
- name: Diagnose
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, diagnose]
  tasks:
    - name: Diagnose
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: run # main would add a task for each host.
