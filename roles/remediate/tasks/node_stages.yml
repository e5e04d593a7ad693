---
# An unreachable host would end the whole run, report and all, so steps judge that result themselves.
- name: Run each area's steps on the node
  ignore_unreachable: true
  ignore_errors: false
  block:
    - name: Read what the Node says of its machine
      nodecare.core.run_machine:
        name: "{{ nodecare_node }}"
      register: nodecare_described
      delegate_to: localhost

    - name: Confirm that the host is that machine
      nodecare.core.run_host:
        machine: "{{ nodecare_described.machine }}"
        root: "{{ nodecare_own.root }}"
        override: "{{ nodecare_own.override }}"
      register: nodecare_looked

    - name: Stop if the node was not reached
      ansible.builtin.fail:
        msg: "{{ nodecare_looked.msg }}"
      when: nodecare_looked is unreachable

    - name: Wait until its pool can take it out of service
      nodecare.core.node_lease:
        name: "{{ nodecare_node }}"
        max_unavailable: "{{ nodecare_own.max_unavailable }}"
        room_timeout: "{{ nodecare_own.room_timeout }}"
        override: "{{ nodecare_own.override }}"
      delegate_to: localhost
      changed_when: false
      when: nodecare_work.takes_node_out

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
        nodecare_stops_the_nodes: true # What broke one node would break the next.
  always:
    - name: Let other runs go ahead
      nodecare.core.node_lease:
        name: "{{ nodecare_node }}"
        state: absent
      delegate_to: localhost
      changed_when: false
      failed_when: false # A Lease that cannot be released expires.
      when: nodecare_work.takes_node_out
