"""What the cluster autoscaler says when it does not scale. A group named `id` holds a node group or a node."""

from __future__ import annotations

from .known import DESCRIBE_POD, Known, Topic

_ID = r"(?P<id>[-\w./]{1,400})"
_SETS = "oc -n openshift-machine-api get machinesets,machineautoscalers"
_STATUS = "kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml"

SIZE_NOT_FOUND = Known(
    "size-not-found",
    Topic.AUTOSCALER,
    rf"Error while checking node group size {_ID}: group size not found",
    "the set has no spec.replicas, or is at zero with nodes left",
    "Set the MachineSet's spec.replicas to its number of Machines, which fix_autoscaling does.",
    _SETS,
)
NIL_REPLICAS = Known(
    "nil-replicas",
    Topic.AUTOSCALER,
    rf'Machine(?:Set|Deployment) "{_ID}" has nil spec\.replicas|unable to find replicas',
    "a set has no spec.replicas",
    SIZE_NOT_FOUND.advice,
    _SETS,
)
BAD_BOUNDS = Known(
    "bad-bounds",
    Topic.AUTOSCALER,
    r"error validating min/max annotations",
    "some set has malformed min-size or max-size annotations, which turns every group off",
    "Make both annotations whole numbers, with the minimum no greater than the maximum.",
    _SETS,
)
NO_ROOM = Known(
    "no-room",
    Topic.AUTOSCALER,
    rf"nodegroup {_ID} has no scaling capacity",
    "the set's bounds do not let it scale",
    "Raise its maximum above its minimum.",
    _SETS,
    vague=True,
)
AT_MAX = Known(
    "at-maximum",
    Topic.AUTOSCALER,
    rf"Skipping node group {_ID} - max size reached|size increase too large|max node group size reached",
    "the set is at or above its maximum",
    "Raise the group's maximum.",
    _STATUS,
)
BELOW_MIN = Known(
    "below-minimum",
    Topic.AUTOSCALER,
    r"size decrease too large",
    "a set is so far below its minimum that a scale-up was rejected",
    "Scale the set to its minimum by hand.",
    _SETS,
)
LIMIT = Known(
    "cluster-limit",
    Topic.AUTOSCALER,
    r"; maximal limit exceeded for|Max total nodes in cluster reached|max node total count already reached"
    r"|Capping size to max cluster total size|max cluster [\w, ./-]{1,80} limit reached",
    "a limit of the ClusterAutoscaler is reached",
    "Raise the limit on nodes, cores, memory or GPUs. Nodes that are not autoscaled count too.",
    _STATUS,
)
FAILING = Known(
    "group-failing",
    Topic.AUTOSCALER,
    rf"(?:Node group (?=\S+ is not ready for scaleup)|Scale-up timed out for node group "
    rf"|Disabling scale-up for node group ){_ID}|in backoff after failed scale-up|Scale-up failed for group"
    r"|[Ff]ailed to increase node group size",
    "the set's machines fail to become nodes",
    "The autoscaler has backed off. Its status or the cloud's activity log says why: usually quota, capacity, or "
    "machines that do not join.",
    _STATUS,
)
UNREADY = Known(
    "cluster-unready",
    Topic.AUTOSCALER,
    r"Cluster is not ready for autoscaling",
    "too many nodes are not Ready",
    "Fix or remove those nodes.",
    "kubectl get nodes",
)
NO_TEMPLATE = Known(
    "no-template",
    Topic.AUTOSCALER,
    rf"(?:No node info for:|Unable to build proper template node for) {_ID}",
    "the autoscaler cannot tell what a node of the set would be like",
    "Give the group its capacity annotations or tags, or keep one node in it.",
    _STATUS,
)
NO_ACCESS = Known(
    "no-cloud-access",
    Topic.AUTOSCALER,
    r"Failed to (?:create \w{1,20} Manager|regenerate ASG cache|refresh cloud provider config)",
    "the autoscaler cannot read its node groups from the cloud",
    "Check its cloud credentials, their permissions, and its connection to the cloud's API.",
    _STATUS,
)
NO_OPTIONS = Known(
    "no-options",
    Topic.AUTOSCALER,
    r"No expansion options|pod didn't trigger scale-up",
    "no group can take the Pending pods",
    "Compare the pod's requests, selector and tolerations with each group. A group at zero is known only by its "
    "annotations or tags.",
    DESCRIBE_POD,
    vague=True,
)
NO_RIGHTS = Known(
    "autoscaler-forbidden",
    Topic.AUTOSCALER,
    r'is forbidden: User "system:serviceaccount:[\w-]{1,63}:[\w-]{0,200}cluster-autoscaler',
    "the autoscaler may not read something that it needs",
    "Give its ClusterRole what the message names. The role must be that of the autoscaler's own version.",
    _STATUS,
)
SHRINK_FAILED = Known(
    "scale-down-failed",
    Topic.AUTOSCALER,
    r"Failed to scale down: |Scale-down: couldn't delete (?:empty )?node|Problem with empty node deletion",
    "the autoscaler fails to remove a node",
    "Fix what the error names: a pod that does not leave, or the autoscaler's access to the cloud.",
    _STATUS,
)
KEPT = Known(
    "node-kept",
    Topic.AUTOSCALER,
    rf"[Nn]ode {_ID} cannot be removed: ",
    "a pod keeps the node from being removed",
    "If the pod may be moved, annotate it cluster-autoscaler.kubernetes.io/safe-to-evict=true, or give it a budget.",
    "kubectl get pods -A -o wide --field-selector spec.nodeName=NODE",
    vague=True,
)
ALL = (
    SIZE_NOT_FOUND,
    NIL_REPLICAS,
    BAD_BOUNDS,
    NO_ROOM,
    FAILING,
    AT_MAX,
    BELOW_MIN,
    LIMIT,
    UNREADY,
    NO_TEMPLATE,
    NO_ACCESS,
    NO_RIGHTS,
    SHRINK_FAILED,
    NO_OPTIONS,
    KEPT,
)
