---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_nodes: worker-1
    nodecare_allow: [fence]
    nodecare_tasks: tasks/power_off.yml
  roles:
    - nodecare.core.fence_nodes
