---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Diagnose the collection
      nodecare.core.diagnosis_info:
        must_gather: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/case.tar.gz"
      register: nodecare_seen

    - name: Check that it shows the incident
      ansible.builtin.assert:
        that: nodecare_seen.findings | rejectattr('severity', 'eq', 'info') | map(attribute='id') | list == ['drain-uncordoned']
