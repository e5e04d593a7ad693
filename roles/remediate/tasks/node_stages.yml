---
# An unreachable host would end the whole run, report and all, so steps judge that result themselves.
- name: Run each area's steps on the node
  ignore_unreachable: true
  block:
    - name: Wait until the node's pool can spare it
      nodecare.core.node_lease:
        name: "{{ nodecare_node }}"
        max_unavailable: "{{ nodecare_run.max_unavailable }}"
        room_timeout: "{{ nodecare_run.room_timeout | default(omit) }}"
        override: "{{ nodecare_run.override }}"
      delegate_to: localhost
      changed_when: false
      when: nodecare_work.disruptive

    - name: Run an area's node steps
      ansible.builtin.include_role:
        name: nodecare.core.{{ nodecare_stage.role }}
        tasks_from: node
      vars:
        nodecare_steps: "{{ nodecare_stage.steps }}"
      loop: "{{ nodecare_work.stages }}"
      loop_control:
        loop_var: nodecare_stage
        label: "{{ nodecare_stage.role }}"
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.import_tasks: failure.yml
      vars:
        nodecare_failed_in: "{{ inventory_hostname }}"
  always:
    - name: Let other runs go ahead
      nodecare.core.node_lease:
        name: "{{ nodecare_node }}"
        state: absent
      delegate_to: localhost
      changed_when: false
      failed_when: false # A Lease that cannot be released expires.
      when: nodecare_work.disruptive
