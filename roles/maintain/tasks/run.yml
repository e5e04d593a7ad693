---
- name: Maintain the named nodes
  vars:
    nodecare_purpose: maintain
    nodecare_only_areas: [drain]
  ignore_unreachable: false
  block:
    - name: Read the settings
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: settings

    - name: Find the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: checks

    - name: Take the nodes through the campaign
      ansible.builtin.include_tasks: campaign.yml
      when: nodecare_run is succeeded and nodecare_diagnosis is succeeded

    - name: Run the checks again
      nodecare.core.diagnosis_info:
        settings_from: nodecare_run
      register: nodecare_second_diagnosis
      when: nodecare_diagnosis is succeeded and nodecare_finished.has_worked | default(false)
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
