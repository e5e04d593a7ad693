---
# What the Machine Config Operator says of a degraded node or pool, and what stops a drain.
# Patterns and log lines stay on one line each, so that grep finds them.
# yamllint disable rule:line-length
- id: file-drift
  topic: daemon
  pattern: '(?:content mismatch for file|mode mismatch for file|could not stat file):? "?(?P<path>/[^\s";:]{1,400})'
  meaning: a file that the Machine Config Operator manages was changed on the node
  advice: >-
    Restore the file from the node's rendered config, which fix_health does, and stop whatever wrote it. The force file
    would do so too, but reboots the node.
  command: oc describe machineconfigpools
  matches:
    - 'unexpected on-disk state validating against rendered-1: mode mismatch for file: "/etc/kubernetes/kubelet.conf"'
    - content mismatch for file "/etc/chrony.conf"
    - 'could not stat file "/etc/chrony.conf": lstat /etc/chrony.conf: no such file or directory'

- id: kernel-arguments
  topic: daemon
  pattern: missing expected kernel arguments
  meaning: the node's boot entry lacks kernel arguments of its rendered config
  advice: Restore them with node_kernel_arguments. Forcing the operator's update does not.
  command: ssh NODE rpm-ostree status
  matches:
    - 'unexpected on-disk state validating against rendered-1: missing expected kernel arguments: [hugepages=4]'

- id: wrong-os-image
  topic: daemon
  pattern: expected target osImageURL
  meaning: the node booted a different OS image from the one its config names
  advice: >-
    Read rpm-ostree status, and the previous boot's log of ostree-finalize-staged, for why the new image was not kept. A
    full /boot is common.
  command: ssh NODE rpm-ostree status
  matches:
    - 'unexpected on-disk state validating against rendered-1: expected target osImageURL "a", have "b"'

- id: os-update
  topic: daemon
  pattern:
    - failed to update OS
    - error pulling extensions image
    - error running rpm-ostree
    - failed to run pivot
  meaning: the node could not pull or apply its OS image
  advice: >-
    Check the registry, the pull secret, the proxy and the node's disk, and any packages layered by hand. The daemon
    tries again by itself.
  command: ssh NODE rpm-ostree status
  leads_to: config
  matches:
    - 'failed to update OS to registry.example/os@sha256:12: error running rpm-ostree rebase'
    - 'error pulling extensions image quay.example.com/ocp/extensions: exit status 125'
    - 'failed to run pivot: failed to start machine-config-daemon-host.service'

- id: unreconcilable
  topic: daemon
  pattern:
    - can't reconcile config
    - (?:is|are) not reconcilable
    - refusing to modify FIPS
  meaning: a MachineConfig asks for a change that cannot be made to a running node
  advice: >-
    Revert or delete the MachineConfig that makes that change. Disks, filesystems, users and FIPS are set only when a
    node is installed.
  command: oc get machineconfigs --sort-by=.metadata.creationTimestamp
  matches:
    - 'can''t reconcile config rendered-1 with rendered-2: ignition disks section contains changes: unreconcilable'
    - config change is not reconcilable
    - ignition changes are not reconcilable
    - detected change to FIPS flag; refusing to modify FIPS on a running cluster

- id: rendered-missing
  topic: daemon
  pattern:
    - '"rendered-[\w.-]{1,200}" not found'
    - bootstrap generated MC
  meaning: >-
    the node's rendered config does not exist: it was deleted, or the installer rendered another than the cluster
  advice: >-
    Create that MachineConfig again from /etc/machine-config-daemon/currentconfig on the node. After an install, look
    for a manifest or proxy setting that changed midway. Editing the Node's annotations can strand it.
  command: oc get machineconfigs
  matches:
    - 'Marking Degraded due to: machineconfig.machineconfiguration.openshift.io \"rendered-master-b9b6\" not found'
    - bootstrap generated MC rendered-master-1 does not match the one of the cluster

- id: reboot-failed
  topic: daemon
  pattern: reboot command failed
  meaning: systemd refused to reboot the node
  advice: Read the node's journal for the unit or inhibitor that stopped the reboot.
  command: ssh NODE sudo journalctl -n 200 --no-pager
  matches:
    - reboot command failed, something is seriously wrong

- id: unit-failed
  topic: daemon
  pattern:
    - 'error (?:enabling|disabling) units?: '
    - 'could not apply update: (?:reloading|restarting) '
  meaning: the daemon could not enable or restart a systemd unit
  advice: Correct the unit, or the MachineConfig that names it.
  command: oc -n openshift-machine-config-operator get pods --field-selector spec.nodeName=NODE
  leads_to: config
  matches:
    - 'error enabling units: Failed to enable unit: Unit file a.service does not exist.'
    - 'error disabling units: Failed to disable unit: Unit file chronyd.service does not exist'
    - 'could not apply update: reloading crio configuration failed'
    - 'could not apply update: restarting crio configuration failed'

