---
- name: Run diagnose_clusters
  ansible.builtin.import_playbook: nodecare.core.diagnose_clusters
