---
- name: Maintain the named nodes
  vars:
    nodecare_purpose: maintain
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

    - name: Plan and forecast the batches
      nodecare.core.run_campaign:
        step: plan
        settings_from: nodecare_run
      register: nodecare_campaign_plan
      when: nodecare_run is succeeded and nodecare_diagnosis is succeeded
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Forget any earlier run in this play
      ansible.builtin.set_fact:
        nodecare_begun: {}
        nodecare_gate: { passed: 0 }
        nodecare_work_failure: {}
      run_once: true
      delegate_to: localhost

    - name: Reach each host that has work to do
      ansible.builtin.ping:
      register: nodecare_reached
      when: nodecare_campaign_plan is succeeded and inventory_hostname in nodecare_campaign_plan.to_reach | default([])
      ignore_errors: true
      ignore_unreachable: true

    - name: Decide whether the work may begin
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: plan

    # Every host includes every batch, since Ansible keeps only that order.
    - name: Work through the batches
      ansible.builtin.include_tasks: turn.yml
      loop: "{{ nodecare_plan.batches }}"
      loop_control:
        loop_var: nodecare_batch
        label: "batch {{ nodecare_batch.number }}"

    - name: Sum up the campaign
      when: nodecare_campaign_plan.nodes is defined
      run_once: true
      delegate_to: localhost
      ignore_errors: true # noqa: ignore-errors
      block:
        - name: Read each node's record, and give up our taints and claims
          nodecare.core.run_campaign:
            step: finish
            settings_from: nodecare_run
          register: nodecare_finished

        - name: Run the checks again
          nodecare.core.diagnosis_info:
            settings_from: nodecare_run
          register: nodecare_second_diagnosis
          when: nodecare_plan.batches | length > 0

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
