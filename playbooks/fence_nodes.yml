---
- name: Fence the named nodes
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, fence_nodes]
  tasks:
    - name: Fence the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.fence_nodes
        tasks_from: run
