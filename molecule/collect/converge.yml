---
- name: Run the role
  hosts: all:localhost
  gather_facts: false
  vars:
    nodecare_collect_file: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/case.tar.gz"
  roles:
    - nodecare.core.collect
