---
- name: Prove the changes
  when: nodecare_plan.changes and nodecare_run.writes and nodecare_vetted is succeeded
  block:
    - name: Gather node facts again
      ansible.builtin.import_tasks: gather.yml

    - name: Run the checks again
      nodecare.core.diagnosis_info:
        settings_from: nodecare_run
        node_facts_from: nodecare_gathered
      register: nodecare_second_diagnosis
      run_once: true
      delegate_to: localhost
      ignore_errors: true

- name: Report
  ansible.builtin.import_tasks: report.yml
