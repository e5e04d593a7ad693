---
- name: Run export
  ansible.builtin.import_playbook: nodecare.core.export
