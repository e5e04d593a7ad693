"""What sick nodes share that no healthy node of their pool has, and what changed just before the fault."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...._domain.ages import MINUTE, created, latest
from ...._domain.observation import PODS_BY_NODE, Cluster
from ...._domain.outages import SETTLING
from ...._domain.pod_states import serves_its_node
from ...._domain.pools.ages import written_at
from ...._domain.pools.phase import annotation
from ...._domain.troubles import node_events_of
from ...._kube.nodes import Node
from ...._kube.objects import event_time, format_time, labels_of, parse_time
from ...._kube.pods import workload_of
from ...._model.data import Json, dig
from ...._model.text import listed
from ..model.facts import HEALTH_FACT

_INFO = {
    "kernel": "kernelVersion",
    "OS image": "osImage",
    "runtime": "containerRuntimeVersion",
    "kubelet": "kubeletVersion",
    "architecture": "architecture",
}
# Any one node differs from some others in these.
_PLACES = {"instance type": "node.kubernetes.io/instance-type", "zone": "topology.kubernetes.io/zone"}
_JUST_BEFORE = 15 * MINUTE
_ORDINARY_TAINTS = ("node.kubernetes.io/",)


@dataclass(frozen=True)
class Difference:
    trait: str
    sick: str
    healthy: str


def differences(sick: Sequence[Node], healthy: Sequence[Node], cluster: Cluster) -> list[Difference]:
    of_sick, of_healthy = ([_traits(node, cluster) for node in nodes] for nodes in (sick, healthy))
    found = []
    for trait, value in of_sick[0].items():
        theirs = [traits[trait] for traits in of_healthy if trait in traits]
        is_shared = all(traits.get(trait, value) == value for traits in of_sick)
        if not theirs or not is_shared or value in theirs or (trait in _PLACES and len(sick) < 2):
            continue
        if isinstance(value, list):
            extra = [word for word in value if not any(word in other for other in theirs)]
            lacking = [word for word in theirs[0] if word not in value and all(word in other for other in theirs)]
            if extra or lacking:
                found.append(Difference(trait, _with(extra, lacking), _with(lacking, extra)))
        elif len(set(theirs)) <= max(1, len(theirs) // 2):  # What each node has its own of is no trait of the healthy.
            found.append(Difference(trait, str(value), listed(sorted(set(map(str, theirs))), 3)))
    return found


def _with(present: Sequence[str], absent: Sequence[str]) -> str:
    return listed(present, 4) or f"no {listed(absent, 4)}"


def _traits(node: Node, cluster: Cluster) -> Json:
    fact = cluster.fact(node, HEALTH_FACT) or {}
    pods = (cluster.optional(PODS_BY_NODE) or {}).get(node.name, ())
    traits = {
        **{name: node.info(key) for name, key in _INFO.items()},
        "rendered config": annotation(node, "currentConfig"),
        **{name: node.labels.get(label) for name, label in _PLACES.items()},
        **{f"revision of {workload_of(pod).name}": _revision(pod) for pod in pods if serves_its_node(pod)},
        "labels": sorted(key for key, value in node.labels.items() if value == "true"),
        "MTU of its pods": dig(fact, "network", "pod_link", "mtu"),
        **(fact.get("traits") or {}),
    }
    return {name: value for name, value in traits.items() if value or name == "labels"}


def _revision(pod: Json) -> str | None:
    return labels_of(pod).get("controller-revision-hash")


def changes_before(node: Node, began: float, cluster: Cluster) -> list[str]:
    """Clauses, the nearest to the fault first."""
    fact = cluster.fact(node, HEALTH_FACT) or {}
    changes: list[tuple[float | None, str]] = [(one["time"], one["what"]) for one in fact.get("changes") or ()]
    boots = [event_time(event) for event in node_events_of(cluster).about(node.raw, "Rebooted")]
    changes.append((fact.get("booted") or latest(*boots), "it booted"))
    changes.append((written_at(node, "desiredConfig"), f"it was given {annotation(node, 'desiredConfig')}"))
    for taint in node.taints:
        if not str(taint.get("key")).startswith(_ORDINARY_TAINTS):
            changes.append((parse_time(taint.get("timeAdded")), f"it got the taint {taint.get('key')}"))
    joined = created(node.raw) or 0
    for pod in (cluster.optional(PODS_BY_NODE) or {}).get(node.name, ()):
        if serves_its_node(pod) and (created(pod) or 0) > joined + SETTLING:
            changes.append((created(pod), f"{workload_of(pod).name} got a new pod there"))
    # A node's condition changes up to a minute after the fault has begun.
    near = [(time, what) for time, what in changes if time and began - _JUST_BEFORE <= time <= began + MINUTE]
    return [f"{what} at {format_time(time)}" for time, what in sorted(near, reverse=True)[:3]]
