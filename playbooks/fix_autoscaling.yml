---
- name: Fix autoscaling
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, fix_autoscaling]
  vars:
    nodecare_only_areas: [autoscaling]