- id: render-failed
  topic: daemon
  pattern:
    - Failed to render configuration for pool
    - parsing Ignition config failed
    - no MachineConfigs found matching
  meaning: the pool's MachineConfigs cannot be merged
  advice: >-
    Correct or delete the MachineConfig that the message names. Check its Ignition version and the pool's
    machineConfigSelector.
  command: oc describe machineconfigpools
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'Failed to render configuration for pool worker: parsing Ignition config failed: unknown version'
    - no MachineConfigs found matching selector machineconfiguration.openshift.io/role=infra

- id: config-rejected
  topic: daemon
  pattern:
    - 'KubeletConfiguration: \w{1,40} is not allowed to be set'
    - could not find any MachineConfigPool set for
    - (?:KubeletConfig|ContainerRuntimeConfig) has not completed
    - max number of supported (?:kubelet con|ctrcfg)
  meaning: the Machine Config Operator has rejected a KubeletConfig or ContainerRuntimeConfig
  advice: Correct or delete it. From 4.14, nothing is rendered for its pools until then.
  command: oc describe kubeletconfigs,containerruntimeconfigs
  matches:
    - 'Error: KubeletConfiguration: failSwapOn is not allowed to be set, but contains: false'
    - KubeletConfig has not completed
    - ContainerRuntimeConfig has not completed
    - max number of supported kubelet config (10) has been reached
    - max number of supported ctrcfgs (10) has been reached
    - could not find any MachineConfigPool set for KubeletConfig

- id: two-pools
  topic: daemon
  pattern: 'belongs to \d{1,3} custom roles'
  meaning: a node is in two custom pools, so it is never updated
  advice: Remove one of its role labels.
  command: oc get node NODE --show-labels
  matches:
    - node w1 belongs to 2 custom roles, cannot proceed with this Node

- id: boot-lines-differ
  topic: daemon
  pattern: agree on bootcmdline
  meaning: the nodes of one pool compute different kernel arguments, so the Node Tuning Operator writes none
  advice: Give each kind of hardware a pool and a profile of its own.
  command: oc -n openshift-cluster-node-tuning-operator get profiles.tuned.openshift.io
  matches:
    - not all 3 Nodes in MCP worker-rt agree on bootcmdline

- id: on-disk-state
  topic: daemon
  pattern:
    - unexpected on-disk state
    - 'state validation: '
  meaning: the node differs from its rendered config
  advice: Undo the change that the reason names. The log of the node's machine-config-daemon has the details.
  command: oc -n openshift-machine-config-operator get pods --field-selector spec.nodeName=NODE
  vague: true
  leads_to: config
  matches:
    - 'unexpected on-disk state validating against rendered-1: something new'
    - 'preflight state validation: unexpected change'

- id: degraded
  topic: daemon
  pattern:
    - Marking (?:Degraded|Unreconcilable) due to
    - nodes are reporting degraded status on sync
    - 'pool degraded: true'
  meaning: the Machine Config Daemon has degraded a node
  advice: The Node's reason annotation and the log of its machine-config-daemon say why.
  command: oc describe machineconfigpools
  vague: true
  leads_to: config
  matches:
    - 'error MachineConfigPool infra is not ready, retrying. Status: (pool degraded: true total: 3, ready 1)'
    - 'Marking Degraded due to: an unknown error'
    - 'Marking Unreconcilable due to: an unknown error'
    - 1 nodes are reporting degraded status on sync

- id: several-budgets
  topic: drain
  pattern: has more than one PodDisruptionBudget
  meaning: a pod is under two PodDisruptionBudgets, and the API server evicts no such pod
  advice: Narrow the budgets' selectors.
  command: kubectl get poddisruptionbudgets -A
  matches:
    - This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.

- id: control-plane-guard
  topic: drain
  pattern: (?:etcd(?:-quorum)?|kube-apiserver|kube-controller-manager|kube-scheduler)-guard-.{0,400}would violate the pod's
  meaning: another member of the control plane is out, so its guard holds this drain back
  advice: 'Wait until that member is back, or repair it. Leave the budget: it keeps a second member from going down.'
  command: oc get pods -A -l app=guard -o wide
  matches:
    - 'error when evicting pods/"etcd-guard-master-1" -n "openshift-etcd" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
    - 'error when evicting pods/"kube-apiserver-guard-m1": Cannot evict pod as it would violate the pod''s disruption budget.'
    - 'error when evicting pods/"kube-controller-manager-guard-m1": Cannot evict pod as it would violate the pod''s disruption budget.'
    - 'error when evicting pods/"openshift-kube-scheduler-guard-m1": Cannot evict pod as it would violate the pod''s disruption budget.'

