---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_allow: restart_kubelet
  roles:
    - nodecare.core.fix_startup
