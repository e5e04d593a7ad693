---
- name: Read the settings
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: settings

- name: Gather node facts
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: gather

- name: Run the checks, and save what they read
  nodecare.core.cluster_dump:
    settings_from: nodecare_run
    node_facts_from: nodecare_gathered
  register: nodecare_diagnosis
  when: nodecare_run is succeeded
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Report
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: report
