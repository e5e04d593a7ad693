---
requires_ansible: ">=2.16.1"

action_groups:
  cluster:
    - cluster_autoscaler
    - cluster_dump
    - cluster_export
    - cordon_guard
    - diagnosis_info
    - drain_forecast_info
    - hco_placement
    - machine_autoscaler
    - machine_config_pool
    - machine_set
    - node_cordon
    - node_csr
    - node_drain
    - node_labels
    - node_lease
    - node_resources
    - node_wait
    - operator_placement
    - performance_profile
    - pod_eviction
    - pool_kernel_arguments
    - pool_kubelet_config
    - run_campaign
    - run_fence
    - run_machine
    - run_vet

plugin_routing:
  modules:
    cluster_autoscaler:
      action_plugin: nodecare.core.run_on_cluster
    cluster_dump:
      action_plugin: nodecare.core.run_on_cluster
    cluster_export:
      action_plugin: nodecare.core.run_on_cluster
    cordon_guard:
      action_plugin: nodecare.core.run_on_cluster
    diagnosis_info:
      action_plugin: nodecare.core.run_on_cluster
    drain_forecast_info:
      action_plugin: nodecare.core.run_on_cluster
    hco_placement:
      action_plugin: nodecare.core.run_on_cluster
    machine_autoscaler:
      action_plugin: nodecare.core.run_on_cluster
    machine_config_pool:
      action_plugin: nodecare.core.run_on_cluster
    machine_set:
      action_plugin: nodecare.core.run_on_cluster
    node_cordon:
      action_plugin: nodecare.core.run_on_cluster
    node_csr:
      action_plugin: nodecare.core.run_on_cluster
    node_drain:
      action_plugin: nodecare.core.run_on_cluster
    node_labels:
      action_plugin: nodecare.core.run_on_cluster
    node_lease:
      action_plugin: nodecare.core.run_on_cluster
    node_resources:
      action_plugin: nodecare.core.run_on_cluster
    node_wait:
      action_plugin: nodecare.core.run_on_cluster
    operator_placement:
      action_plugin: nodecare.core.run_on_cluster
    performance_profile:
      action_plugin: nodecare.core.run_on_cluster
    pod_eviction:
      action_plugin: nodecare.core.run_on_cluster
    pool_kernel_arguments:
      action_plugin: nodecare.core.run_on_cluster
    pool_kubelet_config:
      action_plugin: nodecare.core.run_on_cluster
    run_machine:
      action_plugin: nodecare.core.run_on_cluster
    run_vet:
      action_plugin: nodecare.core.run_on_cluster
