---
- name: Run maintain
  ansible.builtin.import_playbook: nodecare.core.maintain
