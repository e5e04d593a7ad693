---
- name: Check for refusals while our cordons are still set
  nodecare.core.pool_kubelet_config:
    name: "{{ nodecare_entry.name }}"
    pool: "{{ nodecare_entry.pool }}"
    settings: "{{ nodecare_entry.settings }}"
    override: "{{ nodecare_entry.own.override }}"
  check_mode: true
  diff: false
  changed_when: false
  when: nodecare_entry.cordoned | length > 0

# The operator never updates a cordoned node, and counts it against the pool's limit.
- name: Lift our cordons, which would stall the rollout
  nodecare.core.node_cordon:
    name: "{{ nodecare_entry.cordoned }}"
    state: uncordoned
    owner: fix_startup
  when: nodecare_entry.cordoned | length > 0

- name: Write the KubeletConfig and watch its rollout
  nodecare.core.pool_kubelet_config:
    name: "{{ nodecare_entry.name }}"
    pool: "{{ nodecare_entry.pool }}"
    settings: "{{ nodecare_entry.settings }}"
    timeout: "{{ nodecare_entry.own.rollout_timeout }}"
    override: "{{ nodecare_entry.own.override }}"
