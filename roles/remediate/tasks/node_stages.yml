---
# An unreachable host would end the whole run, report and all, so steps judge that result themselves.
- name: Run each area's steps on the node
  ignore_unreachable: true
  block:
    - name: Claim the node
      ansible.builtin.import_role:
        name: nodecare.core.drain_nodes
        tasks_from: take_out
      vars:
        nodecare_outage:
          claim: "{{ nodecare_work }}"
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
    - name: Give up the claim
      ansible.builtin.import_role:
        name: nodecare.core.release_nodes
        tasks_from: let_go
      vars:
        nodecare_outage:
          claim: "{{ nodecare_work }}"
      when: nodecare_work.takes_node_out
