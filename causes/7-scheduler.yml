---
# Why the scheduler finds no node. It gives a reason for each node, so the rarest reasons come first.
# Patterns and log lines stay on one line each, so that grep finds them.
# yamllint disable rule:line-length
- id: unbound-claim
  topic: scheduler
  pattern:
    - unbound (?:immediate )?PersistentVolumeClaims
    - 'persistentvolumeclaim "\S{1,260}" (?:not found|is being deleted)'
    - didn't find available persistent volumes to bind
    - did not have enough free storage
  meaning: a PersistentVolumeClaim of it has no volume
  advice: Read the claim's Events, and check its StorageClass and provisioner.
  command: kubectl -n NAMESPACE describe persistentvolumeclaims
  passing: true
  matches:
    - '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
    - persistentvolumeclaim "data" not found
    - persistentvolumeclaim "data" is being deleted
    - 1 node(s) didn't find available persistent volumes to bind
    - 1 node(s) did not have enough free storage

- id: no-device-claims
  topic: scheduler
  pattern: cannot allocate all claims
  meaning: no node has the devices that its ResourceClaims ask for
  advice: Check that the DRA driver runs and publishes ResourceSlices, and that a matching device is free.
  command: kubectl -n NAMESPACE get resourceclaims
  source: https://github.com/kubernetes/kubernetes/tree/master/pkg/scheduler/framework/plugins/dynamicresources
  outranks: [taint]
  passing: true
  matches:
    - '0/5 nodes are available: 2 cannot allocate all claims, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'

- id: claim-in-use
  topic: scheduler
  pattern:
    - ReadWriteOncePod access mode already in-use
    - with the same name and ReadWriteOncePod access mode
  meaning: another pod uses its ReadWriteOncePod claim
  advice: Stop that pod first. A Deployment with such a claim needs the strategy Recreate.
  command: kubectl -n NAMESPACE describe persistentvolumeclaims
  source: https://github.com/kubernetes/kubernetes/tree/master/pkg/scheduler/framework/plugins/volumerestrictions
  outranks: [taint]
  passing: true
  matches:
    - '0/5 nodes are available: 2 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'
    - '0/5 nodes are available: 2 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'

- id: volume-gone
  topic: scheduler
  pattern: 'bound to non-existent pv\(s\)'
  meaning: a claim of it is bound to a PersistentVolume that no longer exists
  advice: Restore that PersistentVolume, or delete the claim so that a new, empty one is provisioned.
  command: kubectl -n NAMESPACE get persistentvolumeclaims
  source: https://github.com/kubernetes/kubernetes/tree/master/pkg/scheduler/framework/plugins/volumebinding
  outranks: [taint]
  matches:
    - '0/5 nodes are available: 2 node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s), 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'

- id: disk-conflict
  topic: scheduler
  pattern: had no available disk
  meaning: a disk that it mounts directly is in use by another pod on each node that suits it
  advice: Mount that disk read-only in both pods, or give each its own.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/kubernetes/kubernetes/tree/master/pkg/scheduler/framework/plugins/volumerestrictions
  outranks: [taint]
  passing: true
  matches:
    - '0/5 nodes are available: 2 node(s) had no available disk, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'

- id: no-kvm
  topic: scheduler
  pattern: 'Insufficient devices\.kubevirt\.io/kvm'
  meaning: no node that suits it offers /dev/kvm
  advice: >-
    Turn on virtualization in the firmware, or nested virtualization on the hypervisor, and check that virt-handler runs
    there.
  command: ssh NODE ls -l /dev/kvm
  passing: true
  leads_to: devices
  matches:
    - '0/7 nodes are available: 3 Insufficient devices.kubevirt.io/kvm, 3 node(s) didn''t match Pod''s node affinity.'

- id: hugepages-spelling
  topic: scheduler
  pattern: 'Insufficient hugepages-(?:\d{1,9}[kKMG]\b|1024Mi|2048Ki|1048576Ki)'
  meaning: it spells a hugepage size as no node does, and sizes are compared as text
  advice: Write the size as hugepages-1Gi or hugepages-2Mi.
  command: kubectl -n NAMESPACE describe pod POD
  matches:
    - '0/1 nodes are available: 1 Insufficient hugepages-1G.'
    - 3 Insufficient hugepages-1024Mi
    - 3 Insufficient hugepages-2048Ki
    - 3 Insufficient hugepages-1048576Ki

- id: no-hugepages
  topic: scheduler
  pattern: Insufficient hugepages-
  meaning: no node that suits it has enough hugepages of that size unbooked
  advice: Allocate the pages with pool_kernel_arguments or node_hugepages. The kubelet counts them only when it starts.
  command: kubectl describe nodes
  passing: true
  matches:
    - '0/1 nodes are available: 1 Insufficient hugepages-1Gi.'

