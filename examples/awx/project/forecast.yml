---
- name: Run forecast
  ansible.builtin.import_playbook: nodecare.core.forecast
