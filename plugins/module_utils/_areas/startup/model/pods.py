"""What Pod objects show of their start."""

from __future__ import annotations

from collections.abc import Iterable

from ...._kube.objects import annotations_of, condition, holds, is_finished, is_terminating, parse_time, uid_of
from ...._model.data import Json, dig

_SANDBOX = "PodReadyToStartContainers"
_NOT_BEGUN = ("ContainerCreating", "PodInitializing")


def claim_references(pods: Iterable[Json]) -> int:
    """Each pod's use of a claim counts, since the kubelet caches none."""
    return sum(
        "persistentVolumeClaim" in volume or "ephemeral" in volume
        for pod in pods
        if not is_finished(pod)
        for volume in dig(pod, "spec", "volumes", default=())
    )


def claims_of(pod: Json | None) -> dict[str, str]:
    """The claim's name by the volume's."""
    volumes = dig(pod, "spec", "volumes", default=())
    names = {volume.get("name"): dig(volume, "persistentVolumeClaim", "claimName") for volume in volumes}
    return {volume: claim for volume, claim in names.items() if claim}


def uids_of(pod: Json) -> set[str]:
    """On its node, a static pod goes by the hash that its mirror carries."""
    annotations = annotations_of(pod)
    return {uid_of(pod), *(annotations.get(f"kubernetes.io/config.{key}", "") for key in ("hash", "mirror"))}


def is_pending(pod: Json) -> bool:
    return dig(pod, "status", "phase") == "Pending" and not is_terminating(pod)


def scheduled_at(pod: Json) -> float | None:
    scheduled = condition(pod, "PodScheduled").get("lastTransitionTime")
    return parse_time(scheduled or dig(pod, "status", "startTime") or dig(pod, "metadata", "creationTimestamp"))


def waiting_states(pod: Json) -> list[Json]:
    statuses = [
        *dig(pod, "status", "initContainerStatuses", default=()),
        *dig(pod, "status", "containerStatuses", default=()),
    ]
    return [dig(status, "state", "waiting", default={}) for status in statuses]


def is_being_created(pod: Json) -> bool:
    """Its volumes or its sandbox are not there yet. Before 1.29, a pod that pulls its image looks the same."""
    if condition(pod, _SANDBOX):
        return not holds(pod, _SANDBOX)
    states = waiting_states(pod)
    return bool(states) and all(state.get("reason") in _NOT_BEGUN for state in states)


def is_unacknowledged(pod: Json) -> bool:
    """The scheduler bound it, and its kubelet has not said a word about it."""
    return holds(pod, "PodScheduled") and not dig(pod, "status", "startTime") and not waiting_states(pod)


def sandbox_delay(pod: Json) -> tuple[float, float] | None:
    """The seconds until its first sandbox stood, and when that was."""
    if not holds(pod, _SANDBOX) or any(
        status.get("restartCount") for status in dig(pod, "status", "containerStatuses", default=())
    ):
        return None
    start, end = scheduled_at(pod), parse_time(condition(pod, _SANDBOX).get("lastTransitionTime"))
    return (end - start, end) if start and end else None
