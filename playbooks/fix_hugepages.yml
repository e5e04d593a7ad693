---
- name: Fix hugepages
  ansible.builtin.import_playbook: remediate.yml
  tags: [nodecare, fix_hugepages]
  vars:
    nodecare_only_areas: [hugepages]
