---
- name: Remove the stale resources
  nodecare.core.node_resources:
    name: "{{ item.node }}"
    absent_resources: "{{ item.resources }}"
    override: "{{ nodecare_run.override }}"
  loop: "{{ nodecare_steps.remove_resources | default([]) }}"

- name: Lift the cordons of repairs that were cut off
  nodecare.core.node_cordon:
    name: "{{ nodecare_steps.uncordon | map(attribute='node') | list }}"
    state: uncordoned
    owner: fix_hugepages
  when: nodecare_steps.uncordon is defined

- name: Give the pools their kernel arguments
  ansible.builtin.include_tasks: pool.yml
  loop: "{{ nodecare_steps.pool_kernel_arguments | default([]) }}"
  loop_control:
    loop_var: nodecare_entry
