---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_export_file: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/exported.yml"
  roles:
    - nodecare.core.export
