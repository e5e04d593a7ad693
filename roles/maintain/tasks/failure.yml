---
- name: Note what failed
  ansible.builtin.set_fact:
    nodecare_work_failure:
      task: "{{ ansible_failed_task.name | default('') or ansible_failed_task.action | default('') }}"
      result: "{{ {'msg': 'its output is hidden by no_log'} if ansible_failed_task.no_log | default(false) else ansible_failed_result }}"
  delegate_to: localhost
