"""What the autoscaling checks can find."""

from __future__ import annotations

from ...._model.findings import FindingType

NO_CLUSTER_AUTOSCALER = FindingType(
    "autoscaling-no-cluster-autoscaler",
    "error",
    "There are MachineAutoscalers, but no ClusterAutoscaler named `default`. No autoscaler runs, so nothing scales.",
    "With `scale` consent, `fix_autoscaling` creates it with scale-down off and no limits. To choose its settings, "
    "use `cluster_autoscaler` or `nodecare_cluster_autoscaler`.",
)
SETTINGS_IGNORED = FindingType(
    "autoscaling-cluster-autoscaler-ignored",
    "error",
    "A ClusterAutoscaler is not named `default`, or has a value that the operator rejects. The operator's webhook "
    "accepts anything while it is down, and its controller then skips the object.",
    "Correct the value with `cluster_autoscaler`, or create the object again under the name `default`.",
)
NOT_RUNNING = FindingType(
    "autoscaling-not-running",
    "error",
    "The autoscaler's Deployment is missing, scaled to zero, or has no available pod. The operator does not undo a "
    "scale to zero.",
    "Find out whether someone stopped it on purpose before scaling it up. Otherwise read its pod's events, or the "
    "operator's log.",
)
STATUS_STALE = FindingType(
    "autoscaling-status-stale",
    "warning",
    "The autoscaler's pod is available, but the status ConfigMap that it rewrites on every loop is old or missing.",
    "Read the autoscaler's log: it may be stuck, or waiting for its leader lease.",
)
PRIORITIES_MISSING = FindingType(
    "autoscaling-priorities-missing",
    "warning",
    "The Priority expander is on, but the ConfigMap with its priorities is missing. Scaling continues without them.",
    "Create `cluster-autoscaler-priority-expander` with the key `priorities`, or take Priority out of `expanders`.",
)
WRONG_NAMESPACE = FindingType(
    "autoscaling-wrong-namespace",
    "error",
    "A MachineAutoscaler is outside `openshift-machine-api`, the only namespace that the operator watches.",
    "Create it again in that namespace, with `machine_autoscaler`, and delete this one.",
)
REFERENCE_INVALID = FindingType(
    "autoscaling-target-reference-invalid",
    "error",
    "A MachineAutoscaler's `scaleTargetRef` lacks its `apiVersion`, or has one or a kind that the operator does not "
    "scale. The schema accepts that.",
    "Where only the `apiVersion` is missing and the MachineSet is free, `fix_autoscaling` adds it with `scale` "
    "consent. Otherwise name the MachineSet with `machine_autoscaler`.",
)
TARGET_MISSING = FindingType(
    "autoscaling-target-missing",
    "error",
    "A MachineAutoscaler names a MachineSet that does not exist. Its `lastTargetRef` stays, so it looks healthy.",
    "Point it at the right set with `machine_autoscaler`, or remove it. No target is ever guessed.",
)
BOUNDS_INVALID = FindingType(
    "autoscaling-bounds-invalid",
    "error",
    "A MachineAutoscaler was stored with a maximum below its minimum, and the operator skips it.",
    "Choose the bounds, and set them with `machine_autoscaler`.",
)
DUPLICATE = FindingType(
    "autoscaling-duplicate-autoscaler",
    "warning",
    "Several MachineAutoscalers name one MachineSet. The first to annotate it wins, and the others do nothing.",
    "Remove all but one with `machine_autoscaler`, which then checks that the set is still annotated: removing a "
    "loser can strip the winner's bounds.",
)
STALE_OWNER = FindingType(
    "autoscaling-stale-owner",
    "error",
    "A MachineSet's owner annotation names a MachineAutoscaler that is gone or scales something else, as after a "
    "restore or a copy. The right one is locked out, and the copied bounds keep working.",
    "With `scale` consent, `fix_autoscaling` removes the annotation if exactly one MachineAutoscaler is waiting.",
)
NOT_ANNOTATED = FindingType(
    "autoscaling-annotations-mismatch",
    "error",
    "A MachineSet's bounds annotations are missing or unlike its MachineAutoscaler's. The autoscaler reads only the "
    "annotations.",
    "See whether the operator runs, or whether a GitOps tool rewrites the annotations. Edit the MachineAutoscaler, "
    "never the annotations.",
)
BOUNDS_MALFORMED = FindingType(
    "autoscaling-bounds-malformed",
    "error",
    "A set's min-size or max-size annotation is not a whole number, is negative, or has the maximum below the minimum. "
    "One such set makes the autoscaler drop every group, and its log does not name the set.",
    "Set the bounds through a MachineAutoscaler, or remove both annotations.",
)
REPLICAS_UNSET = FindingType(
    "autoscaling-replicas-unset",
    "error",
    "A MachineSet has no `spec.replicas`. The autoscaler does not see it, and logs only `group size not found`. The "
    "Machine API does not replace its machines either.",
    "With `scale` consent, `fix_autoscaling` sets it to the number of machines that the set has, if its status "
    "does not contradict its Machines. That adds and removes none.",
)
STUCK_AT_ZERO = FindingType(
    "autoscaling-zero-without-capacity",
    "error",
    "An autoscaled set has no machine and no usable capacity annotations, so the autoscaler silently drops it.",
    "Give the machine type's CPUs and memory with `machine_set`, or scale the set to 1. Capacity is never guessed.",
)
CAPACITY_MISSING = FindingType(
    "autoscaling-capacity-missing",
    "warning",
    "A set may shrink to zero but has no usable capacity annotations. Once at zero, it will never grow again.",
    "With `scale` consent, `fix_autoscaling` copies the capacity from the set's nodes, if they are alike.",
)
CAPACITY_CONFLICT = FindingType(
    "autoscaling-capacity-conflict",
    "warning",
    "A set's two forms of a capacity annotation disagree. From OpenShift 4.19 the upstream form wins, and the operator "
    "does not update it when the machine type changes.",
    "Give the real capacity with `machine_set`, which writes both forms.",
)
NO_ROOM = FindingType(
    "autoscaling-no-room",
    "info",
    "A set's minimum equals its maximum, so it cannot scale. Through OpenShift 4.16 the autoscaler ignores it.",
    "Widen the bounds, unless the size is meant to be fixed.",
)
BELOW_MINIMUM = FindingType(
    "autoscaling-below-minimum",
    "warning",
    "A set has fewer replicas than its minimum. The autoscaler does not raise it, and rejects any scale-up that would "
    "end below the minimum, so pods can stay Pending.",
    "With `scale` consent, `fix_autoscaling` raises it to the minimum. That creates machines.",
)
AT_MAXIMUM = FindingType(
    "autoscaling-at-maximum",
    "info",
    "A set is at its maximum and cannot grow. Above the maximum it is a warning, as the autoscaler may not be able to "
    "shrink it either.",
    "Raise the maximum if more machines are wanted. No set is ever shrunk automatically.",
)
REPLICAS_IN_GIT = FindingType(
    "autoscaling-replicas-owned",
    "warning",
    "Argo CD, Flux, Hive or a Cluster API topology declares the replicas of an autoscaled set, and puts them back "
    "after every scaling. It is a note where the Argo CD Application, which may ignore the field, cannot be read.",
    "Change it at the source. With Argo CD, ignore differences in `/spec/replicas`. Do not just delete the field from "
    "a MachineSet's manifest: the API server may then store 1.",
)
PAUSED = FindingType(
    "autoscaling-group-paused",
    "warning",
    "An autoscaled set is paused, or Cluster API has taken it over, so the autoscaler leaves it out.",
    "Unpause it when its owner is done. From OpenShift 4.23, put the bounds on its Cluster API copy; before that, hand "
    "it back to the Machine API. The modules refuse to write to it.",
)
GPU_UNLABELLED = FindingType(
    "autoscaling-gpu-label-missing",
    "warning",
    "A set with GPUs does not give its nodes the label `cluster-api/accelerator`, or gives one that no GPU limit "
    "names. The autoscaler may then add nodes without end while drivers load, and the limit does not count them.",
    "Add the label under `spec.template.spec.metadata.labels`, with the `type` of the GPU limit as its value.",
)
LIMIT_REACHED = FindingType(
    "autoscaling-limit-reached",
    "warning",
    "One more node would cross the ClusterAutoscaler's limit on nodes, cores, memory or GPUs. The limits count every "
    "node, the control plane included.",
    "Raise the limit with `cluster_autoscaler` if the cost is acceptable.",
)
LIMIT_BELOW_MAXIMA = FindingType(
    "autoscaling-limit-below-maxima",
    "info",
    "A limit of the ClusterAutoscaler will be reached before every set is at its maximum.",
    "Nothing, if the limit is meant as a shared budget.",
)
CLUSTER_UNREADY = FindingType(
    "autoscaling-cluster-unready",
    "error",
    "More than 3 nodes, and more than 45% of all, are not Ready. The autoscaler then stops altogether.",
    "Fix or remove those nodes.",
)
GROUP_FAILING = FindingType(
    "autoscaling-group-failing",
    "error",
    "A set's machines have failed or never became nodes, or the autoscaler has backed off from the set.",
    "Act on the Machine's error, which is often a quota or an instance type, then delete the failed Machines.",
)
GROUP_INVISIBLE = FindingType(
    "autoscaling-group-invisible",
    "warning",
    "A set looks right, yet the autoscaler's fresh status does not list it.",
    "Set `log_verbosity` to 4, and read which groups the autoscaler discovers.",
)
LOG_ERROR = FindingType(
    "autoscaling-log-error",
    "warning",
    "The autoscaler's log shows a fault that no object confirms. It is a note where the objects were read and are in "
    "order, as the cause has then most likely passed.",
    "Diagnose the live cluster, or a dump that holds the MachineSets.",
)
PODS_PENDING = FindingType(
    "autoscaling-pods-pending",
    "warning",
    "Pods are unschedulable, and no group can take them. The evidence has each group's reason. It is a note where "
    "another finding is the cause, or where more nodes would not help.",
    "Change the pod's requests, selector or tolerations, or add a group that suits it.",
)
SCALE_DOWN_BLOCKED = FindingType(
    "autoscaling-scale-down-blocked",
    "info",
    "Nodes will not be removed: scale-down is off, a resource minimum is reached, or an annotation, a pod or a "
    "disruption budget holds an underused node.",
    "Nothing, if that is intended. Otherwise remove what the evidence names.",
)
SETTINGS_DRIFT = FindingType(
    "autoscaling-cluster-autoscaler-drift",
    "warning",
    "The ClusterAutoscaler is not as `nodecare_cluster_autoscaler` says.",
    "Run `apply` with `scale` consent.",
    drift=True,
)
BOUNDS_DRIFT = FindingType(
    "autoscaling-machine-autoscaler-drift",
    "warning",
    "A MachineSet's autoscaler is not as `nodecare_machine_autoscalers` says.",
    "Run `apply` with `scale` consent.",
    drift=True,
)
DESIRED_UNMATCHED = FindingType(
    "autoscaling-desired-unmatched",
    "warning",
    "An entry of `nodecare_machine_autoscalers` matches no MachineSet of this cluster.",
    "Correct its name or selector. Names differ from cluster to cluster, so a selector is easier to reuse.",
    drift=True,
)
LEFT_STATE = FindingType(
    "autoscaling-left-state",
    "warning",
    "The state that `nodecare_state_name` names has made an autoscaler, or set part of one, "
    "and no longer describes it.",
    "Run `apply` with the consents `prune` and `scale`.",
    drift=True,
)
