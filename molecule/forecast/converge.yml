---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_nodes: worker-1
    nodecare_fail_on: warning
  roles:
    - nodecare.core.forecast
