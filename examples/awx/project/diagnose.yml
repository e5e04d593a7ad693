---
- name: Run diagnose
  ansible.builtin.import_playbook: nodecare.core.diagnose
