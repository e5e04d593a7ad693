---
- name: Read the settings
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: settings
  vars:
    nodecare_only_areas: [hugepages, autoscaling, placement]

- name: Write the desired state, and check it against the cluster
  nodecare.core.cluster_export:
    settings_from: nodecare_run
  register: nodecare_diagnosis
  when: nodecare_run is succeeded
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Report
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: report
