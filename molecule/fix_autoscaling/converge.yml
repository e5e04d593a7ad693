---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_allow: scale
  roles:
    - nodecare.core.fix_autoscaling
