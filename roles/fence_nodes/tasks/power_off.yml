---
- name: Power one node off, whatever the play around it has set
  ignore_errors: false
  run_once: false
  vars:
    nodecare_node: "{{ nodecare_job.node }}"
  block:
    - name: Include the tasks
      ansible.builtin.import_role:
        name: nodecare.core.maintain
        tasks_from: on_the_controller

    - name: Run the handlers that they have notified
      ansible.builtin.meta: flush_handlers

    - name: Sign the receipt
      ansible.builtin.set_fact:
        nodecare_power_offs: "{{ nodecare_power_offs + [{'node': nodecare_job.node}] }}"
      delegate_to: localhost
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.set_fact:
        nodecare_power_offs: "{{ nodecare_power_offs + [{'node': nodecare_job.node, 'failure': nodecare_failure}] }}"
      vars:
        nodecare_failure: "{{ {'msg': 'its output is hidden by no_log'} if ansible_failed_task.no_log | default(false) else ansible_failed_result }}"
      delegate_to: localhost
