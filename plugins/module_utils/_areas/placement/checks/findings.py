"""What the placement checks can find."""

from __future__ import annotations

from ...._model.findings import FindingType

NOT_PROPAGATED = FindingType(
    "placement-not-propagated",
    "warning",
    "A Deployment or DaemonSet lacks the placement that the HyperConverged CR or the Subscription asks for. No status "
    "shows that. The finding names the first link at which the placement is lost.",
    "For a known defect, upgrade to the release that the finding names. Otherwise look at the operator behind the "
    "broken link. A patch to the workload is reverted, so none is made.",
)
NO_NODE = FindingType(
    "placement-no-node-matches",
    "error",
    "No node satisfies a placement, or a placement together with a component's own terms. New pods stay Pending, "
    "while the old ones keep running and hide it.",
    "Label nodes with `node_labels`, or change the placement with `hco_placement`. Tainted nodes need a toleration in "
    "the placement itself: a VM's toleration does not reach the pod that imports its disk.",
)
OPERATOR_PENDING = FindingType(
    "placement-operator-pending",
    "error",
    "The Subscription's placement leaves an operator with no node. Its selector replaces the operator's own, but the "
    "operator's required node affinity stays, and virt-operator's asks for the control plane.",
    "Give `affinity.nodeAffinity` too, with `operator_placement`. An empty one clears the operator's own.",
)
MISPLACED = FindingType(
    "placement-pod-misplaced",
    "warning",
    "A pod's template is right, but its node no longer satisfies it, as the node's labels have changed. Kubernetes "
    "never moves such a pod.",
    "With `evict` consent, `fix_placement` evicts the pods one at a time, within their disruption budgets.",
)
ROLLOUT = FindingType(
    "placement-rollout-incomplete",
    "warning",
    "A workload has its placement, but its pods do not yet. It is a note during the rollout, and a warning "
    "once it has stalled, or a new pod cannot be scheduled or does not become Ready.",
    "Free up resources on the chosen nodes, or look at why the new pods do not become Ready.",
)
ORPHANED_VMS = FindingType(
    "placement-vms-orphaned",
    "error",
    "VMs run on a node that has no virt-handler, or whose virt-handler is not Ready. They keep running, but can be "
    "neither migrated nor stopped cleanly.",
    "Bring virt-handler back, by labelling the node or widening the workloads placement, and then migrate the VMs. If "
    "its pod is there, read its log.",
)
JSONPATCH = FindingType(
    "placement-jsonpatch",
    "info",
    "A jsonpatch annotation on the HyperConverged CR gives some components a different placement from the CR's. "
    "They are judged against the patched one.",
    "Nothing, if that is intended. The annotation is unsupported, and marks the CR as TaintedConfiguration.",
)
UNCLASSIFIED = FindingType(
    "placement-unclassified",
    "info",
    "The namespace has workloads of which it is not known what they should follow, so they were not judged.",
    "Classify them under `components` in `nodecare_placement`.",
)
PLACEMENT_DRIFT = FindingType(
    "placement-drift",
    "warning",
    "The placement of the HyperConverged CR or of the Subscription is not as `nodecare_placement` says.",
    "Run `apply` with `evict` consent.",
    drift=True,
)
LABEL_DRIFT = FindingType(
    "placement-label-drift",
    "warning",
    "A node of `nodecare_placement.infra_nodes` lacks the infra labels, or does not exist.",
    "Run `apply` with `evict` consent. Where a label moves the node to another MachineConfigPool, which reboots it, "
    "add `roll_pool`.",
    drift=True,
)
LEFT_STATE = FindingType(
    "placement-left-state",
    "warning",
    "The state that `nodecare_state_name` names has set a placement or a node's label, and no longer describes it.",
    "Run `apply` with the consents `prune` and `evict`, and `roll_pool` if a node changes its pool.",
    drift=True,
)
