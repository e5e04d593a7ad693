---
- name: Forecast every cluster
  ansible.builtin.import_role:
    name: nodecare.core.diagnose_clusters
    tasks_from: run
  vars:
    nodecare_purpose: forecast
