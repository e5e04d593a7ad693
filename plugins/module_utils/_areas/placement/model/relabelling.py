"""What new labels would do to a node's pool and to its virt-handler."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...._domain.pools.pools import pool_for
from ...._domain.scheduling.constraints import label_obstacles
from ...._kube.nodes import Node
from ...._model.data import Json
from ...._model.errors import Objection
from .installation import Installation
from .kinds import WORKLOADS
from .objections import handled_nodes, relabelled

Labels = Mapping[str, "str | None"]  # None removes the label.


@dataclass(frozen=True)
class Relabelling:
    node: Node
    patch: Labels
    old_pool: str | None
    new_pool: str | None

    @property
    def changes_pool(self) -> bool:
        return self.old_pool != self.new_pool

    @property
    def result(self) -> Node:
        return relabelled([self.node], {self.node.name: self.patch})[0]

    def objections(self) -> Iterator[Objection]:
        if self.old_pool and not self.new_pool:
            yield Objection(
                "no-pool",
                f"{self.node.name} would leave pool {self.old_pool} and match no pool, or two custom ones, so it would "
                "get no more updates. Give it the role of exactly one custom pool.",
            )


def plan_labels(node: Node, labels: Labels, pools: Sequence[Json]) -> Relabelling:
    patch = {key: value for key, value in labels.items() if node.labels.get(key) != value}
    after = relabelled([node], {node.name: patch})[0]
    return Relabelling(node, patch, pool_for(node.labels, pools), pool_for(after.labels, pools))


def losing_handler(installation: Installation, plans: Sequence[Relabelling]) -> list[str]:
    handled = handled_nodes(replace(installation, nodes=[plan.node for plan in plans]))
    spec = installation.asked(WORKLOADS)
    return [
        plan.node.name
        for plan in plans
        if plan.node.name in handled
        and any(label_obstacles(spec, plan.result))
        and not any(label_obstacles(spec, plan.node))
    ]
