---
- name: Stand in for the work
  ansible.builtin.assert:
    that: nodecare_node == "worker-1"
  delegate_to: localhost
