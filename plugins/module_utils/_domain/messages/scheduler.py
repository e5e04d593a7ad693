"""Why the scheduler finds no node. It lists a reason for each node, so the rarest reasons come first here."""

from __future__ import annotations

from .known import DESCRIBE_POD, Known, Topic

_NODES = "kubectl describe nodes"

CPU_MODEL = Known(
    "cpu-model",
    Topic.SCHEDULER,
    r"(?:lacks the label|affinity \().{0,200}(?:cpu-model|cpu-model-migration|cpu-feature)\.node\.kubevirt\.io/",
    "no other node has the CPU model or features that the VM needs",
    "Give the VM a CPU model that every node has, and restart it. A host-model VM can only move to a CPU as new as "
    "the one it started on.",
    "kubectl get nodes --show-labels",
)
UNBOUND_CLAIM = Known(
    "unbound-claim",
    Topic.SCHEDULER,
    r'unbound (?:immediate )?PersistentVolumeClaims|persistentvolumeclaim "\S{1,260}" (?:not found|is being deleted)'
    r"|didn't find available persistent volumes to bind|did not have enough free storage",
    "a PersistentVolumeClaim of it has no volume",
    "Read the claim's Events, and check its StorageClass and provisioner.",
    "kubectl -n NAMESPACE describe persistentvolumeclaims",
    passing=True,
)
NO_ROOM = Known(
    "no-room-on-nodes",
    Topic.SCHEDULER,
    r"Insufficient (?:cpu|memory|ephemeral-storage|pods)|Too many pods",
    "no matching node has enough free resources for its requests",
    "Lower its requests, free up resources, or add a node. The scheduler counts requests, not real use.",
    _NODES,
    passing=True,
)
SELECTOR = Known(
    "selector",
    Topic.SCHEDULER,
    r"didn't match (?:Pod's )?node (?:affinity|selector)",
    "no node has the labels that its selector or node affinity asks for",
    "Correct the selector, or label a node. For a VM's migration, the selector includes the CPU model.",
    DESCRIBE_POD,
    passing=True,
)
TAINT = Known(
    "taint",
    Topic.SCHEDULER,
    r"had (?:untolerated )?taints?\b",
    "the nodes have taints that it does not tolerate",
    "Add the toleration, or remove the taint's cause.",
    _NODES,
    passing=True,
)
ANTI_AFFINITY = Known(
    "pod-affinity",
    Topic.SCHEDULER,
    r"didn't (?:match|satisfy existing) pods? (?:anti-)?affinity|didn't match pod topology spread",
    "its pod affinity, anti-affinity or topology spread rules out the nodes that are left",
    "Add a node or zone, or make the rule a preference.",
    DESCRIBE_POD,
    passing=True,
)
CORDONED = Known(
    "cordoned",
    Topic.SCHEDULER,
    r"node\(s\) were unschedulable",
    "the nodes that suit it are cordoned",
    "Finish the work on those nodes, and uncordon them.",
    "kubectl get nodes",
    passing=True,
)
UNSCHEDULABLE = Known(
    "unschedulable",
    Topic.SCHEDULER,
    r"0/\d{1,6} nodes are available|no nodes available to schedule pods|ErrorUnschedulable",
    "the scheduler finds no node for it",
    "Compare its requests, selector and tolerations with the nodes.",
    DESCRIBE_POD,
    passing=True,
    vague=True,
)
ALL = (
    UNBOUND_CLAIM,
    Known(
        "no-kvm",
        Topic.SCHEDULER,
        r"Insufficient devices\.kubevirt\.io/kvm",
        "no node that suits it offers /dev/kvm",
        "Turn on virtualization in the firmware, or nested virtualization on the hypervisor, and check that "
        "virt-handler runs there.",
        "ssh NODE ls -l /dev/kvm",
        passing=True,
    ),
    Known(
        "hugepages-spelling",
        Topic.SCHEDULER,
        r"Insufficient hugepages-(?:\d{1,9}[kKMG]\b|1024Mi|2048Ki|1048576Ki)",
        "it spells a hugepage size as no node does, and sizes are compared as text",
        "Write the size as hugepages-1Gi or hugepages-2Mi.",
        DESCRIBE_POD,
    ),
    Known(
        "no-hugepages",
        Topic.SCHEDULER,
        r"Insufficient hugepages-",
        "no node that suits it has enough hugepages of that size unbooked",
        "Allocate the pages with pool_kernel_arguments or node_hugepages. The kubelet counts them only when it starts.",
        _NODES,
        passing=True,
    ),
    Known(
        "no-device",
        Topic.SCHEDULER,
        r"Insufficient [\w.-]{1,253}/[\w.-]",
        "no node that suits it has that device free",
        "If a node has the hardware and offers none, fix its driver and its device plugin's pod. Otherwise add a node.",
        _NODES,
        passing=True,
    ),
    Known(
        "volume-elsewhere",
        Topic.SCHEDULER,
        r"volume node affinity conflict|didn't match PersistentVolume's node affinity|had no available volume zone",
        "its volume is tied to a zone or node where it cannot run",
        "Bring back or add a node where the volume is. For new claims, use volumeBindingMode WaitForFirstConsumer.",
        "kubectl describe persistentvolumes",
        passing=True,
    ),
    Known(
        "volume-limit",
        Topic.SCHEDULER,
        r"exceed max volume count",
        "the nodes can attach no more volumes",
        "Add a node, or use an instance type that attaches more.",
        "kubectl get csinodes -o yaml",
        passing=True,
    ),
    Known(
        "host-port",
        Topic.SCHEDULER,
        r"didn't have free ports",
        "its host port is taken on every node that suits it",
        "Run no more such pods than there are nodes, or drop the hostPort.",
        DESCRIBE_POD,
        passing=True,
    ),
    CPU_MODEL,
    NO_ROOM,
    SELECTOR,
    ANTI_AFFINITY,
    TAINT,
    CORDONED,
    UNSCHEDULABLE,
)
