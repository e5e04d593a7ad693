---
# To start from a running cluster: ansible-playbook nodecare.core.export -e nodecare_export_file=desired-state.yml

# With a name, an entry that is removed from this file is drift, and is undone.
nodecare_state_name: production

nodecare_pool_kernel_arguments:
  - pool: worker-hp
    name: 05-worker-hp-kernelarg-hugepage-1g
    hugepages:
      default_size: 1G
      pages:
        - { size: 1G, count: 48 }

nodecare_cluster_autoscaler:
  resource_limits:
    max_nodes_total: 100

# By selector, since the names of MachineSets differ from cluster to cluster.
nodecare_machine_autoscalers:
  - selector: machine.openshift.io/cluster-api-machine-role=worker
    min_replicas: 1
    max_replicas: 4

nodecare_placement:
  infra:
    node_selector:
      node-role.kubernetes.io/infra: ""

# Merging a change to this file is the consent to what it brings about, pool reboots included.
nodecare_allow: [roll_pool, scale, evict, prune]
