---
# What the cluster autoscaler says when it does not scale. A group named `id` holds a node group or a node.
- id: size-not-found
  topic: autoscaler
  pattern: 'Error while checking node group size (?P<id>[-\w./]{1,400}): group size not found'
  meaning: the set has no spec.replicas, or is at zero with nodes left
  advice: Set the MachineSet's spec.replicas to its number of Machines, which fix_autoscaling does.
  command: oc -n openshift-machine-api get machinesets,machineautoscalers
  matches:
    - 'Error while checking node group size machine-api/set-c: group size not found'

- id: nil-replicas
  topic: autoscaler
  pattern:
    - 'Machine(?:Set|Deployment) "(?P<id>[-\w./]{1,400})" has nil spec\.replicas'
    - unable to find replicas
  meaning: a set has no spec.replicas
  advice: Set the MachineSet's spec.replicas to its number of Machines, which fix_autoscaling does.
  command: oc -n openshift-machine-api get machinesets,machineautoscalers
  matches:
    - MachineSet "set-c" has nil spec.replicas
    - MachineDeployment "md-0" has nil spec.replicas
    - 'Failed to get node group size: unable to find replicas'

- id: bad-bounds
  topic: autoscaler
  pattern: error validating min/max annotations
  meaning: some set has malformed min-size or max-size annotations, which turns every group off
  advice: Make both annotations whole numbers, with the minimum no greater than the maximum.
  command: oc -n openshift-machine-api get machinesets,machineautoscalers
  matches:
    - error validating min/max annotations

- id: no-room
  topic: autoscaler
  pattern: 'nodegroup (?P<id>[-\w./]{1,400}) has no scaling capacity'
  meaning: the set's bounds do not let it scale
  advice: Raise its maximum above its minimum.
  command: oc -n openshift-machine-api get machinesets,machineautoscalers
  vague: true
  matches:
    - nodegroup set-a has no scaling capacity

- id: group-failing
  topic: autoscaler
  pattern:
    - '(?:Node group (?=\S+ is not ready for scaleup)|Scale-up timed out for node group |Disabling scale-up for node group )(?P<id>[-\w./]{1,400})'
    - in backoff after failed scale-up
    - Scale-up failed for group
    - '[Ff]ailed to increase node group size'
  meaning: the set's machines fail to become nodes
  advice: >-
    The autoscaler has backed off. Its status or the cloud's activity log says why: usually quota, capacity, or machines
    that do not join.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  matches:
    - 'pod didn''t trigger scale-up: 1 in backoff after failed scale-up'
    - Node group MachineSet/api/set-a is not ready for scaleup - backoff
    - Scale-up timed out for node group MachineSet/api/set-a after 15m2s
    - Disabling scale-up for node group MachineSet/api/set-a until 2026-01-05 08:05:00
    - 'Scale-up failed for group set-a: out of stock'
    - 'Failed to increase node group size: operation not allowed'

- id: at-maximum
  topic: autoscaler
  pattern:
    - 'Skipping node group (?P<id>[-\w./]{1,400}) - max size reached'
    - size increase too large
    - max node group size reached
  meaning: the set is at or above its maximum
  advice: Raise the group's maximum.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  matches:
    - 'pod didn''t trigger scale-up: 1 max node group size reached'
    - Skipping node group MachineSet/api/set-a - max size reached
    - size increase too large - desired:7 max:6

- id: below-minimum
  topic: autoscaler
  pattern: size decrease too large
  meaning: a set is so far below its minimum that a scale-up was rejected
  advice: Scale the set to its minimum by hand.
  command: oc -n openshift-machine-api get machinesets,machineautoscalers
  matches:
    - 'failed to delete nodes: size decrease too large - desired:0 min:2'

