---
- name: Fix hugepages
  ansible.builtin.import_playbook: remediate.yml
  vars:
    nodecare_only_areas: [hugepages]
