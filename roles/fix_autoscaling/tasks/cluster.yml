---
# The cluster-wide limits come first, so that no wider bounds ever work without them.
- name: Set up the cluster autoscaler
  nodecare.core.cluster_autoscaler:
    resource_limits: "{{ item.resource_limits | default(omit) }}"
    scale_down: "{{ item.scale_down | default(omit) }}"
    scale_up: "{{ item.scale_up | default(omit) }}"
    max_pod_grace_period: "{{ item.max_pod_grace_period | default(omit) }}"
    max_node_provision_time: "{{ item.max_node_provision_time | default(omit) }}"
    pod_priority_threshold: "{{ item.pod_priority_threshold | default(omit) }}"
    balance_similar_node_groups: "{{ item.balance_similar_node_groups | default(omit) }}"
    balancing_ignored_labels: "{{ item.balancing_ignored_labels | default(omit) }}"
    ignore_daemonsets_utilization: "{{ item.ignore_daemonsets_utilization | default(omit) }}"
    skip_nodes_with_local_storage: "{{ item.skip_nodes_with_local_storage | default(omit) }}"
    log_verbosity: "{{ item.log_verbosity | default(omit) }}"
    expanders: "{{ item.expanders | default(omit) }}"
    enforce_node_group_min_size: "{{ item.enforce_node_group_min_size | default(omit) }}"
    startup_taints: "{{ item.startup_taints | default(omit) }}"
    unset: "{{ item.unset | default(omit) }}"
    state: "{{ item.state | default(omit) }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.cluster_autoscaler | default([]) }}"
  loop_control:
    label: default

- name: Set each MachineAutoscaler
  nodecare.core.machine_autoscaler:
    name: "{{ item.name }}"
    machine_set: "{{ item.machine_set | default(omit) }}"
    min_replicas: "{{ item.min_replicas | default(omit) }}"
    max_replicas: "{{ item.max_replicas | default(omit) }}"
    state: "{{ item.state | default(omit) }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.machine_autoscaler | default([]) }}"
  loop_control:
    label: "{{ item.name }}"

- name: Restore each unset replica count
  nodecare.core.machine_set:
    name: "{{ item.name }}"
    replicas: observed
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.observed_replicas | default([]) }}"
  loop_control:
    label: "{{ item.name }}"

- name: Set each MachineSet's size or capacity
  nodecare.core.machine_set:
    name: "{{ item.name }}"
    replicas: "{{ item.replicas | default(omit) }}"
    capacity: "{{ item.capacity | default(omit) }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.machine_set | default([]) }}"
  loop_control:
    label: "{{ item.name }}"
