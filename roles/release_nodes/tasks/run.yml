---
- name: Release the named nodes
  vars:
    nodecare_purpose: release_nodes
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

    - name: Bring them back
      ansible.builtin.import_tasks: bring_back.yml
      vars:
        nodecare_outage:
          lift: "{{ nodecare_plan.request }}"
          owner: "{{ nodecare_plan.request.campaign | default('*') }}"
      run_once: true
      ignore_errors: true # noqa: ignore-errors

    - name: Run the checks again
      nodecare.core.diagnosis_info:
        settings_from: nodecare_run
      register: nodecare_second_diagnosis
      when: nodecare_uncordoned is changed and nodecare_run.writes
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
