---
- name: Wait for the batch's turn, and claim its nodes
  nodecare.core.run_campaign:
    step: begin
    settings_from: nodecare_run
    batch: "{{ nodecare_batch }}"
  register: nodecare_begun
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Work on the batch
  when: nodecare_begun is succeeded and not nodecare_begun.window_closed
  vars:
    nodecare_work: "{{ nodecare_begun.work[inventory_hostname] | default({}) }}"
    nodecare_node: "{{ nodecare_work.node }}"
    nodecare_is_prepared: "{{ not nodecare_begun.prepares or nodecare_prepared.all }}"
  block:
    - name: Prepare the nodes
      ansible.builtin.include_tasks: prepare.yml
      when: nodecare_begun.prepares

    - name: Take the nodes out of service
      ansible.builtin.import_role:
        name: nodecare.core.drain_nodes
        tasks_from: take_out
      vars:
        nodecare_outage:
          drain: "{{ nodecare_begun.drain if nodecare_is_prepared | bool else {} }}"
          owner: "{{ nodecare_begun.owner }}"
      run_once: true
      ignore_errors: true # noqa: ignore-errors

    - name: Work on each node, and bring it back
      ansible.builtin.import_tasks: node.yml
      when: nodecare_is_prepared | bool and nodecare_drained is succeeded and not nodecare_work.returned | default(true)

    - name: Wait until everything is as healthy as before
      nodecare.core.run_campaign:
        step: gate
        settings_from: nodecare_run
        batch: "{{ nodecare_batch }}"
      register: nodecare_gate
      run_once: true
      delegate_to: localhost
      ignore_errors: true
