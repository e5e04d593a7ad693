"""What the hugepages checks can find."""

from __future__ import annotations

from ...._model.findings import FindingType

MISSING = FindingType(
    "hugepages-missing",
    "error",
    "A node has fewer hugepages than its rendered MachineConfig asks for or, where that is not known, its "
    "command line. Pods that request them cannot run there. Pages that are in use count as present.",
    "fix_hugepages allocates the pages at run time and restarts the kubelet, given allocate_memory and "
    "restart_kubelet. If the node also has hugepages-argument-drift, only that fix makes the pages last.",
)
ARGUMENT_DRIFT = FindingType(
    "hugepages-argument-drift",
    "warning",
    "The command line that a node booted with has a different effect on its kernel from that of its rendered "
    "MachineConfig. The Machine Config Operator checks at most that arguments are present, and never restores one. It "
    "is an error while pages are missing, and a note for pages that no config asks for. Without that operator, "
    "it means "
    "that the node's boot entry has lost the pages that it booted with.",
    "Given reboot, fix_hugepages repairs the boot entry and then drains, reboots and uncordons the "
    "node. Until then, pages allocated at run time are lost at each boot.",
)
ARGUMENT_IGNORED = FindingType(
    "hugepages-argument-ignored",
    "warning",
    "The kernel ignores a hugepage argument, or reads it differently from how it looks. Order matters, the first "
    "count for a size wins, and a rejected size takes the next count with it.",
    "Correct the argument where it is written: a later MachineConfig cannot override it. The hugepages option "
    "of pool_kernel_arguments writes a form that every kernel reads. Without the Machine Config Operator, "
    "fix_hugepages repairs a line that only an old kernel misreads, given reboot.",
)
STALE_RESOURCE = FindingType(
    "hugepages-stale-resource",
    "error",
    "A Node advertises hugepages of a size that its kernel has none of. Pods may be sent there that cannot "
    "start. Before Kubernetes 1.19, a second size also makes the API server reject the kubelet's reports.",
    "fix_hugepages removes the resource from the Node's status, which needs no consent. Where a running kubelet "
    "would put it back, it restarts the kubelet instead, given restart_kubelet.",
)
KUBELET_UNAWARE = FindingType(
    "hugepages-kubelet-unaware",
    "warning",
    "The kernel's page count differs from the Node's capacity, because the kubelet reads it only when it "
    "starts. It is an error where configured pages are hidden from the scheduler.",
    "Given restart_kubelet, fix_hugepages restarts the kubelet. Running containers are not affected.",
)
MIXED_SIZES = FindingType(
    "hugepages-mixed-sizes",
    "error",
    "A node really has pages of two sizes, and its Kubernetes is older than 1.19, which rejects such a Node's status.",
    "Set one size to 0 pages and restart the kubelet, or upgrade.",
)
UNEVEN = FindingType(
    "hugepages-uneven",
    "warning",
    "A node has all its pages, but a NUMA node has under two thirds of its share, or fewer than the "
    "configuration places there. Pods and virtual machines that are pinned to it fail or use remote memory.",
    "Given allocate_memory, fix_hugepages moves free pages. If it recurs after a boot, a NUMA node is short of memory.",
)
UNLIKE_POOL = FindingType(
    "hugepages-unlike-pool",
    "warning",
    "Most nodes of a pool have the same hugepages, this one has others, and no other finding explains that. It "
    "is only a note where the node has more than the others.",
    "Look for what sets the pages outside the MachineConfigs: a Tuned profile, a file in sysctl.d, or a storage "
    "or DPDK agent.",
)
REPAIR_UNFINISHED = FindingType(
    "hugepages-repair-unfinished",
    "warning",
    "fix_hugepages cordoned a node to reboot it, and that run failed or was killed. It is only a note while "
    "the run is still at work.",
    "Run fix_hugepages again. It finishes the repair if that is still needed, and lifts its own cordon.",
)
POOL_DRIFT = FindingType(
    "hugepages-pool-drift",
    "warning",
    "A MachineConfig does not hold what nodecare_pool_kernel_arguments describes, or has not reached all its nodes.",
    "Run the apply playbook with roll_pool. It reboots every node of the pools that select the config.",
    drift=True,
)
PROFILE_DRIFT = FindingType(
    "hugepages-profile-drift",
    "warning",
    "A PerformanceProfile does not hold what nodecare_performance_profiles describes, or has not reached all its "
    "nodes.",
    "Run the apply playbook with roll_pool. It reboots every node of the profile's pool once.",
    drift=True,
)
NODE_DRIFT = FindingType(
    "hugepages-node-drift",
    "warning",
    "A node without the Machine Config Operator has not booted with what nodecare_node_kernel_arguments describes, or "
    "will not at its next boot.",
    "Run the apply playbook with reboot. It drains, changes and reboots one node at a time.",
    drift=True,
)
PROFILE_NOT_APPLIED = FindingType(
    "hugepages-profile-not-applied",
    "warning",
    "The MachineConfigs of a PerformanceProfile do not have its pages or arguments, because it is paused, the operator "
    "cannot create them, or the pool's nodes compute different command lines.",
    "Remove the pause, correct the profile, or give nodes with other processors a pool of their own.",
)
STATE_STALE = FindingType(
    "hugepages-state-file-stale",
    "warning",
    "The state file of the kubelet's CPU or memory manager no longer matches the machine or the kubelet's settings, so "
    "the kubelet will exit at its next start. It is an error once the node is down.",
    "Drain the node. On OpenShift, reboot it. Elsewhere, stop the kubelet, remove the file, and start the kubelet.",
)
POD_INVALID = FindingType(
    "hugepages-pod-invalid",
    "error",
    "The API server or KubeVirt rejects a workload because of how it asks for hugepages, so it has no pod that runs.",
    "Correct the workload. The amount is in bytes and a whole number of pages, and the request equals the limit.",
)
POD_UNSCHEDULABLE = FindingType(
    "hugepages-pod-unschedulable",
    "error",
    "A pod or virtual machine has found no node for two minutes because of hugepages: their name, their number, the "
    "pods that hold them, or the memory that they take. It is only a note while a node is being added or updated "
    "for it.",
    "Follow the finding, which gives the numbers of each node and names the pods that hold the pages.",
)
POD_REJECTED = FindingType(
    "hugepages-pod-rejected",
    "error",
    "A kubelet rejects the pods of a workload because its pages are gone, or because they fit no NUMA node or "
    "whole core. "
    "The scheduler sees only totals, so it sends each new pod there too.",
    "Make the pod fit one NUMA node, free one, or place the pages there. With node access, the finding has the "
    "numbers.",
)
POD_CRASHING = FindingType(
    "hugepages-pod-crashing",
    "warning",
    "A container on a node with hugepages ends with a bus error or a failed mmap. It went over its own limit, "
    "which is 0 "
    "without a request, or something outside the pods took the pages.",
    "Raise its request and limit, turn hugepages off in the program, or find what holds the pages.",
)
USED_OUTSIDE = FindingType(
    "hugepages-used-outside-pods",
    "info",
    "More pages are in use on a node than its pods request. The scheduler does not see that, and can book them again.",
    "Leave those pages unbooked, or run their user as a pod.",
)
CANNOT_MIGRATE = FindingType(
    "hugepages-vm-cannot-migrate",
    "info",
    "No other node has the unbooked pages for a virtual machine of this node, so a drain or an update would wait "
    "for it.",
    "Keep as many pages free on another node as the largest virtual machine has.",
)
LEFT_STATE = FindingType(
    "hugepages-left-state",
    "warning",
    "The state that `nodecare_state_name` names has made a MachineConfig, or set part of one or of a profile, "
    "and no longer describes it.",
    "Run `apply` with the consents `prune` and `roll_pool`. It reboots the pool.",
    drift=True,
)
