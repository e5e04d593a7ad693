---
# A failure here, or in any step that ignores its errors, goes into the report, which then fails the run.
# Steps are delegated because the first host's connection may be "none".
- name: Read the settings
  nodecare.core.run_settings:
    purpose: "{{ nodecare_purpose | default('diagnose') }}"
    areas: "{{ nodecare_only_areas | default([]) }}"
  register: nodecare_run
  run_once: true
  delegate_to: localhost
  ignore_errors: true
