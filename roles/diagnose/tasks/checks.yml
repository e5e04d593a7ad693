---
- name: Run the checks
  nodecare.core.diagnosis_info:
    settings_from: nodecare_run
    node_facts_from: nodecare_gathered
  register: nodecare_diagnosis
  when: nodecare_run is succeeded
  run_once: true
  delegate_to: localhost
  ignore_errors: true
