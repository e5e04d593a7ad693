---
- name: Run fix_startup
  ansible.builtin.import_playbook: nodecare.core.fix_startup
