---
- name: Work on the node. If anything fails, it stays cordoned
  block:
    - name: Confirm that the node is still cordoned
      nodecare.core.run_campaign:
        step: drained
        settings_from: nodecare_run
        batch: "{{ nodecare_batch }}"
        node: "{{ nodecare_node }}"
      delegate_to: localhost
      when: not nodecare_work.worked

    - name: Run nodecare_tasks
      ansible.builtin.include_tasks: yours.yml
      vars:
        nodecare_file: "{{ nodecare_work.tasks }}"
      when: nodecare_work.tasks is not none

    - name: Note which boot the host is in
      nodecare.core.node_restart:
        target: machine
        root: "{{ nodecare_work.own.root }}"
      register: nodecare_old_boot
      check_mode: true
      changed_when: false
      when: not nodecare_work.worked and nodecare_reboot | default(false, true) | bool

    - name: Record that the work is done
      nodecare.core.run_campaign:
        step: worked
        settings_from: nodecare_run
        batch: "{{ nodecare_batch }}"
        node: "{{ nodecare_node }}"
        reboot: "{{ nodecare_reboot | default(false, true) }}"
        boot_id: "{{ nodecare_old_boot.boot_id | default('') }}"
      register: nodecare_worked
      delegate_to: localhost

    # The reboot may cut the connection before the reply is out, so only the Node says whether it worked.
    - name: Reboot, unless that has already happened
      nodecare.core.node_restart:
        target: machine
        only_in_boot: "{{ nodecare_worked.boot_to_end }}"
        root: "{{ nodecare_work.own.root }}"
      ignore_unreachable: true
      when: nodecare_worked.boot_to_end is not none

    - name: Bring the node back
      ansible.builtin.import_role:
        name: nodecare.core.release_nodes
        tasks_from: bring_back
      vars:
        nodecare_outage:
          awaited: "{{ nodecare_worked.awaited }}"
          lift:
            nodes: ["{{ nodecare_node }}"]
          owner: "{{ nodecare_begun.owner }}"

    - name: Run nodecare_tasks_after
      ansible.builtin.include_tasks: after.yml
      when: nodecare_work.tasks_after is not none

    - name: Record that the node is back
      nodecare.core.run_campaign:
        step: returned
        settings_from: nodecare_run
        batch: "{{ nodecare_batch }}"
        node: "{{ nodecare_node }}"
      delegate_to: localhost
  rescue:
    - name: Keep the failure for the report
      ansible.builtin.import_tasks: failure.yml
