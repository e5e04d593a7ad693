---
- name: Cordon a node
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Cordon a node
      nodecare.core.node_cordon:
        name: worker-1
