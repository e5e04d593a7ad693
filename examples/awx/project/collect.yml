---
- name: Run collect
  ansible.builtin.import_playbook: nodecare.core.collect
