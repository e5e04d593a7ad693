"""Why some pods of a workload or a budget do not serve now: a node is out, or they are being replaced."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._kube.objects import condition, labels_of, parse_time
from ..._kube.pods import node_name_of, why_unschedulable, workload_of
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..._model.text import listed
from ..pending.misfits import would_take
from ..pools.phase import Phase, is_degraded, phase_of
from ..survey import Survey

STARTING_SECONDS = 300
_REVISIONS = ("pod-template-hash", "controller-revision-hash")


@dataclass(frozen=True)
class Absence:
    reason: str  # A clause that can follow "as".
    cure: str
    node: Subject | None = None  # The node that must come back.
    passing: bool = False


def explain_absence(survey: Survey, members: Sequence[Json]) -> Absence | None:
    """None where the pods that do not serve have a fault of their own."""
    absent = [pod for pod in members if not survey.serves(pod)]
    if not absent:
        return None
    homes = [list(_nodes_that_it_lacks(survey, pod)) for pod in absent]
    if all(homes):
        return absence_of_nodes(list(dict.fromkeys(node for nodes in homes for node in nodes)))
    if _are_starting(survey, members, absent):
        return Absence("new pods are starting", "Forecast again when the new pods are Ready.", passing=True)
    return None


def absence_of_nodes(nodes: Sequence[Node]) -> Absence:
    lasting = [node for node in nodes if not is_in_its_update(node)]
    if not lasting:
        names = listed((node.name for node in nodes), 3)
        return Absence(f"the update of {names} is under way", "Forecast again when it has ended.", passing=True)
    states = listed((f"{node.name} is {'not Ready' if node.down else 'cordoned'}" for node in lasting), 3)
    return Absence(states, f"Bring {listed((node.name for node in lasting), 3)} back first.", lasting[0].subject)


def is_in_its_update(node: Node) -> bool:
    return phase_of(node).updating and not is_degraded(node)


def _nodes_that_it_lacks(survey: Survey, pod: Json) -> Iterator[Node]:
    if own := survey.nodes.get(node_name_of(pod)):
        if own.down or (own.cordoned and is_in_its_update(own) and phase_of(own) is not Phase.DRAINING):
            yield own
        return
    yield from (node for node in survey.nodes_out if would_take(node, pod, survey.occupancy))


def _are_starting(survey: Survey, members: Sequence[Json], absent: Sequence[Json]) -> bool:
    """A rollout is under way, or the pods have only just been created."""
    for pod in absent:
        age = survey.now - (parse_time(dig(pod, "metadata", "creationTimestamp")) or 0)
        # With one pod to a node, a new pod has no place until an old one has stopped.
        awaits_a_place = not node_name_of(pod) and any(_is_stopping(survey, old) for old in _old_pods(survey, pod))
        if not awaits_a_place and (age >= STARTING_SECONDS or why_unschedulable(pod)):
            return False
    workloads = {workload_of(pod) for pod in members}
    old = [pod for workload in workloads for pod in survey.terminating.get(workload, ())]
    versions = {(workload_of(pod), *map(labels_of(pod).get, _REVISIONS)) for pod in (*members, *old)}
    is_rolling = len(versions) > len(workloads) or any(_says_that_it_rolls(survey, one) for one in workloads)
    return is_rolling or all(dig(pod, "status", "phase") == "Pending" for pod in absent)


def _old_pods(survey: Survey, pod: Json) -> Sequence[Json]:
    return survey.terminating.get(workload_of(pod), ())


def _is_stopping(survey: Survey, pod: Json) -> bool:
    due = parse_time(dig(pod, "metadata", "deletionTimestamp")) or 0
    return survey.now - due < STARTING_SECONDS


def _says_that_it_rolls(survey: Survey, workload: Subject) -> bool:
    deployment = survey.workloads.get(workload) if workload.kind == "Deployment" else None
    was_changed = dig(deployment, "metadata", "generation", default=0) > 1
    return bool(was_changed and condition(deployment or {}, "Progressing").get("reason") == "ReplicaSetUpdated")
