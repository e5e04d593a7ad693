---
- name: Find the named nodes
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: observe
  vars:
    nodecare_purpose: drain_nodes
    nodecare_only_areas: [drain]

# Its failure goes into the report, which then fails the run.
- name: Drain them, as many at a time as their pools can spare
  nodecare.core.node_drain:
    name: "{{ nodecare_diagnosis.scope }}"
    reason: "{{ nodecare_run.reason | default(omit) }}"
    timeout: "{{ nodecare_run.drain_timeout | default(omit) }}"
    force: "{{ nodecare_run.force | default(omit) }}"
    delete_emptydir_data: "{{ nodecare_run.delete_emptydir_data | default(omit) }}"
    terminate_grace_period: "{{ nodecare_run.terminate_grace_period | default(omit) }}"
    skip_wait_for_delete_timeout: "{{ nodecare_run.skip_wait_for_delete_timeout | default(omit) }}"
    pod_selectors: "{{ nodecare_run.pod_selectors | default(omit) }}"
    stop_vms: "{{ 'stop_vms' in nodecare_run.allow }}"
    max_unavailable: "{{ nodecare_run.max_unavailable }}"
    room_timeout: "{{ nodecare_run.room_timeout | default(omit) }}"
    override: "{{ nodecare_run.override }}"
  register: nodecare_maintenance
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Report
  ansible.builtin.import_role:
    name: nodecare.core.diagnose
    tasks_from: report
