---
- name: Fix pod start-up
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, fix_startup]
  vars:
    nodecare_only_areas: [startup]
