---
- name: Forecast
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, forecast]
  tasks:
    - name: Forecast
      ansible.builtin.import_role:
        name: nodecare.core.forecast
        tasks_from: run
