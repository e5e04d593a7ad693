---
- name: Sum up the run
  run_once: true
  block:
    - name: Write the report
      nodecare.core.run_report:
      register: nodecare_report

    - name: Publish the findings
      ansible.builtin.set_stats:
        data: "{{ nodecare_report.artifacts }}"
        aggregate: false

    - name: Fail on what remains
      ansible.builtin.fail:
        msg: "{{ nodecare_report.failure }}"
      when: nodecare_report.failure is not none
