---
- name: Fix sick nodes
  ansible.builtin.import_playbook: remediate.yml
  vars:
    nodecare_only_areas: [health]
