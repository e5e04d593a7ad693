---
# How every role takes nodes out of service. nodecare_outage may have:
#   claim: a node's work from the plan. Its Lease is held until release_nodes/let_go.yml.
#   drain: the nodes, and each one's options. All are checked and claimed before the first is cordoned.
#   owner, reason: for the cordon.
- name: Wait until its pool can take it out of service
  nodecare.core.node_lease:
    name: "{{ nodecare_outage.claim.node }}"
    max_unavailable: "{{ nodecare_outage.claim.own.max_unavailable }}"
    room_timeout: "{{ nodecare_outage.claim.own.room_timeout }}"
    override: "{{ nodecare_outage.claim.own.override }}"
  delegate_to: localhost
  changed_when: false
  when: nodecare_outage.claim is defined

- name: Check, claim and drain the nodes
  nodecare.core.node_drain:
    name: "{{ nodecare_outage.drain.nodes }}"
    per_node: "{{ nodecare_outage.drain.per_node }}"
    owner: "{{ nodecare_outage.owner | default(omit) }}"
    reason: "{{ nodecare_outage.reason | default(omit) }}"
  register: nodecare_drained
  delegate_to: localhost
  when: nodecare_outage.drain.nodes | default([]) | length > 0
