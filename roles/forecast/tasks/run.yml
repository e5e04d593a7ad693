---
- name: Forecast
  vars:
    nodecare_purpose: forecast
    nodecare_only_areas: [forecast]
  block:
    - name: Read the settings
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: settings

    - name: Forecast each drain
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: checks
      when: nodecare_run.many_clusters is not defined

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
      when: nodecare_run.many_clusters is not defined
