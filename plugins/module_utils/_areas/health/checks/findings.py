"""What the health checks can find."""

from __future__ import annotations

from ...._model.findings import FindingType

NOT_READY = FindingType(
    "health-node-not-ready",
    "error",
    "A node is not Ready. It is only a note for the first 5 minutes if a reboot could explain it or no cause is seen, "
    "and for longer while the node joins, is updated or is removed. "
    "Nodes that went silent together, or that all lack a network, get one finding.",
    "The finding quotes the node's condition and, where the node is a host of the inventory, its logs. For a dead "
    "node it names the workloads that cannot move, and offers `fence_nodes`, which never runs by itself.",
    node_is_down=True,
)
KUBELET_FAILING = FindingType(
    "health-kubelet-failing",
    "error",
    "A node's kubelet exits with an error, is frozen, or waits for a unit that has failed.",
    "The finding has its last error, or that of the unit which it waits for. Starting it again would not help.",
    node_is_down=True,
)
KUBELET_STOPPED = FindingType(
    "health-kubelet-stopped",
    "error",
    "A node's kubelet is stopped, and its log shows no fatal error.",
    "`fix_health` starts it, with the consent `restart_kubelet`. On a cordoned node it does not, as someone may have "
    "stopped it on purpose.",
    node_is_down=True,
)
RUNTIME_DOWN = FindingType(
    "health-runtime-down",
    "error",
    "A node's container runtime is stopped, exits with an error, or does not answer its kubelet.",
    "Read the runtime's log and check its disk before you start it.",
    node_is_down=True,
)
CERTIFICATE_EXPIRED = FindingType(
    "health-certificate-expired",
    "error",
    "A node is not Ready, and its kubelet's client certificate has expired, usually while it was powered off. "
    "OpenShift's approver never signs the new request.",
    "`fix_health` checks and approves the request, with the consent `approve_csr`. Approving hands out the node's "
    "identity, so be sure that the machine that asks is yours.",
    node_is_down=True,
)
REQUEST_PENDING = FindingType(
    "health-csr-pending",
    "warning",
    "A kubelet's certificate request has been Pending for over 5 minutes. Without a serving certificate, logs, exec "
    "and debug pods fail. Without a client certificate, a new node cannot join.",
    "`fix_health` approves a request that passes every check, with the consent `approve_csr`. For any other, the "
    "finding names the check that it fails.",
)
CERTIFICATE_EXPIRING = FindingType(
    "health-certificate-expiring",
    "warning",
    "A kubelet's certificate is past 90% of its lifetime, by when it should have been renewed.",
    "Look for a pending request, and check that rotateCertificates is on.",
)
PRESSURE = FindingType(
    "health-node-pressure",
    "error",
    "A node has been short of memory, disk or process ids for over 5 minutes, or keeps evicting pods.",
    "The evidence names what uses the resource. A kubelet config that sets one eviction threshold drops the defaults "
    "of the others.",
)
CONDITION = FindingType(
    "health-node-condition",
    "warning",
    "A node has NetworkUnavailable, or a problem detector has set a condition such as KernelDeadlock.",
    "Read the log of the add-on that set the condition, and the node's journal from that time.",
)
DEVICES = FindingType(
    "health-devices-unhealthy",
    "warning",
    "A node's device plugin calls some of its devices unhealthy, such as one GPU of eight.",
    "Read the device plugin's log and the kernel's.",
)
FLAPPING = FindingType(
    "health-node-flapping",
    "warning",
    "A node has become Ready again three times in an hour or twice in 15 minutes. Where its kubelet restarted each "
    "time, it takes five in an hour.",
    "Look at its load, its runtime and its connection to the API server.",
)
TAINTED = FindingType(
    "health-node-tainted",
    "warning",
    "A node still has a start-up taint after 10 minutes, or is Ready and still marked out of service.",
    "Fix the agent that should remove the taint. `release_nodes` removes the one that `fence_nodes` has set.",
)
NOT_REMOVED = FindingType(
    "health-node-not-removed",
    "warning",
    "An autoscaler marked a node for removal, or its Node was deleted, over an hour ago, and it is still there.",
    "Read the log of the controller that removes it. Removing the Node's finalizer leaks the instance.",
)
COMPLAINT = FindingType(
    "health-node-complaint",
    "warning",
    "A node is Ready, but its recent Events or the end of its log show a known fault.",
    "The finding says what the message means.",
)
STATUS_STALE = FindingType(
    "health-node-status-stale",
    "error",
    "A Node says Ready, but its kubelet has not renewed its Lease for over 5 minutes.",
    "Check the node, and the controller manager, which should have marked it Unknown.",
    node_is_down=True,
)
DISK = FindingType(
    "health-disk",
    "warning",
    "The kubelet's or the runtime's filesystem is over 90% full or has used 95% of its inodes. It is an error if the "
    "filesystem is full, read-only or hangs.",
    "The evidence names what fills it. nodecare deletes nothing.",
)
MOUNT_HUNG = FindingType(
    "health-mount-hung",
    "error",
    "A network or FUSE mount under a pod's volume fails, or gives no answer in 5 seconds.",
    "Bring its server or its FUSE process back, and check the node's route to it. Until then, whatever touches the "
    "mount hangs, and restarting the kubelet does not help.",
)
MTU = FindingType(
    "health-mtu",
    "warning",
    "A node's pod network has a larger MTU than the link that has the node's address.",
    "Restore that link's MTU, or lower the MTU in the network plugin's configuration and recreate the node's pods.",
)
STATIC_POD = FindingType(
    "health-static-pod",
    "warning",
    "A static pod keeps crashing, on a node that has not just booted.",
    "Read its log, and correct its manifest on the node, usually in /etc/kubernetes/manifests. Deleting the pod "
    "through the API changes nothing.",
)
CLOCK = FindingType(
    "health-clock",
    "warning",
    "A node's clock is off, or its time service has no source.",
    "Fix chronyd or its sources, and let it slew. Stepping the clock disturbs etcd and Leases.",
)
RESERVATION = FindingType(
    "health-reservation",
    "warning",
    "On OpenShift, a node's system services use over 95% of the memory that is reserved for them.",
    "Set autoSizingReserved or systemReserved in a KubeletConfig. That reboots the pool, and leaves less for pods.",
)
VERSION_SKEW = FindingType(
    "health-version-skew",
    "warning",
    "Kubelets are newer than the API server, or further behind it than is supported.",
    "Update the nodes that are behind, or let their pool update. Never update a kubelet before the control plane.",
)
KERNEL_FAULT = FindingType(
    "health-kernel-fault",
    "error",
    "A node's kernel reports a hardware error or a filesystem that it has shut down. Hung tasks, I/O errors and "
    "lockups of the last hour are a warning.",
    "Cordon and drain the node, then repair it.",
)
FILE_DRIFT = FindingType(
    "health-file-drift",
    "error",
    "The Machine Config Operator has degraded a node, because a file that it manages was changed there. Beside "
    "drain-node-degraded, it is a note that holds the fix.",
    "`fix_health` restores the file and keeps a backup, with the consent `restore_file`. Stop whatever wrote it.",
)
UNSCHEDULABLE = FindingType(
    "health-pod-unschedulable",
    "warning",
    "The pods of a workload have found no node for over 5 minutes, or the target of a VM's migration for 2, and no "
    "node is on its way.",
    "The evidence says which of the pod's requirements rules out which nodes.",
)
REJECTED = FindingType(
    "health-pod-rejected",
    "warning",
    "A kubelet has refused the pods of a workload, and no replacement runs.",
    "Compare what the pod asks for with what its node has, as the kubelet's message does. Then delete the failed pods.",
)
NOT_STARTING = FindingType(
    "health-pod-not-starting",
    "warning",
    "Pods have had a node for over 5 minutes, but no sandbox, volume, image or container, for a reason on the node's "
    "side. Pods that share the reason get one finding.",
    "The finding quotes the newest Event, and says what it means.",
)
VOLUME_HELD = FindingType(
    "health-volume-held",
    "warning",
    "A pod cannot start, because its volume is still attached to another node.",
    "End the pod that uses the volume there. If that node is down, bring it back, or power it off and fence it.",
)
NOT_STOPPING = FindingType(
    "health-pod-not-stopping",
    "warning",
    "A pod is still Terminating 10 minutes after its grace period. On a node in service, one that only waits for a "
    "finalizer is a note.",
    "Look at the runtime, or at the finalizer's controller. nodecare force-deletes no pod.",
)
AGENT_FAILING = FindingType(
    "health-daemon-failing",
    "error",
    "A DaemonSet that gives nodes their network, storage, devices or VMs has a pod that fails, or has none, on a node "
    "that is Ready.",
    "Read the pod's log, or the DaemonSet's Events.",
)
CONTROLLER_FAILING = FindingType(
    "health-controller-failing",
    "warning",
    "A controller that manages nodes keeps crashing, such as an autoscaler, a cloud controller manager or a CSI "
    "controller. Or the scheduler does not look at pods. "
    "Or one of OpenShift's operators for nodes has been Degraded for 30 minutes with no visible cause.",
    "Read the log of its last run.",
)
VM_NOT_STARTING = FindingType(
    "health-vm-not-starting",
    "warning",
    "A VM has been unschedulable, or has failed to start on its node, for over 5 minutes.",
    "Read the Events and the log of its virt-launcher pod, and the log of virt-handler on its node.",
)
MIGRATION_FAILING = FindingType(
    "health-migration-failing",
    "warning",
    "A VM's last migration failed within the hour, its migrations keep failing, or one has not begun in 10 minutes.",
    "Look at the target pod, and at virt-handler on both nodes.",
)
MACHINE_FAILED = FindingType(
    "health-machine-failed",
    "error",
    "A Machine is Failed, which is final, or Karpenter cannot launch a NodeClaim.",
    "Fix the cause, then delete the Machine. Replace a control-plane Machine only by its own procedure.",
)
MACHINE_WITHOUT_NODE = FindingType(
    "health-machine-no-node",
    "error",
    "A Machine or NodeClaim has not become a Node in 20 minutes, or in an hour on bare metal.",
    "With no instance, check the quota and the provider spec. With one, look for its certificate request, and then "
    "read its console.",
)
MACHINE_DELETING = FindingType(
    "health-machine-deleting",
    "warning",
    "A Machine has been deleting for over 30 minutes, or for 2 hours where a lifecycle hook holds it. After 6 hours "
    "it is an error.",
    "Clear what blocks its drain, or ask the hook's owner. Removing the finalizer leaks the instance.",
)
SET_SHORT = FindingType(
    "health-set-short",
    "warning",
    "A MachineSet has fewer Machines than replicas, and makes no more.",
    "Read its conditions and Events, and the log of its controller.",
)
REMEDIATION_STOPPED = FindingType(
    "health-remediation-stopped",
    "warning",
    "A MachineHealthCheck has stopped replacing Machines, because too many are unhealthy. A paused one is a note.",
    "Find their common cause. Raising maxUnhealthy deletes them all.",
)
CONFIG_REJECTED = FindingType(
    "health-config-rejected",
    "error",
    "The Machine Config Operator has rejected a KubeletConfig or ContainerRuntimeConfig. From OpenShift 4.14, nothing "
    "is rendered for its pools meanwhile, though they still say Updated.",
    "Correct or delete it.",
)
CONFIG_FAILING = FindingType(
    "health-config-failing",
    "warning",
    "A pool, PerformanceProfile, TuneD Profile, MachineOSBuild or NodeNetworkConfigurationPolicy has had a failing "
    "condition for over 5 minutes.",
    "Correct the setting that the error is about, in the object that asks for it. The operator then tries again.",
)
QUOTED = FindingType(
    "health-known-message",
    "warning",
    "Pasted text, or an Event whose object the dump lacks, shows a known fault. It is only ever `likely`.",
    "Run the finding's command to confirm it, or diagnose the cluster itself.",
)

NODE_DOWN = (NOT_READY, KUBELET_FAILING, KUBELET_STOPPED, RUNTIME_DOWN, CERTIFICATE_EXPIRED)
