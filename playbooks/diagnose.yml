---
- name: Diagnose
  hosts: all:localhost
  gather_facts: false
  tasks:
    - name: Diagnose
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        rolespec_validate: false # It would add a task for each host, and the role checks its own settings.
