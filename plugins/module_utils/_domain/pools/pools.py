"""MachineConfigPools, and which one each node belongs to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..._kube.kinds import Kind
from ..._kube.nodes import Node
from ..._kube.objects import condition, holds, name_of
from ..._kube.selectors import selects
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..observation import Input
from .phase import Phase, annotation, has_failed_update, is_degraded, phase_of

GROUP = "machineconfiguration.openshift.io"
MACHINE_CONFIG_POOL = Kind("MachineConfigPool", "machineconfigpools", GROUP)
NODE_POOL_LABEL = "hypershift.openshift.io/nodePool"  # In a hosted cluster, which has no pools of its own.
_QUORUM_PARTNER = {"master": "arbiter", "arbiter": "master"}


@dataclass(frozen=True, eq=False)
class Pool:
    raw: Json
    nodes: Sequence[Node]
    partners: Sequence[Node] = ()  # The other pool's etcd members: while one is out, no node of this pool may go.

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def subject(self) -> Subject:
        return Subject(MACHINE_CONFIG_POOL.kind, self.name)

    @property
    def paused(self) -> bool:
        return bool(dig(self.raw, "spec", "paused"))

    @property
    def target(self) -> str:
        """The rendered config that its nodes are to reach."""
        names = (dig(self.raw, part, "configuration", "name") for part in ("spec", "status"))
        return str(next(filter(None, names), ""))

    @property
    def outdated(self) -> list[Node]:
        nodes = self.nodes if self.target else ()
        return [node for node in nodes if annotation(node, "currentConfig") not in ("", self.target)]

    @property
    def updating(self) -> bool:
        """A rollout is under way. A paused pool's is not, once its last node is done."""
        return any(phase_of(node).updating for node in self.nodes) or (not self.paused and bool(self.outdated))

    @property
    def max_unavailable(self) -> int:
        limit = dig(self.raw, "spec", "maxUnavailable", default=1)
        return 1 if self.name == "arbiter" else share_of(limit, len(self.nodes))

    @property
    def unavailable(self) -> list[Node]:
        return [node for node in self.nodes if why_unavailable(node)]

    @property
    def held_by(self) -> list[Node]:
        """Its nodes and their partners that are out of service."""
        return [node for node in (*self.nodes, *self.partners) if why_unavailable(node)]

    @property
    def stranded(self) -> list[Node]:
        """Those that failed after their drain, on a config that the pool has left. Being cordoned, none is picked."""
        failed = (node for node in self.nodes if has_failed_update(node) and phase_of(node) is Phase.DRAINED)
        return [node for node in failed if node.cordoned and self.target and not self.is_aimed(node)]

    def is_aimed(self, node: Node) -> bool:
        return annotation(node, "desiredConfig") == self.target

    def has_arrived(self, node: Node) -> bool:
        on_target = self.is_aimed(node) and annotation(node, "currentConfig") == self.target
        return on_target and annotation(node, "state") == "Done"

    def can_pick(self, waiting: Sequence[Node]) -> bool:
        """Whether the operator would take one of these now. It retries a node that failed before its drain."""
        retried = {node for node in waiting if has_failed_update(node) and not _why_unfit(node)}
        out = [node for node in self.unavailable if node not in retried]
        room = len(out) < self.max_unavailable and not any(map(why_unavailable, self.partners))
        return room and not self.paused and any(not _why_unfit(node) for node in waiting)

    def stalled_by(self, out: Sequence[Node], waiting: Sequence[Node]) -> list[Node]:
        """Those of the nodes that are out for no update that keep the operator from taking a waiting node next."""
        absent = set(out)
        if len(out) >= self.max_unavailable or not absent.isdisjoint(self.partners):
            pickable_if_back = any(node in absent or not why_unavailable(node) for node in waiting)
            return list(out) if pickable_if_back else []
        return list(waiting) if absent.issuperset(waiting) else []

    def degraded_reason(self) -> str | None:
        for cause in ("RenderDegraded", "NodeDegraded", "Degraded"):
            if holds(self.raw, cause):
                found = condition(self.raw, cause)
                return f"{cause}: {found.get('message') or found.get('reason') or 'no reason is given'}"
        return None


def share_of(limit: object, total: int) -> int:
    """A number or a percentage of nodes, as the operator counts: rounded down, and at least one."""
    text = str(limit).strip()
    if not text.removesuffix("%").isdecimal():
        return 1
    return max(1, total * int(text[:-1]) // 100 if text.endswith("%") else int(text))


def why_unavailable(node: Node) -> str | None:
    """Why a node counts against its pool's maxUnavailable: it does unless it is both fit and Done."""
    if unfit := _why_unfit(node):
        return unfit
    if phase_of(node).updating:
        return "failing its update" if is_degraded(node) else "updating"
    return "degraded" if is_degraded(node) else None


def _why_unfit(node: Node) -> str | None:
    if not node.ready:
        return "not Ready"
    for trouble in ("DiskPressure", "NetworkUnavailable"):
        if condition(node.raw, trouble).get("status", "False") not in ("False", False):
            return f"reporting {trouble}"
    return "cordoned" if node.cordoned else None


def pools_selecting(labels: Mapping[str, str], pools: Iterable[Json]) -> list[str]:
    if labels.get("kubernetes.io/os") == "windows":
        return []
    # Unlike elsewhere in Kubernetes, an empty selector matches no node.
    selectors = {name_of(pool): dig(pool, "spec", "nodeSelector", default={}) for pool in pools}
    return [name for name, selector in selectors.items() if any(selector.values()) and selects(selector, labels)]


def custom_among(names: Iterable[str]) -> list[str]:
    """To the operator, the arbiter's pool is a custom one too."""
    return [name for name in names if name not in ("master", "worker")]


def pool_for(labels: Mapping[str, str], pools: Iterable[Json]) -> str | None:
    """The pool that a node with these labels belongs to: master, else a custom one, else worker."""
    matching = pools_selecting(labels, pools)
    custom = custom_among(matching)
    if len(custom) > 1:
        return None
    return "master" if "master" in matching else next(iter(custom + matching), None)


def pools_of(pools: Sequence[Json], nodes: Iterable[Node]) -> dict[str, Pool]:
    members: dict[str | None, list[Node]] = {}
    for node in nodes:
        members.setdefault(pool_for(node.labels, pools), []).append(node)
    partners = {name: members.get(other, []) for name, other in _QUORUM_PARTNER.items()}
    return {
        name_of(pool): Pool(pool, members.get(name_of(pool), []), partners.get(name_of(pool), ())) for pool in pools
    }


POOLS = Input(
    lambda observer: pools_of(observer.source.list(MACHINE_CONFIG_POOL), observer.nodes), needs=[MACHINE_CONFIG_POOL]
)
