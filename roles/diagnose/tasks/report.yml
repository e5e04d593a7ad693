---
- name: Sum up the run
  run_once: true
  delegate_to: localhost
  block:
    - name: Write the report
      nodecare.core.run_report:
        purpose: "{{ nodecare_purpose | default('diagnose') }}"
      register: nodecare_report

    - name: Publish the findings
      ansible.builtin.set_stats:
        data: "{{ nodecare_report.artifacts }}"
        aggregate: false

    - name: Forget which hosts were asked
      ansible.builtin.set_fact:
        nodecare_asked: {}
      when: nodecare_asked is defined

    - name: Fail on what remains
      ansible.builtin.fail:
        msg: "{{ nodecare_report.failure }}"
      when: nodecare_report.failure is not none
