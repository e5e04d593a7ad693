---
- name: Fix autoscaling
  ansible.builtin.import_playbook: remediate.yml
  vars:
    nodecare_only_areas: [autoscaling]
