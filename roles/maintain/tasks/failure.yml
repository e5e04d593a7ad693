---
- name: Note the first thing that failed
  ansible.builtin.set_fact:
    nodecare_mishap:
      order: "{{ nodecare_job.id }}"
      task: "{{ ansible_failed_task.name | default('') or ansible_failed_task.action | default('') }}"
      result: "{{ {'msg': 'its output is hidden by no_log'} if ansible_failed_task.no_log | default(false) else ansible_failed_result }}"
  when: nodecare_mishap.order | default('') != nodecare_job.id
  delegate_to: localhost
