---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  roles:
    - nodecare.core.diagnose
