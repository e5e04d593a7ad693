---
- name: Carry out the host's order
  ansible.builtin.include_tasks: order.yml
  vars:
    nodecare_job: "{{ nodecare_directions.orders[inventory_hostname] }}"
    nodecare_node: "{{ nodecare_job.node }}"
  when: inventory_hostname in nodecare_directions.orders

- name: Go on until a host must act again
  nodecare.core.run_campaign:
    step: advance
    settings_from: nodecare_run
  register: nodecare_directions
  run_once: true
  delegate_to: localhost
  ignore_errors: true

- name: Take the batch's next round
  ansible.builtin.include_tasks: round.yml
  when: nodecare_directions.same_batch | default(false)
