---
- name: Run release_nodes
  ansible.builtin.import_playbook: nodecare.core.release_nodes
