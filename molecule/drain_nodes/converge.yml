---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_nodes: worker-1
    nodecare_max_unavailable: 3
  roles:
    - nodecare.core.drain_nodes
