"""What makes the autoscaler hold back, by its own status and by its machines and nodes."""

from __future__ import annotations

from ...._domain.machines import error_of
from ...._domain.observation import Cluster
from ...._kube.objects import name_of, parse_time
from ...._kube.quantities import parse_duration
from ...._model.data import Json, dig
from ...._model.text import duration
from ..checks.inputs import STATUS, spec_of
from .groups import Group
from .status import Condition, Status

_STALE_SECONDS = 300
_STALE_SECONDS_IN_A_DUMP = 7200  # A dump's time is that of its end.
_PROVISION_SECONDS = 900
_NEW_NODE_SECONDS = 900  # So long, a node that is not Ready counts as starting.


def is_fresh(cluster: Cluster, status: Status) -> bool:
    limit = _STALE_SECONDS if cluster.live else _STALE_SECONDS_IN_A_DUMP
    return status.updated is not None and cluster.now - status.updated <= limit


def fresh_status(cluster: Cluster) -> Status | None:
    status = cluster.optional(STATUS)
    return status if status and not status.starting and is_fresh(cluster, status) else None


def unready_nodes(cluster: Cluster) -> list[str]:
    """The nodes that are not Ready, if they are enough to stop the autoscaler."""
    names = [node.name for node in cluster.nodes if node.down and age_of(cluster, node.raw) > _NEW_NODE_SECONDS]
    return names if len(names) > 3 and len(names) > 0.45 * len(cluster.nodes) else []


def signs_of_failure(cluster: Cluster, group: Group) -> list[str]:
    patience = provision_seconds(cluster)
    signs = []
    for machine in group.live_machines:
        if dig(machine, "status", "phase") == "Failed":
            signs.append(f"Machine {name_of(machine)} has failed: {error_of(machine) or 'no reason is given.'}")
        elif (
            machine.get("status")
            and not dig(machine, "status", "nodeRef")
            and dig(machine, "status", "phase") != "Running"
        ):
            waited = age_of(cluster, machine)
            signs += [f"Machine {name_of(machine)} has no node after {duration(waited)}."] if waited > patience else []
    status = fresh_status(cluster)
    own = status.groups.get(group.key, Condition()) if status else Condition()
    signs = signs[:5]
    if own.scale_up == "Backoff":
        signs.append(f"The autoscaler's status has it in Backoff{f': {own.error}' if own.error else '.'}")
    if own.health == "Unhealthy" and status and status.cluster.health != "Unhealthy":
        signs.append("The autoscaler's status calls it Unhealthy.")
    return signs


def provision_seconds(cluster: Cluster) -> float:
    return parse_duration(spec_of(cluster).get("maxNodeProvisionTime")) or _PROVISION_SECONDS


def age_of(cluster: Cluster, obj: Json) -> float:
    return cluster.now - (parse_time(dig(obj, "metadata", "creationTimestamp")) or 0)


def last_change(group: Group) -> float:
    entries = dig(group.raw, "metadata", "managedFields", default=[])
    times = [entry.get("time") for entry in entries if entry.get("subresource") != "status"]
    return max(filter(None, map(parse_time, [*times, dig(group.raw, "metadata", "creationTimestamp")])), default=0)
