---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    nodecare_exported: "{{ lookup('ansible.builtin.file', lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') ~ '/exported.yml') | from_yaml }}"
  tasks:
    - name: Check that the file describes the autoscalers
      ansible.builtin.assert:
        that: nodecare_exported.nodecare_machine_autoscalers | length > 0
