---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_campaign: firmware
    nodecare_nodes: worker-1
    nodecare_settle: 0
    nodecare_tasks: tasks/work.yml
  roles:
    - nodecare.core.maintain
