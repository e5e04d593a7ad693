---
# Bringing nodes back that were not rebooted. nodecare_outage may have:
#   awaited: the options of node_wait, for one node. Its cordon stays unless that wait succeeds.
#   lift: the nodes to uncordon, and each one's options.
#   owner: whose cordons to lift.
- name: Wait until the Node is back as it should be
  nodecare.core.node_wait:
    name: "{{ nodecare_outage.awaited.name }}"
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
  when: nodecare_outage.lift.nodes | default([]) | length > 0 or nodecare_outage.lift.campaign is defined
