---
- name: Lift the cordons of nodes that are well again
  nodecare.core.node_cordon:
    name: "{{ nodecare_steps.uncordon | map(attribute='node') | list }}"
    state: uncordoned
    owner: fix_startup
  when: nodecare_steps.uncordon is defined

# With several nodes to restart, a cordoned one that comes later would use up the room that the first one needs.
- name: Lift our cordons from the nodes that are about to be cured
  nodecare.core.node_cordon:
    name: "{{ nodecare_steps.release | rejectattr('pool') | map(attribute='node') | list }}"
    state: uncordoned
    owner: fix_startup
  when:
    - nodecare_steps.release | default([]) | rejectattr('pool') | list | length > 0
    - nodecare_plan.hosts.values() | selectattr('disruptive') | list | length > 1

- name: Raise the pools' API limits
  ansible.builtin.include_tasks: pool.yml
  loop: "{{ nodecare_steps.pool_kubelet_config | default([]) }}"
  loop_control:
    loop_var: nodecare_entry

# A cordon counts against its pool's limit, so in a run that can cure the backlog it would only hold the cure up.
- name: Keep new pods off the saturated nodes, as far as their pools can spare them
  nodecare.core.node_cordon:
    name: "{{ item.node }}"
    owner: fix_startup
    reason: New pods would wait minutes for their volumes
    max_unavailable: "{{ nodecare_run.max_unavailable }}"
    room_timeout: 0
    override: "{{ nodecare_run.override }}"
  loop: "{{ nodecare_steps.cordon | default([]) }}"
  when:
    - nodecare_steps.pool_kubelet_config is not defined
    - nodecare_plan.hosts.values() | selectattr('disruptive') | list | length == 0
  register: nodecare_cordoning
  failed_when: nodecare_cordoning is failed and nodecare_cordoning.refusal | default('') != 'max-unavailable'
