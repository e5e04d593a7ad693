---
# How every role brings nodes back into service. nodecare_outage may have:
#   awaited: the options of node_wait, for one node. Its cordon stays unless that wait succeeds.
#   lift: the nodes to uncordon, and each one's options.
#   owner: whose cordons to lift.
- name: Wait until the Node is back as it should be
  nodecare.core.node_wait:
    name: "{{ nodecare_outage.awaited.name }}"
    previous_boot_id: "{{ nodecare_outage.awaited.previous_boot_id | default(omit, true) }}"
    previous_boot_ids: "{{ nodecare_outage.awaited.previous_boot_ids | default(omit) }}"
    min_allocatable: "{{ nodecare_outage.awaited.min_allocatable | default(omit) }}"
    daemon_sets: "{{ nodecare_outage.awaited.daemon_sets | default(omit) }}"
    capacity: "{{ nodecare_outage.awaited.capacity | default(omit) }}"
    min_capacity: "{{ nodecare_outage.awaited.min_capacity | default(omit) }}"
    timeout: "{{ nodecare_outage.awaited.timeout }}"
  delegate_to: localhost
  when: nodecare_outage.awaited is defined

- name: Lift our own cordons
  nodecare.core.node_cordon:
    name: "{{ nodecare_outage.lift.nodes }}"
    per_node: "{{ nodecare_outage.lift.per_node | default(omit) }}"
    state: uncordoned
    owner: "{{ nodecare_outage.owner }}"
  register: nodecare_uncordoned
  delegate_to: localhost
  when: nodecare_outage.lift.nodes | default([]) | length > 0
