---
- name: Run the role diagnose_clusters
  tags: [nodecare, diagnose_clusters]
  ansible.builtin.import_tasks: run.yml
