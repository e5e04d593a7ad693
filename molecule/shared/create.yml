---
- name: Start the lab
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Stage the incident in a lab that runs in the background
      ansible.builtin.command:
        argv:
          - "{{ ansible_playbook_python }}"
          - -m
          - tests.lab.serve
          - "{{ lookup('ansible.builtin.env', 'NODECARE_INCIDENT') }}"
          - "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}"
        chdir: "{{ playbook_dir }}/../.."
      changed_when: true
