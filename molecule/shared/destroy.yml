---
- name: Stop the lab
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Remove the file that keeps it running
      ansible.builtin.file:
        path: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/lab.running"
        state: absent
