---
- name: Keep Ansible from connecting to an inventory's localhost over SSH
  ansible.builtin.set_fact:
    ansible_connection: local
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  when: hostvars.localhost.ansible_connection is undefined and hostvars.localhost.ansible_host is undefined
  delegate_to: localhost
  delegate_facts: true

- name: Include the tasks, on the controller
  ansible.builtin.include_tasks:
    file: "{{ nodecare_job.file }}"
    apply:
      delegate_to: localhost
      become: false
