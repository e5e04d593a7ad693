---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_allow: approve_csr
  roles:
    - nodecare.core.fix_health
