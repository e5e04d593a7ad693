"""Why idle nodes stay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Callable

from ...._domain.observation import Cluster, Input, Observer, check
from ...._domain.scheduling.demands import Demands
from ...._domain.scheduling.no_node import why_no_node
from ...._domain.scheduling.occupancy import Occupancy
from ...._domain.scheduling.trial import Trial
from ...._domain.scheduling.volumes import CSI_NODE
from ...._kube.kinds import CLAIM, NAMESPACE, VOLUME
from ...._kube.nodes import Node
from ...._kube.objects import annotations_of, controller_of, full_name, is_finished, labels_of, namespace_of
from ...._kube.pods import node_name_of
from ...._kube.quantities import requested
from ...._kube.selectors import selects
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import counted, listed
from ..model.capacity import resources_of
from ..model.groups import scales_down
from ..model.kinds import SETTINGS_SUBJECT
from ..model.limits import limits_of
from ..model.log import Sign
from ..model.settings import faults
from .findings import SCALE_DOWN_BLOCKED
from .inputs import BUDGETS, GROUPS, LOG, OWN_GROUPS, SETTINGS, WORKLOAD, logged, spec_of

_PREFIX = "cluster-autoscaler.kubernetes.io/"
_DEFAULT_THRESHOLD = 0.5
_MOST_NODES = 10
_REPLICATING_KINDS = ("ReplicaSet", "ReplicationController", "Job", "StatefulSet")


def _places(observer: Observer) -> Callable[[], Occupancy]:
    """Worked out only if some node is idle."""
    return cache(lambda: Occupancy(observer.nodes, observer[WORKLOAD], Demands(observer.source), observer.now))


PLACES = Input(_places, needs=[WORKLOAD, CLAIM, VOLUME, CSI_NODE, NAMESPACE])


@check(SCALE_DOWN_BLOCKED, needs=[PLACES, WORKLOAD, BUDGETS, OWN_GROUPS, SETTINGS, GROUPS, LOG])
def scale_down_blocked(cluster: Cluster) -> Iterator[Finding | Skipped]:
    groups = [
        group
        for group in cluster[OWN_GROUPS]
        if not group.why_hidden and group.bounds and (group.replicas or 0) > group.bounds.least
    ]
    if (
        not groups
        or any(faults(spec_of(cluster)))
        or (all(one.machine_api for one in groups) and not cluster[SETTINGS])
    ):
        return
    if not scales_down(cluster.optional(SETTINGS)):
        yield SCALE_DOWN_BLOCKED.about(
            SETTINGS_SUBJECT,
            "No node is ever removed: scale-down is off.",
            evidence=[
                "spec.scaleDown.enabled is false.",
                f"Above their minimum: {listed(one.name for one in groups)}.",
            ],
            remedy=Remedy("Nothing, if that is intended. Otherwise set scale_down.enabled with cluster_autoscaler."),
        )
        return
    by_node: dict[str, list[Json]] = {}
    for pod in cluster[WORKLOAD]:
        if not is_finished(pod):
            by_node.setdefault(node_name_of(pod), []).append(pod)
    if cluster.optional(BUDGETS) is None:
        yield Skipped("The disruption budgets cannot be read, so nodes that they hold were not looked for.")
    budgets: dict[str, list[Json]] = {}
    for budget in cluster.optional(BUDGETS) or ():
        budgets.setdefault(namespace_of(budget), []).append(budget)
    limits = limits_of(cluster)
    for group in groups:
        floors = [
            f"One node fewer would be below the minimum of {limit.least:g} for {limit.field}."
            for limit in limits
            if limit.per_machine.get(group) and limit.used - limit.per_machine[group] < limit.least
        ]
        held = {node.name: _holds(cluster, node, by_node.get(node.name, []), budgets) for node in group.nodes}
        names = [name for name, why in held.items() if why]
        if floors or names:
            yield SCALE_DOWN_BLOCKED.about(
                group.subject,
                f"{group.title} will not shrink{'' if floors else ' by its ' + counted(len(names), 'underused node')}.",
                evidence=[
                    *floors,
                    *(f"{name} stays, as {listed(held[name], 3)}." for name in names[:_MOST_NODES]),
                    *(
                        line
                        for name in names[:_MOST_NODES]
                        for line in logged(cluster, name, Sign.KEPT, Sign.SHRINK_FAILED)
                    ),
                ],
                remedy=Remedy("Nothing, if that is intended. Otherwise remove what holds the nodes."),
            )


def _holds(cluster: Cluster, node: Node, pods: Sequence[Json], budgets: dict[str, list[Json]]) -> list[str]:
    """What keeps a node that is idle enough to go."""
    spec = spec_of(cluster)
    movable = [pod for pod in pods if not _goes_with_its_node(pod)]
    counted_pods = movable if spec.get("ignoreDaemonsetsUtilization") else pods
    threshold, room = (
        float(dig(spec, "scaleDown", "utilizationThreshold", default=_DEFAULT_THRESHOLD)),
        resources_of(node, "allocatable"),
    )
    for name in ("cpu", "memory"):
        if float(sum(requested(pod, name) for pod in counted_pods)) >= threshold * float(room.get(name, 0)):
            return []
    if node.annotations.get(f"{_PREFIX}scale-down-disabled") == "true":
        return [f"it has the annotation {_PREFIX}scale-down-disabled"]
    minds_storage = spec.get("skipNodesWithLocalStorage", True)
    reasons = ((pod, _why_unmovable(pod, budgets.get(namespace_of(pod), []), minds_storage)) for pod in movable)
    held = [f"pod {full_name(pod)} {why}" for pod, why in reasons if why]
    return held or list(_without_another_place(cluster[PLACES](), node))


def _without_another_place(occupancy: Occupancy, node: Node) -> Iterator[str]:
    leaving = [one for one in occupancy.residents[node.name] if not _goes_with_its_node(one.pod)]
    trial = Trial(occupancy, [node.name], leaving)
    for one in leaving:
        if not (one.demand.unmodelled or one.demand.affinity or any(trial.filters(one.demand).nodes())):
            yield f"pod {full_name(one.pod)} fits on no other node ({why_no_node(trial, one.demand)})"


def _goes_with_its_node(pod: Json) -> bool:
    declared = annotations_of(pod).get(f"{_PREFIX}daemonset-pod") == "true"
    return declared or (controller_of(pod) or {}).get("kind") in ("DaemonSet", "Node")


def _why_unmovable(pod: Json, budgets: Sequence[Json], minds_storage: bool) -> str | None:
    annotations = annotations_of(pod)
    covering = [budget for budget in budgets if selects(dig(budget, "spec", "selector"), labels_of(pod))]
    if spent := [budget for budget in covering if not dig(budget, "status", "disruptionsAllowed")]:
        if annotations.get(f"{_PREFIX}safe-to-evict") == "true":
            return (
                f"has {_PREFIX}safe-to-evict set to true under the closed budget {full_name(spent[0])}, so the "
                "autoscaler cordons the node, fails to evict the pod and uncordons it, again and again"
            )
        return f"is under the budget {full_name(spent[0])}, which allows no disruption"
    if safe := annotations.get(f"{_PREFIX}safe-to-evict"):
        return f"has {_PREFIX}safe-to-evict set to false" if safe == "false" else None
    if (controller := controller_of(pod)) is None:
        return "has no controller"
    if controller.get("kind") not in _REPLICATING_KINDS:
        return f"belongs to a {controller.get('kind')}, whose pods move only with {_PREFIX}safe-to-evict set to true"
    if namespace_of(pod) == "kube-system" and not covering:
        return "is in kube-system and has no disruption budget"
    exempt = annotations.get(f"{_PREFIX}safe-to-evict-local-volumes", "").split(",")
    volumes = dig(pod, "spec", "volumes", default=[])
    local = [one["name"] for one in volumes if _is_on_the_disk(one) and one["name"] not in exempt]
    return f"has the local volume {local[0]}" if local and minds_storage else None


def _is_on_the_disk(volume: Json) -> bool:
    return "hostPath" in volume or ("emptyDir" in volume and dig(volume, "emptyDir", "medium") != "Memory")