- id: budget
  topic: drain
  pattern: would violate the pod's disruption budget
  meaning: a PodDisruptionBudget allows no eviction, so a drain cannot end
  advice: >-
    Fix the budget's unhealthy pods, or add a replica. A minAvailable that equals the replicas, as any percentage of one
    replica does, never allows one. Change the budget only if no operator keeps it.
  command: kubectl get poddisruptionbudgets -A
  matches:
    - 'error when evicting pods/"instance-manager-r-1" -n "longhorn-system" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'

- id: eviction-denied
  topic: drain
  pattern:
    - error when evicting pod.{0,400}(?:admission webhook|ValidatingAdmissionPolicy) (?!.{0,200}triggered evac)
    - error when evicting pod.{0,400}failed calling webhook
  meaning: an admission webhook or policy denies an eviction, or cannot be reached
  advice: Fix that webhook, or exempt the drain from it.
  command: kubectl drain NODE --dry-run=server --ignore-daemonsets
  matches:
    - 'error when evicting pods/"db-0" -n "shop": admission webhook "guard.example.com" denied the request'
    - 'error when evicting pods/"db-0" -n "shop": pods "db-0" is forbidden: ValidatingAdmissionPolicy ''keep'' with binding ''keep'' denied request'
    - 'error when evicting pods/"db-0" -n "shop": Internal error occurred: failed calling webhook "evict.example.com"'

- id: karpenter-blocked
  topic: drain
  pattern:
    - '[Pp]db (?:\S{1,520} )?prevents pod evictions'
    - '[Pp]od \S{0,520} ?has "?karpenter\.sh/do-not-(?:disrupt|evict)'
  meaning: a PodDisruptionBudget or a do-not-disrupt annotation keeps Karpenter from removing the node
  advice: Loosen the budget or remove the annotation that the message names.
  command: kubectl get poddisruptionbudgets -A
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/state/statenode.go
  passing: true
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - Pdb prevents pod evictions (PodDisruptionBudget=[shop/db])
    - 'DisruptionBlocked: Pdb "default/web" prevents pod evictions'
    - 'Cannot disrupt Node: pod "shop/db-0" has "karpenter.sh/do-not-disrupt" annotation'
    - 'Cannot disrupt Node: pod "shop/db-0" has "karpenter.sh/do-not-evict" annotation'

- id: drain-refused
  topic: drain
  pattern: cannot delete (?:Pods with local storage|Pods (?:that )?(?:declare no|not managed)|DaemonSet-managed Pods)
  meaning: kubectl drain refuses pods whose data or existence would be lost
  advice: Move those pods yourself, or give the flag that the message names if they may be lost.
  command: kubectl drain NODE --dry-run=server
  detail: '(?:^|: |msg=")(.{1,240}?)"?$'
  matches:
    - 'cannot delete Pods with local storage (use --delete-emptydir-data to override): shop/web'
    - 'cannot delete Pods that declare no controller (use --force to override): shop/bare'
    - 'cannot delete Pods not managed by ReplicationController, ReplicaSet, Job, DaemonSet or StatefulSet (use --force to override): shop/bare'
    - 'cannot delete DaemonSet-managed Pods (use --force to override): shop/bare'

- id: pod-does-not-stop
  topic: drain
  pattern: 'error when waiting for pod "\S{1,260}".{0,100} terminat'
  meaning: an evicted pod stays Terminating
  advice: Look at the pod's finalizers, and at whether its node is Ready.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  matches:
    - 'error when waiting for pod "db-0" in namespace "shop" to terminate: global timeout reached: 20s'

- id: drain-failed
  topic: drain
  pattern:
    - failed to drain node
    - could not drain machine
    - Drain has been failing
    - Drain failed
    - error when evicting pod
    - '\bMC[CD]DrainError\b'
    - Failed to drain node
  meaning: a drain does not end
  advice: Find the pod that will not leave, and check that the node is still cordoned.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  vague: true
  matches:
    - 'failed to drain node (5 tries): timed out waiting for the condition'
    - 'could not drain machine: timeout'
    - 'node w1: Drain has been failing for more than 10 minutes'
    - 'node w1: Drain failed. Waiting 1 minute then retrying'
    - 'error when evicting pods/"web": timeout'
    - MCCDrainError is firing
    - Failed to drain node, 2 pods are waiting to be evicted
