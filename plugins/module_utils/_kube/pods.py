"""What several areas ask of a Pod."""

from __future__ import annotations

from collections.abc import Iterable

from .._model.data import Json, dig
from .._model.findings import Subject
from .objects import (
    annotations_of,
    condition,
    controller_of,
    is_finished,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)


def node_name_of(pod: Json) -> str:
    return str(dig(pod, "spec", "nodeName", default=""))


def is_active(pod: Json) -> bool:
    return not is_terminating(pod) and not is_finished(pod)


def why_unschedulable(pod: Json) -> str | None:
    scheduled = condition(pod, "PodScheduled")
    stuck = scheduled.get("reason") == "Unschedulable" and not node_name_of(pod)
    return str(scheduled.get("message") or "Unschedulable") if stuck else None


def runs_a_vm(pod: Json) -> bool:
    return labels_of(pod).get("kubevirt.io") == "virt-launcher"


def is_mirror(pod: Json) -> bool:
    """The API's copy of a static pod."""
    return "kubernetes.io/config.mirror" in annotations_of(pod)


def is_daemon(pod: Json) -> bool:
    return (controller_of(pod) or {}).get("kind") == "DaemonSet"


def workload_of(pod: Json) -> Subject:
    """Its controller, its Deployment in place of a ReplicaSet, or else the pod itself."""
    owner, namespace = controller_of(pod), namespace_of(pod)
    if owner is None:
        return Subject("Pod", name_of(pod), namespace)
    kind, name = str(owner.get("kind")), str(owner.get("name"))
    suffix = f"-{labels_of(pod).get('pod-template-hash')}"
    if kind == "ReplicaSet" and name.endswith(suffix):
        return Subject("Deployment", name.removesuffix(suffix), namespace)
    return Subject(kind, name, namespace)


def vm_of(pod: Json) -> Subject | None:
    workload = workload_of(pod)
    return (
        Subject("VirtualMachineInstance", workload.name, workload.namespace)
        if runs_a_vm(pod) and controller_of(pod)
        else None
    )


def is_a_migration_target(pod: Json) -> bool:
    """A VM keeps that label on its new pod after the migration."""
    return "kubevirt.io/migrationJobUID" in labels_of(pod)


def by_workload(pods: Iterable[Json]) -> dict[Subject, list[Json]]:
    groups: dict[Subject, list[Json]] = {}
    for pod in pods:
        groups.setdefault(workload_of(pod), []).append(pod)
    return groups
