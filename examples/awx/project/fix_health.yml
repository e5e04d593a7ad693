---
- name: Run fix_health
  ansible.builtin.import_playbook: nodecare.core.fix_health
