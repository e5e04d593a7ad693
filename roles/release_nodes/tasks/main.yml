---
- name: Find the named nodes
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: observe
  vars:
    nodecare_purpose: release_nodes
    nodecare_only_areas: [drain]

# Its failure goes into the report, which then fails the run.
- name: Lift our own cordons
  nodecare.core.node_cordon:
    name: "{{ nodecare_diagnosis.scope }}"
    state: uncordoned
    owner: "*"
    override: "{{ nodecare_run.override }}"
  register: nodecare_maintenance
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Report
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: report
