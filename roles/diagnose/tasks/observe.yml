---
- name: Read the settings
  nodecare.core.run_settings:
    purpose: "{{ nodecare_purpose | default('diagnose') }}"
    areas: "{{ nodecare_only_areas | default([]) }}"
  register: nodecare_run
  run_once: true

- name: Gather node facts
  ansible.builtin.import_tasks: gather.yml

- name: Run the checks
  nodecare.core.diagnosis_info:
    areas: "{{ nodecare_run.areas }}"
    nodes: "{{ nodecare_run.nodes }}"
    only_hosts: "{{ nodecare_run.limited }}"
    desired: "{{ nodecare_run.desired }}"
    rules: "{{ nodecare_run.rules }}"
    ignore: "{{ nodecare_run.ignore }}"
    node_facts_from: nodecare_gathered
    must_gather: "{{ nodecare_run.must_gather }}"
  register: nodecare_diagnosis
  run_once: true
  delegate_to: localhost
