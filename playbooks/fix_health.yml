---
- name: Fix unhealthy nodes
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, fix_health]
  vars:
    nodecare_only_areas: [health]
