---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_allow: allocate_memory,restart_kubelet,reboot
  roles:
    - nodecare.core.fix_hugepages
