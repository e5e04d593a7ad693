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
from .phase import annotation, is_degraded, phase_of

GROUP = "machineconfiguration.openshift.io"
MACHINE_CONFIG_POOL = Kind("MachineConfigPool", "machineconfigpools", GROUP)


@dataclass(frozen=True, eq=False)
class Pool:
    raw: Json
    nodes: Sequence[Node]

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

    def stalled_by(self, out: Sequence[Node], waiting: Sequence[Node]) -> list[Node]:
        """Those of the nodes that are out for no update that keep the operator from taking a waiting node next."""
        absent = set(out)
        if len(out) >= self.max_unavailable:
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
    """Why a node counts against its pool's maxUnavailable."""
    if not node.ready:
        return "not Ready"
    for trouble in ("DiskPressure", "NetworkUnavailable"):
        if condition(node.raw, trouble).get("status", "False") not in ("False", False):
            return f"reporting {trouble}"
    if node.cordoned:
        return "cordoned"
    if phase_of(node).updating:
        return "failing its update" if is_degraded(node) else "updating"
    return None


def pool_for(labels: Mapping[str, str], pools: Iterable[Json]) -> str | None:
    """The pool that a node with these labels belongs to: the control plane's, else a custom one, else worker."""
    if labels.get("kubernetes.io/os") == "windows":
        return None
    # Unlike elsewhere in Kubernetes, an empty selector matches no node.
    selectors = {name_of(pool): dig(pool, "spec", "nodeSelector", default={}) for pool in pools}
    matching = [name for name, selector in selectors.items() if any(selector.values()) and selects(selector, labels)]
    control_plane = [name for name in ("master", "arbiter") if name in matching]
    custom = [name for name in matching if name not in ("master", "arbiter", "worker")]
    if len(custom) > 1:
        return None
    return next(iter(control_plane + custom + matching), None)


def pools_of(pools: Sequence[Json], nodes: Iterable[Node]) -> dict[str, Pool]:
    members: dict[str | None, list[Node]] = {}
    for node in nodes:
        members.setdefault(pool_for(node.labels, pools), []).append(node)
    return {name_of(pool): Pool(pool, members.get(name_of(pool), [])) for pool in pools}


POOLS = Input(lambda observer: pools_of(observer.source.list(MACHINE_CONFIG_POOL), observer.nodes))
