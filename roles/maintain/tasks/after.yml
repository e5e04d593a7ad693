---
- name: Wait until the host can be reached again
  ansible.builtin.wait_for_connection:
    timeout: "{{ nodecare_work.own.reboot_timeout }}"
  when: nodecare_worked.rebooted

- name: Include nodecare_tasks_after
  ansible.builtin.import_tasks: yours.yml
  vars:
    nodecare_file: "{{ nodecare_work.tasks_after }}"
