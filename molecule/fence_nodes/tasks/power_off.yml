---
- name: Stand in for a power switch
  ansible.builtin.assert:
    that: nodecare_node == 'worker-1'
