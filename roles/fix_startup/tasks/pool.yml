---
- name: Hear any refusal while our cordons still stand
  nodecare.core.pool_kubelet_config:
    name: "{{ nodecare_entry.name }}"
    pool: "{{ nodecare_entry.pool }}"
    settings: "{{ nodecare_entry.settings }}"
    override: "{{ nodecare_run.override }}"
  check_mode: true
  diff: false
  changed_when: false
  when: nodecare_entry.pool in nodecare_steps.release | default([]) | map(attribute='pool')

# The operator never updates a cordoned node, and counts it against the pool's limit.
- name: Lift our cordons, which would stall the rollout
  nodecare.core.node_cordon:
    name: "{{ nodecare_steps.release | selectattr('pool', 'eq', nodecare_entry.pool) | map(attribute='node') | list }}"
    state: uncordoned
    owner: fix_startup
  when: nodecare_entry.pool in nodecare_steps.release | default([]) | map(attribute='pool')

- name: Write the KubeletConfig and watch its rollout
  nodecare.core.pool_kubelet_config:
    name: "{{ nodecare_entry.name }}"
    pool: "{{ nodecare_entry.pool }}"
    settings: "{{ nodecare_entry.settings }}"
    timeout: "{{ nodecare_rollout_timeout | default('', true) | trim or omit }}"
    override: "{{ nodecare_run.override }}"
