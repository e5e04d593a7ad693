---
- name: Write the rendered content, and keep a backup
  nodecare.core.node_managed_file:
    path: "{{ nodecare_entry.path }}"
    config: "{{ nodecare_entry.config }}"
    root: "{{ nodecare_own.root }}"
    override: "{{ nodecare_own.override }}"
  register: nodecare_restored

- name: Stop if the node was lost before that
  ansible.builtin.fail:
    msg: "{{ nodecare_restored.msg }}"
  when: nodecare_restored is unreachable

- name: Wait until the Machine Config Daemon accepts the node
  nodecare.core.node_wait:
    name: "{{ nodecare_node }}"
    not_degraded: true
    timeout: "{{ nodecare_own.restart_timeout }}"
  delegate_to: localhost
