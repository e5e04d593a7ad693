---
- name: Run remediate
  ansible.builtin.import_playbook: nodecare.core.remediate
