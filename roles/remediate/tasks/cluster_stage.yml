---
- name: Change one area, and go on to the next if that fails
  ignore_errors: false
  block:
    - name: Run the cluster steps of {{ nodecare_stage.role }}
      ansible.builtin.include_role:
        name: nodecare.core.{{ nodecare_stage.role }}
        tasks_from: cluster
        apply:
          delegate_to: localhost
      vars:
        nodecare_steps: "{{ nodecare_stage.steps }}"
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.import_tasks: failure.yml
      vars:
        nodecare_failed_in: "{{ nodecare_stage.role }}"
        nodecare_stops_the_nodes: false
