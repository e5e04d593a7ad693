---
- name: Remove the stale resources
  nodecare.core.node_resources:
    name: "{{ item.node }}"
    absent_resources: "{{ item.resources }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.remove_resources | default([]) }}"
  loop_control:
    label: "{{ item.node }}"

- name: Lift the cordons of repairs that were cut off
  nodecare.core.node_cordon:
    name: "{{ item.nodes }}"
    state: uncordoned
    owner: fix_hugepages
  loop: "{{ nodecare_steps.uncordon | default([]) }}"

- name: Give the pools their kernel arguments
  ansible.builtin.include_tasks: pool.yml
  loop: "{{ nodecare_steps.pool_kernel_arguments | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.name | default(nodecare_entry.pool) }}"

- name: Give the PerformanceProfiles their hugepages
  ansible.builtin.include_tasks: profile.yml
  loop: "{{ nodecare_steps.performance_profile | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
    label: "{{ nodecare_entry.name | default(nodecare_entry.pool) }}"
