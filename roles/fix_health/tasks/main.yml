---
- name: Fix sick nodes
  ansible.builtin.import_role:
    name: nodecare.core.remediate
  vars:
    nodecare_only_areas: [health]
