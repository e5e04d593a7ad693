---
- name: Run your tasks before the cordon
  block:
    - name: Include nodecare_tasks_before
      ansible.builtin.include_tasks: yours.yml
      vars:
        nodecare_file: "{{ nodecare_work.tasks_before }}"
      when: nodecare_work.tasks_before | default(none) is not none
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.import_tasks: failure.yml

- name: See whether every host of the batch is ready for its drain
  nodecare.core.run_prepared:
  register: nodecare_prepared
  run_once: true
  delegate_to: localhost
