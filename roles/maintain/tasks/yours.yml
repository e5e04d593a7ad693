---
- name: Include your tasks
  ansible.builtin.include_tasks: "{{ nodecare_file }}"

- name: Run the handlers that they notified
  ansible.builtin.meta: flush_handlers
