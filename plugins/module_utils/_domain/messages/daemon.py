"""Why the Machine Config Operator degrades a node or a pool, and what holds a drain up."""

from __future__ import annotations

from .known import Known, Topic

_POOLS = "oc describe machineconfigpools"
_DAEMON = "oc -n openshift-machine-config-operator get pods --field-selector spec.nodeName=NODE"
_OSTREE = "ssh NODE rpm-ostree status"
_BUDGETS = "kubectl get poddisruptionbudgets -A"

FILE_DRIFT = Known(
    "file-drift",
    Topic.DAEMON,
    r'(?:content mismatch for file|mode mismatch for file|could not stat file):? "?(?P<path>/[^\s";:]{1,400})',
    "a file that the Machine Config Operator manages was changed on the node",
    "Restore the file from the node's rendered config, which fix_health does, and stop whatever wrote it. The force "
    "file would do so too, but reboots the node.",
    _POOLS,
)
BUDGET = Known(
    "budget",
    Topic.DRAIN,
    r"would violate the pod's disruption budget",
    "a PodDisruptionBudget allows no eviction, so a drain cannot end",
    "Fix the budget's unhealthy pods, or add a replica. A minAvailable that equals the replicas, as any percentage of "
    "one replica does, never allows one. Change the budget only if no operator keeps it.",
    _BUDGETS,
)
_GUARD = Known(
    "control-plane-guard",
    Topic.DRAIN,
    r"(?:etcd(?:-quorum)?|kube-apiserver|kube-controller-manager|kube-scheduler)-guard-.{0,400}would violate the pod's",
    "another member of the control plane is out, so its guard holds this drain back",
    "Wait until that member is back, or repair it. Leave the budget: it keeps a second member from going down.",
    "oc get pods -A -l app=guard -o wide",
)
ALL = (
    FILE_DRIFT,
    Known(
        "kernel-arguments",
        Topic.DAEMON,
        r"missing expected kernel arguments",
        "the node's boot entry lacks kernel arguments of its rendered config",
        "Restore them with node_kernel_arguments. Forcing the operator's update does not.",
        _OSTREE,
    ),
    Known(
        "wrong-os-image",
        Topic.DAEMON,
        r"expected target osImageURL",
        "the node booted a different OS image from the one its config names",
        "Read rpm-ostree status, and the previous boot's log of ostree-finalize-staged, for why the new image was not "
        "kept. A full /boot is common.",
        _OSTREE,
    ),
    Known(
        "os-update",
        Topic.DAEMON,
        r"failed to update OS|error pulling extensions image|error running rpm-ostree|failed to run pivot",
        "the node could not pull or apply its OS image",
        "Check the registry, the pull secret, the proxy and the node's disk, and any packages layered by hand. The "
        "daemon tries again by itself.",
        _OSTREE,
    ),
    Known(
        "unreconcilable",
        Topic.DAEMON,
        r"can't reconcile config|(?:is|are) not reconcilable|refusing to modify FIPS",
        "a MachineConfig asks for a change that cannot be made to a running node",
        "Revert or delete the MachineConfig that makes that change. Disks, filesystems, users and FIPS are set only "
        "when a node is installed.",
        "oc get machineconfigs --sort-by=.metadata.creationTimestamp",
    ),
    Known(
        "rendered-missing",
        Topic.DAEMON,
        r'"rendered-[\w.-]{1,200}" not found|bootstrap generated MC',
        "the node's rendered config does not exist: it was deleted, or the installer rendered another than the cluster",
        "Create that MachineConfig again from /etc/machine-config-daemon/currentconfig on the node. After an install, "
        "look for a manifest or proxy setting that changed midway. Editing the Node's annotations can strand it.",
        "oc get machineconfigs",
    ),
    Known(
        "reboot-failed",
        Topic.DAEMON,
        r"reboot command failed",
        "systemd refused to reboot the node",
        "Read the node's journal for the unit or inhibitor that stopped the reboot.",
        "ssh NODE sudo journalctl -n 200 --no-pager",
    ),
    Known(
        "unit-failed",
        Topic.DAEMON,
        r"error (?:enabling|disabling) units?: |could not apply update: (?:reloading|restarting) ",
        "the daemon could not enable or restart a systemd unit",
        "Correct the unit, or the MachineConfig that names it.",
        _DAEMON,
    ),
    Known(
        "render-failed",
        Topic.DAEMON,
        r"Failed to render configuration for pool|parsing Ignition config failed|no MachineConfigs found matching",
        "the pool's MachineConfigs cannot be merged",
        "Correct or delete the MachineConfig that the message names. Check its Ignition version and the pool's "
        "machineConfigSelector.",
        _POOLS,
    ),
    Known(
        "config-rejected",
        Topic.DAEMON,
        r"KubeletConfiguration: \w{1,40} is not allowed to be set|could not find any MachineConfigPool set for"
        r"|(?:KubeletConfig|ContainerRuntimeConfig) has not completed|max number of supported (?:kubelet con|ctrcfg)",
        "the Machine Config Operator has rejected a KubeletConfig or ContainerRuntimeConfig",
        "Correct or delete it. From 4.14, nothing is rendered for its pools until then.",
        "oc describe kubeletconfigs,containerruntimeconfigs",
    ),
    Known(
        "two-pools",
        Topic.DAEMON,
        r"belongs to \d{1,3} custom roles",
        "a node is in two custom pools, so it is never updated",
        "Remove one of its role labels.",
        "oc get node NODE --show-labels",
    ),
    Known(
        "boot-lines-differ",
        Topic.DAEMON,
        r"agree on bootcmdline",
        "the nodes of one pool compute different kernel arguments, so the Node Tuning Operator writes none",
        "Give each kind of hardware a pool and a profile of its own.",
        "oc -n openshift-cluster-node-tuning-operator get profiles.tuned.openshift.io",
    ),
    Known(
        "on-disk-state",
        Topic.DAEMON,
        r"unexpected on-disk state|state validation: ",
        "the node differs from its rendered config",
        "Undo the change that the reason names. The log of the node's machine-config-daemon has the details.",
        _DAEMON,
        vague=True,
    ),
    Known(
        "degraded",
        Topic.DAEMON,
        r"Marking (?:Degraded|Unreconcilable) due to|nodes are reporting degraded status on sync|pool degraded: true",
        "the Machine Config Daemon has degraded a node",
        "The Node's reason annotation and the log of its machine-config-daemon say why.",
        _POOLS,
        vague=True,
    ),
    Known(
        "several-budgets",
        Topic.DRAIN,
        r"has more than one PodDisruptionBudget",
        "a pod is under two PodDisruptionBudgets, and the API server evicts no such pod",
        "Narrow the budgets' selectors.",
        _BUDGETS,
    ),
    _GUARD,
    BUDGET,
    Known(
        "eviction-denied",
        Topic.DRAIN,
        r"error when evicting pod.{0,400}(?:admission webhook|ValidatingAdmissionPolicy) (?!.{0,200}triggered evac)"
        r"|error when evicting pod.{0,400}failed calling webhook",
        "an admission webhook or policy denies an eviction, or cannot be reached",
        "Fix that webhook, or exempt the drain from it.",
        "kubectl drain NODE --dry-run=server --ignore-daemonsets",
    ),
    Known(
        "karpenter-blocked",
        Topic.DRAIN,
        r'[Pp]db \S{1,520} prevents pod evictions|[Pp]od \S{0,520} ?has "?karpenter\.sh/do-not-(?:disrupt|evict)',
        "a PodDisruptionBudget or a do-not-disrupt annotation keeps Karpenter from removing the node",
        "Loosen the budget or remove the annotation that the message names.",
        _BUDGETS,
        passing=True,
    ),
    Known(
        "drain-refused",
        Topic.DRAIN,
        r"cannot delete (?:Pods with local storage|Pods (?:that )?(?:declare no|not managed)|DaemonSet-managed Pods)",
        "kubectl drain refuses pods whose data or existence would be lost",
        "Move those pods yourself, or give the flag that the message names if they may be lost.",
        "kubectl drain NODE --dry-run=server",
    ),
    Known(
        "pod-does-not-stop",
        Topic.DRAIN,
        r'error when waiting for pod "\S{1,260}".{0,100} terminat',
        "an evicted pod stays Terminating",
        "Look at the pod's finalizers, and at whether its node is Ready.",
        "kubectl get pods -A -o wide --field-selector spec.nodeName=NODE",
    ),
    Known(
        "drain-failed",
        Topic.DRAIN,
        r"failed to drain node|could not drain machine|Drain has been failing|Drain failed|error when evicting pod"
        r"|\bMC[CD]DrainError\b|Failed to drain node",
        "a drain does not end",
        "Find the pod that will not leave, and check that the node is still cordoned.",
        "kubectl get pods -A -o wide --field-selector spec.nodeName=NODE",
        vague=True,
    ),
)
