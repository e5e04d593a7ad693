---
- name: Drain the named nodes
  vars:
    nodecare_purpose: drain_nodes
    nodecare_only_areas: [drain]
  block:
    - name: Read the settings
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: settings

    - name: Find the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: checks

    - name: Give each its options
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: plan

    - name: Take them out of service
      ansible.builtin.import_tasks: take_out.yml
      vars:
        nodecare_outage:
          drain: "{{ nodecare_plan.request }}"
      run_once: true
      ignore_errors: true # noqa: ignore-errors

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
