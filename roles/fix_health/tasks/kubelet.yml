---
- name: Start its unit
  nodecare.core.node_kubelet_start:
    service: "{{ nodecare_entry.service }}"
    root: "{{ nodecare_own.root }}"
    timeout: "{{ nodecare_own.restart_timeout }}"
    override: "{{ nodecare_own.override }}"
  register: nodecare_started

- name: Stop if the node was lost before that
  ansible.builtin.fail:
    msg: "{{ nodecare_started.msg }}"
  when: nodecare_started is unreachable

- name: Wait until the Node is Ready
  nodecare.core.node_wait:
    name: "{{ nodecare_node }}"
    timeout: "{{ nodecare_own.restart_timeout }}"
  delegate_to: localhost
