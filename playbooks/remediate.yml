---
- name: Diagnose, and change the cluster
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, remediate]
  tasks:
    - name: Diagnose, and change the cluster
      ansible.builtin.import_role:
        name: nodecare.core.remediate
        tasks_from: cluster

- name: Repair the nodes, one at a time
  hosts: "{{ 'nodecare_affected' if 'nodecare_affected' in groups | default([]) else '!all' }}"
  gather_facts: false
  tags: [nodecare, remediate]
  serial: 1
  tasks:
    - name: Repair the node
      ansible.builtin.import_role:
        name: nodecare.core.remediate
        tasks_from: node

- name: Diagnose again
  hosts: all:localhost
  gather_facts: false
  tags: [nodecare, remediate]
  tasks:
    - name: Diagnose again
      ansible.builtin.import_role:
        name: nodecare.core.remediate
        tasks_from: finish
