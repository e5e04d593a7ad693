---
- name: Drain the named nodes
  vars:
    nodecare_purpose: drain_nodes
    nodecare_only_areas: [drain]
  block:
    - name: Read the settings
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: settings

    - name: Find the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: checks

    - name: Give each its options
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: plan

    - name: Check, claim and drain them
      nodecare.core.node_drain:
        name: "{{ nodecare_plan.request.nodes }}"
        per_node: "{{ nodecare_plan.request.per_node }}"
      register: nodecare_drained
      when: nodecare_plan.request.nodes | length > 0
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
