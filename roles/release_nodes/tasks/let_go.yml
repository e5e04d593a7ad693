---
- name: Let other runs go ahead
  nodecare.core.node_lease:
    name: "{{ nodecare_outage.claim.node }}"
    state: absent
  delegate_to: localhost
  changed_when: false
  failed_when: false # A Lease that cannot be released expires.
