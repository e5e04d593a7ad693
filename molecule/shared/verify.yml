---
- name: Compare the lab with what the scenario expects
  hosts: localhost
  gather_facts: false
  vars:
    nodecare_lab: "{{ lookup('ansible.builtin.file', lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') ~ '/lab.json') | from_json }}"
    nodecare_left: "{{ nodecare_seen.findings | rejectattr('severity', 'eq', 'info') | map(attribute='id') | list }}"
  tasks:
    - name: Diagnose
      nodecare.core.diagnosis_info:
      register: nodecare_seen

    - name: Check each expectation
      ansible.builtin.assert:
        that: nodecare_expected | map('bool') is all
        fail_msg: "{{ nodecare_expected }} with {{ nodecare_lab }} and {{ nodecare_left }}"
