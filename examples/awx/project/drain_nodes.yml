---
- name: Run drain_nodes
  ansible.builtin.import_playbook: nodecare.core.drain_nodes
