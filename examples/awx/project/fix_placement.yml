---
- name: Run fix_placement
  ansible.builtin.import_playbook: nodecare.core.fix_placement
