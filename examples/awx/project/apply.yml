---
- name: Run apply
  ansible.builtin.import_playbook: nodecare.core.apply
