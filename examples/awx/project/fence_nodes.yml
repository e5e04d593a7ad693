---
- name: Run fence_nodes
  ansible.builtin.import_playbook: nodecare.core.fence_nodes
