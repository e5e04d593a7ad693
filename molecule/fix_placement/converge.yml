---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_allow: evict
  roles:
    - nodecare.core.fix_placement
