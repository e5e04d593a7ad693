---
- name: Run fix_hugepages
  ansible.builtin.import_playbook: nodecare.core.fix_hugepages
