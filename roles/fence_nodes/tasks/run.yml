---
- name: Fence the named nodes
  vars:
    nodecare_purpose: fence_nodes
    nodecare_only_areas: [health]
  ignore_unreachable: false
  any_errors_fatal: false
  block:
    - name: Read the settings
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: settings

    - name: Find the named nodes
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: checks

    - name: Refuse what must not be fenced
      nodecare.core.run_fence:
        step: vet
      register: nodecare_vetted
      when: nodecare_run is succeeded and nodecare_diagnosis is succeeded
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Forget the receipts of an earlier run
      ansible.builtin.set_fact:
        nodecare_power_offs: []
      run_once: true
      delegate_to: localhost

    - name: Power them off
      ansible.builtin.include_tasks: power_off.yml
      loop: "{{ nodecare_vetted.orders[inventory_hostname] | default([]) }}"
      loop_control:
        loop_var: nodecare_job
        label: "{{ nodecare_job.node }}"

    - name: Set the taint, and wait for the workloads
      nodecare.core.run_fence:
        step: fence
      register: nodecare_fenced
      when: nodecare_vetted is succeeded and nodecare_vetted is not skipped
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Run the checks again
      nodecare.core.diagnosis_info:
        settings_from: nodecare_run
      register: nodecare_second_diagnosis
      when: nodecare_fenced is changed and nodecare_run.writes
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Report
      ansible.builtin.import_role:
        name: nodecare.core.diagnose
        tasks_from: report
