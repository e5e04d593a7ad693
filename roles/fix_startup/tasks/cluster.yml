---
- name: Lift the cordons of nodes that are healthy again
  nodecare.core.node_cordon:
    name: "{{ item.nodes }}"
    state: uncordoned
    owner: fix_startup
  loop: "{{ nodecare_steps.uncordon | default([]) }}"

- name: Lift our cordons from the nodes that are about to be fixed
  nodecare.core.node_cordon:
    name: "{{ item.nodes }}"
    state: uncordoned
    owner: fix_startup
  loop: "{{ nodecare_steps.release | default([]) }}"

- name: Raise the pools' API limits
  ansible.builtin.include_tasks: pool.yml
  loop: "{{ nodecare_steps.pool_kubelet_config | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.pool }}"

- name: Keep new pods off the saturated nodes, within their pools' limits
  nodecare.core.node_cordon:
    name: "{{ item.node }}"
    owner: fix_startup
    reason: New pods would wait minutes for their volumes
    max_unavailable: "{{ item.own.max_unavailable }}"
    room_timeout: 0
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.cordon | default([]) }}"
  loop_control:
    label: "{{ item.node }}"
  register: nodecare_cordoning
  failed_when: nodecare_cordoning is failed and nodecare_cordoning.refusal | default('') != 'max-unavailable'
