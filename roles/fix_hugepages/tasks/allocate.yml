---
- name: Read how much memory the node's pods need
  nodecare.core.node_resources:
    name: "{{ nodecare_node }}"
  register: nodecare_resources
  delegate_to: localhost

- name: Allocate pages at run time
  nodecare.core.node_hugepages:
    size: "{{ nodecare_pages.size }}"
    count: "{{ nodecare_pages['count'] | default(omit) }}"
    per_node: "{{ nodecare_pages.per_node | default(omit) }}"
    keep_memory: "{{ nodecare_resources.needed_memory | string }}"
    override: "{{ nodecare_own.override }}"
    root: "{{ nodecare_own.root }}"
  register: nodecare_allocation

- name: Stop if the node was not reached
  ansible.builtin.fail:
    msg: "{{ nodecare_allocation.msg }}"
  when: nodecare_allocation is unreachable
