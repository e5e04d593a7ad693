---
- name: Run fix_drains
  ansible.builtin.import_playbook: nodecare.core.fix_drains
