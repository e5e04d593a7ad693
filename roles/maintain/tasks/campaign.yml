---
# The state machine in module_utils/_engine/campaign decides everything. These files only carry out its orders.
# A repair that reboots a node comes in here too, with nodecare_repair.
- name: Drive the state machine, whatever the play around it has set
  ignore_errors: false
  any_errors_fatal: false
  run_once: false
  block:
    - name: Plan the work, and refuse what can be known beforehand
      nodecare.core.run_campaign:
        step: start
        settings_from: nodecare_run
        repair: "{{ nodecare_repair | default(omit) }}"
      register: nodecare_directions
      run_once: true
      delegate_to: localhost
      ignore_errors: true

    - name: Work through the batches
      ansible.builtin.include_tasks: turns.yml

    - name: Give up the run's taints and claims
      nodecare.core.run_campaign:
        step: finish
        settings_from: nodecare_run
      register: nodecare_finished
      run_once: true
      delegate_to: localhost
      ignore_errors: true