- id: no-device
  topic: scheduler
  pattern: 'Insufficient [\w.-]{1,253}/[\w.-]'
  meaning: no node that suits it has that device free
  advice: If a node has the hardware and offers none, fix its driver and its device plugin's pod. Otherwise add a node.
  command: kubectl describe nodes
  passing: true
  leads_to: devices
  matches:
    - '0/2 nodes are available: 2 Insufficient nvidia.com/gpu.'

- id: volume-elsewhere
  topic: scheduler
  pattern:
    - volume node affinity conflict
    - didn't match PersistentVolume's node affinity
    - had no available volume zone
  meaning: its volume is tied to a zone or node where it cannot run
  advice: Bring back or add a node where the volume is. For new claims, use volumeBindingMode WaitForFirstConsumer.
  command: kubectl describe persistentvolumes
  passing: true
  matches:
    - '0/3 nodes are available: 3 node(s) had volume node affinity conflict.'
    - 2 node(s) didn't match PersistentVolume's node affinity
    - 2 node(s) had no available volume zone

- id: volume-limit
  topic: scheduler
  pattern: exceed max volume count
  meaning: the nodes can attach no more volumes
  advice: Add a node, or use an instance type that attaches more.
  command: kubectl get csinodes -o yaml
  passing: true
  matches:
    - '0/3 nodes are available: 3 node(s) exceed max volume count.'

- id: host-port
  topic: scheduler
  pattern: didn't have free ports
  meaning: its host port is taken on every node that suits it
  advice: Run no more such pods than there are nodes, or drop the hostPort.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  matches:
    - '0/3 nodes are available: 3 node(s) didn''t have free ports for the requested pod ports.'

- id: cpu-model
  topic: scheduler
  pattern: '(?:lacks the label|affinity \().{0,200}(?:cpu-model|cpu-model-migration|cpu-feature)\.node\.kubevirt\.io/'
  meaning: no other node has the CPU model or features that the VM needs
  advice: >-
    Give the VM a CPU model that every node has, and restart it. A host-model VM can only move to a CPU as new as the
    one it started on.
  command: kubectl get nodes --show-labels
  matches:
    - w2 lacks the label cpu-model-migration.node.kubevirt.io/Icelake-Server=true
    - w2 lacks the labelcpu-model.node.kubevirt.io/Skylake
    - w2 does not match its node affinity (cpu-feature.node.kubevirt.io/Skylake

- id: no-room-on-nodes
  topic: scheduler
  pattern:
    - Insufficient (?:cpu|memory|ephemeral-storage|pods)
    - Too many pods
  meaning: no matching node has enough free resources for its requests
  advice: Lower its requests, free up resources, or add a node. The scheduler counts requests, not real use.
  command: kubectl describe nodes
  passing: true
  matches:
    - '0/3 nodes are available: 1 Too many pods, 2 Insufficient memory.'
    - 3 Insufficient cpu
    - 3 Insufficient ephemeral-storage
    - 3 Insufficient pods

- id: selector
  topic: scheduler
  pattern: didn't match (?:Pod's )?node (?:affinity|selector)
  meaning: no node has the labels that its selector or node affinity asks for
  advice: Correct the selector, or label a node. For a VM's migration, the selector includes the CPU model.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  matches:
    - '0/3 nodes are available: 3 node(s) didn''t match Pod''s node affinity/selector.'
    - 3 node(s) didn't match node selector

- id: pod-affinity
  topic: scheduler
  pattern:
    - didn't (?:match|satisfy existing) pods? (?:anti-)?affinity
    - didn't match pod topology spread
  meaning: its pod affinity, anti-affinity or topology spread rules out the nodes that are left
  advice: Add a node or zone, or make the rule a preference.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  matches:
    - '0/3 nodes are available: 3 node(s) didn''t match pod topology spread constraints.'
    - 3 node(s) didn't match pod anti-affinity rules
    - 3 node(s) didn't satisfy existing pods anti-affinity rules

- id: taint
  topic: scheduler
  pattern: 'had (?:untolerated )?taints?\b'
  meaning: the nodes have taints that it does not tolerate
  advice: Add the toleration, or remove the taint's cause.
  command: kubectl describe nodes
  passing: true
  matches:
    - '0/1 nodes are available: 1 node(s) had untolerated taint {dedicated: db}.'

- id: cordoned
  topic: scheduler
  pattern: 'node\(s\) were unschedulable'
  meaning: the nodes that suit it are cordoned
  advice: Finish the work on those nodes, and uncordon them.
  command: kubectl get nodes
  passing: true
  matches:
    - '0/1 nodes are available: 1 node(s) were unschedulable.'

- id: unschedulable
  topic: scheduler
  pattern:
    - '0/\d{1,6} nodes are available'
    - no nodes available to schedule pods
    - ErrorUnschedulable
  meaning: the scheduler finds no node for it
  advice: Compare its requests, selector and tolerations with the nodes.
  command: kubectl -n NAMESPACE describe pod POD
  passing: true
  vague: true
  matches:
    - no nodes available to schedule pods
    - '0/3 nodes are available: 3 node(s) failed a plugin.'
    - 'Status: ErrorUnschedulable'
