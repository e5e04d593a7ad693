---
- name: Fix pod start-up
  ansible.builtin.import_playbook: remediate.yml
  vars:
    nodecare_only_areas: [startup]
