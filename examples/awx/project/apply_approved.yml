---
# The keys are an artifact of the plan job. Without them, nothing is approved.
- name: Make the approved changes, and only those
  ansible.builtin.import_playbook: nodecare.core.apply
  vars:
    nodecare_approved: "{{ nodecare_planned_keys | default([]) }}"
    nodecare_fail_on: "{{ nodecare_last_job_fails_on | default([]) }}"
