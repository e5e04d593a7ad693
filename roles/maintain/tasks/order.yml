---
- name: Check the host, and run the order's tasks
  block:
    - name: Wait until the host can be reached again
      ansible.builtin.wait_for_connection:
        timeout: "{{ nodecare_job.timeout }}"
      when: nodecare_job.after_a_reboot

    - name: Confirm that the host is the Node's machine
      nodecare.core.run_host:
        machine: "{{ nodecare_job.machine }}"
        earlier_work: "{{ nodecare_job.earlier_work }}"
        reboots: "{{ nodecare_job.checks_the_reboot }}"
        timeout: "{{ nodecare_job.timeout }}"
        root: "{{ nodecare_job.root }}"
        override: "{{ nodecare_job.override }}"
      register: nodecare_looked
      when: nodecare_job.machine is not none
      ignore_errors: true
      ignore_unreachable: true

    # A block's condition is tested again for each task inside it, those of the included file too.
    - name: Run the tasks while that is safe
      when:
        - nodecare_job.file | length > 0
        - nodecare_looked.refusal is not defined
        - nodecare_job.goes_on_without_the_host or (nodecare_looked is not failed and nodecare_looked is not unreachable)
        - nodecare_job is nodecare.core.may_go_on
      environment:
        NODECARE_WORK: "{{ nodecare_job.mark }}"
      block:
        - name: Include the tasks
          ansible.builtin.include_tasks: "{{ nodecare_job.file }}"
          when: nodecare_job.batch | length == 0

        - name: Include the tasks of the gate
          ansible.builtin.include_tasks: on_the_controller.yml
          vars:
            nodecare_batch: "{{ nodecare_job.batch }}"
          when: nodecare_job.batch | length > 0

        - name: Notify the handler that failed in an earlier run
          ansible.builtin.debug:
            msg: "{{ nodecare_job.handlers_due | join }} is run again."
          changed_when: true
          notify: "{{ nodecare_job.handlers_due }}"
          when: nodecare_job.handlers_due | length > 0
          delegate_to: localhost
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.import_tasks: failure.yml

- name: Run the handlers that the tasks have notified, also after a failure
  block:
    - name: Run the handlers
      ansible.builtin.meta: flush_handlers
      when: nodecare_job.runs_handlers and nodecare_job is nodecare.core.may_go_on
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.import_tasks: failure.yml

    - name: Keep the handler's name for the next run
      ansible.builtin.set_fact:
        nodecare_handler_mishap:
          order: "{{ nodecare_job.id }}"
          task: "{{ ansible_failed_task.name | default('') }}"
      delegate_to: localhost

    - name: Run the handlers that come after it
      ansible.builtin.meta: flush_handlers
      when: nodecare_job is nodecare.core.may_go_on

- name: Note which boot the host is in
  nodecare.core.run_host:
    root: "{{ nodecare_job.root }}"
  register: nodecare_last_look
  when: nodecare_job.notes_the_boot
  ignore_errors: true
  ignore_unreachable: true

- name: Sign the receipt
  ansible.builtin.set_fact:
    nodecare_receipt:
      order: "{{ nodecare_job.id }}"
      reboot: "{{ nodecare_reboot | default(false) }}"
      skip: "{{ nodecare_skip | default(false) }}"
    nodecare_skip: false # It must not reach the playbook's next campaign.
  delegate_to: localhost
