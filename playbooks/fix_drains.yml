---
- name: Fix drains
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, fix_drains]
  vars:
    nodecare_only_areas: [drain]
