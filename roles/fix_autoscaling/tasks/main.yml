---
- name: Fix autoscaling
  ansible.builtin.import_role:
    name: nodecare.core.remediate
    rolespec_validate: false
  vars:
    nodecare_only_areas: [autoscaling]
