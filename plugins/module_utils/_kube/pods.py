"""What several areas ask of a Pod."""

from __future__ import annotations

from collections.abc import Iterable

from .._model.data import Json, dig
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


def workload_key(pod: Json) -> tuple[str, str]:
    """Its namespace, and a name that the pods of all of a Deployment's revisions share."""
    name = str((controller_of(pod) or {}).get("name") or name_of(pod))
    return namespace_of(pod), name.removesuffix(f"-{labels_of(pod).get('pod-template-hash')}")


def by_workload(pods: Iterable[Json]) -> dict[tuple[str, str], list[Json]]:
    groups: dict[tuple[str, str], list[Json]] = {}
    for pod in pods:
        groups.setdefault(workload_key(pod), []).append(pod)
    return groups