- id: cluster-limit
  topic: autoscaler
  pattern:
    - ; maximal limit exceeded for
    - Max total nodes in cluster reached
    - max node total count already reached
    - Capping size to max cluster total size
    - 'max cluster [\w, ./-]{1,80} limit reached'
    - 'exceeded quota: "cluster-wide"'
  meaning: a limit of the ClusterAutoscaler is reached
  advice: Raise the limit on nodes, cores, memory or GPUs. Nodes that are not autoscaled count too.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  matches:
    - 'pod didn''t trigger scale-up: 2 max cluster cpu limit reached'
    - Skipping node group set-a; maximal limit exceeded for [cpu]
    - 'Max total nodes in cluster reached: 24'
    - max node total count already reached
    - Capping size to max cluster total size (24)
    - 'pod didn''t trigger scale-up: 2 exceeded quota: "cluster-wide", resources: cpu'

- id: cluster-unready
  topic: autoscaler
  pattern: Cluster is not ready for autoscaling
  meaning: too many nodes are not Ready
  advice: Fix or remove those nodes.
  command: kubectl get nodes
  matches:
    - Cluster is not ready for autoscaling

- id: no-template
  topic: autoscaler
  pattern: '(?:No node info for:|Unable to build proper template node for) (?P<id>[-\w./]{1,400})'
  meaning: the autoscaler cannot tell what a node of the set would be like
  advice: Give the group its capacity annotations or tags, or keep one node in it.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  matches:
    - 'No node info for: set-a'
    - 'Unable to build proper template node for MachineSet/api/set-a: no capacity'

- id: no-cloud-access
  topic: autoscaler
  pattern: 'Failed to (?:create \w{1,20} Manager|regenerate ASG cache|refresh cloud provider config)'
  meaning: the autoscaler cannot read its node groups from the cloud
  advice: Check its cloud credentials, their permissions, and its connection to the cloud's API.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  matches:
    - 'Failed to create AWS Manager: AccessDenied'
    - 'Failed to regenerate ASG cache: AccessDenied'
    - 'Failed to refresh cloud provider config: AccessDenied'

- id: autoscaler-forbidden
  topic: autoscaler
  pattern: 'is forbidden: User "system:serviceaccount:[\w-]{1,63}:[\w-]{0,200}cluster-autoscaler'
  meaning: the autoscaler may not read something that it needs
  advice: Give its ClusterRole what the message names. The role must be that of the autoscaler's own version.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'csinodes.storage.k8s.io is forbidden: User "system:serviceaccount:kube-system:cluster-autoscaler" cannot list'

- id: scale-down-failed
  topic: autoscaler
  pattern:
    - 'Failed to scale down: '
    - 'Scale-down: couldn''t delete (?:empty )?node'
    - Problem with empty node deletion
  meaning: the autoscaler fails to remove a node
  advice: Free the pod that does not leave, or restore the autoscaler's access to the cloud. The error says which.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'Problem with empty node deletion: failed to delete w1: Unable to update MachineDeployment'
    - 'Failed to scale down: timeout'
    - 'Scale-down: couldn''t delete empty node, err: denied'

- id: no-options
  topic: autoscaler
  pattern:
    - No expansion options
    - pod didn't trigger scale-up
  meaning: no group can take the Pending pods
  advice: >-
    Compare the pod's requests, selector and tolerations with each group. A group at zero is known only by its
    annotations or tags.
  command: kubectl -n NAMESPACE describe pod POD
  vague: true
  matches:
    - pod didn't trigger scale-up (it wouldn't fit if a new node is added)
    - No expansion options

- id: node-kept
  topic: autoscaler
  pattern: '[Nn]ode (?P<id>[-\w./]{1,400}) cannot be removed: '
  meaning: a pod keeps the node from being removed
  advice: If the pod may be moved, annotate it cluster-autoscaler.kubernetes.io/safe-to-evict=true, or give it a budget.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  vague: true
  matches:
    - 'Node w1 cannot be removed: non-daemonset, non-mirrored, non-pdb-assigned kube-system pod present: coredns-1'
