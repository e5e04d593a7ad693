---
- name: Fix placement
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, fix_placement]
  vars:
    nodecare_only_areas: [placement]
