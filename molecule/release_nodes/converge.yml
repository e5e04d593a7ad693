---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_nodes: worker-1,worker-4
  roles:
    - nodecare.core.release_nodes
