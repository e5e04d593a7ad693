"""The operators that hold or move their own pods, and the controllers that are known to replace a pod."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Callable

from ..._kube.objects import controller_of, labels_of, name_of, namespace_of
from ..._model.data import Json, dig

Controller = tuple[str, str]  # Its API group and kind.


@dataclass(frozen=True, eq=False)
class Operator:
    name: str
    advice: str  # For a drain that waits for its budget.
    keeps: Callable[[Json], bool]  # Whether this is a budget that it opens when its own work allows.
    opens_on_a_cordon: bool  # The budget is closed on a healthy cluster too.
    replaces_for: Sequence[Controller] = ()
    # By label, the values that mark a pod which it runs on each node, and brings back with the node.
    node_helpers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # By label, the values that mark the members of one store, where each has a workload of its own.
    stores: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def owns(self, pod: Json) -> bool:
        return _controller(pod) in self.replaces_for


def _selected(budget: Json) -> Mapping[str, str]:
    return dict(dig(budget, "spec", "selector", "matchLabels", default={}))


def _guards_a_vm(budget: Json) -> bool:
    owners = dig(budget, "metadata", "ownerReferences", default=())
    return name_of(budget).startswith("kubevirt-") or any(one.get("kind") == "VirtualMachineInstance" for one in owners)


def _allows_no_kafka_pod(budget: Json) -> bool:
    """For its own pod sets, Strimzi writes a maxUnavailable of 0 as a minAvailable of all."""
    spec, pods = budget.get("spec") or {}, dig(budget, "status", "expectedPods")
    is_shut = spec.get("maxUnavailable") == 0 or (pods and spec.get("minAvailable") == pods)
    return bool(is_shut) and "strimzi.io/cluster" in _selected(budget)


KUBEVIRT = Operator(
    "KubeVirt",
    "Leave that budget: it keeps the VM running until it has migrated. See: kubectl get vmim -A",
    _guards_a_vm,
    opens_on_a_cordon=True,
    replaces_for=[("kubevirt.io", "VirtualMachineInstance")],
)
ROOK = Operator(
    "Rook",
    "Leave that budget: Rook opens it when Ceph's data is safe again. See Ceph's status.",
    lambda budget: name_of(budget).startswith("rook-ceph-osd"),
    opens_on_a_cordon=False,
    node_helpers={"app": ("rook-ceph-crashcollector", "rook-ceph-exporter")},
    stores={"app": ("rook-ceph-osd", "rook-ceph-mon", "rook-ceph-mgr", "rook-ceph-mds")},
)
CLOUD_NATIVE_PG = Operator(
    "CloudNativePG",
    "Leave that budget: CloudNativePG moves the primary to a replica, if it has one.",
    lambda budget: "cnpg.io/cluster" in _selected(budget) and "primary" in _selected(budget).values(),
    opens_on_a_cordon=True,
    replaces_for=[("postgresql.cnpg.io", "Cluster")],
)
LONGHORN = Operator(
    "Longhorn",
    "Leave that budget: Longhorn opens it when no volume needs this node. See its replicas.",
    lambda budget: any(key.startswith("longhorn.io/") for key in _selected(budget)),
    opens_on_a_cordon=True,
    node_helpers={"longhorn.io/component": ("instance-manager",)},
    replaces_for=[("longhorn.io", "ShareManager")],
)
STRIMZI = Operator(
    "Strimzi",
    "Leave that budget: Strimzi rolls the pod when its Drain Cleaner asks. See the Cluster Operator's log.",
    _allows_no_kafka_pod,
    opens_on_a_cordon=True,
    replaces_for=[("core.strimzi.io", "StrimziPodSet")],
)
OPERATORS = (KUBEVIRT, ROOK, CLOUD_NATIVE_PG, LONGHORN, STRIMZI)

_REPLACING = {
    *(("apps", "ReplicaSet"), ("apps", "StatefulSet"), ("batch", "Job"), ("", "ReplicationController")),
    ("operators.coreos.com", "CatalogSource"),
    *(controller for operator in OPERATORS for controller in operator.replaces_for),
}
_STORES = [mark for operator in OPERATORS for mark in operator.stores.items()]
_NODE_HELPERS = [mark for operator in OPERATORS for mark in operator.node_helpers.items()]
_OF_ONE_RUN = (("tekton.dev", "TaskRun"), ("build.openshift.io", "Build"), ("argoproj.io", "Workflow"))
_CONTROL_PLANE_HELPERS = ("guard", "installer", "pruner")


def _controller(pod: Json) -> Controller:
    owner = controller_of(pod) or {}
    kind = str(owner.get("kind"))
    if "apiVersion" not in owner:  # kubectl's text names only the kind.
        return next((known for known in _REPLACING if known[1] == kind), ("", kind))
    return str(owner["apiVersion"]).rpartition("/")[0], kind


def has_a_known_controller(pod: Json) -> bool:
    return _controller(pod) in _REPLACING


def is_a_single_run(pod: Json) -> bool:
    """A step of a pipeline or a build, which fails when its pod goes."""
    return _controller(pod) in _OF_ONE_RUN and dig(pod, "spec", "restartPolicy") == "Never"


def serves_only_its_node(pod: Json) -> bool:
    labels, is_openshifts = labels_of(pod), namespace_of(pod).startswith("openshift-")
    if labels.get("app") in _CONTROL_PLANE_HELPERS and is_openshifts and not controller_of(pod):
        return True
    return any(labels.get(key) in values for key, values in _NODE_HELPERS)


def store_of(pod: Json) -> str | None:
    labels = labels_of(pod)
    return next((labels[key] for key, values in _STORES if labels.get(key) in values), None)
