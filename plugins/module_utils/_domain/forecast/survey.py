"""What a forecast reads. Each part is read once, and only if some pod needs it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from ..._kube.argo_cd import APPLICATION
from ..._kube.kinds import CLAIM, DAEMON_SET, DISRUPTION_BUDGET, KUBEVIRT, NODE, POD, VIRTUAL_MACHINE_INSTANCE, VOLUME
from ..._kube.lookup import list_if_possible
from ..._kube.nodes import Node
from ..._kube.objects import is_terminating
from ..._kube.pods import is_active, node_name_of
from ..._kube.source import Source
from ..._model.data import Json
from ..._model.findings import Subject
from ..disruption.budgets import Budget, Budgets
from ..disruption.surge_rules import HPA, QUOTA, SCALED_OBJECT, SurgeRules
from ..disruption.workloads import WORKLOAD_KINDS, Workloads, is_serving, workload_of
from ..scheduling.demands import Demand, Demands
from ..scheduling.occupancy import Occupancy
from ..scheduling.volumes import CSI_NODE
from .growth import GROWTH_KINDS, Growth
from .webhooks import WEBHOOK_KINDS, Webhooks

KINDS = (
    *(DISRUPTION_BUDGET, DAEMON_SET, CLAIM, VOLUME, CSI_NODE, KUBEVIRT, VIRTUAL_MACHINE_INSTANCE),
    *(HPA, SCALED_OBJECT, QUOTA, APPLICATION, *WORKLOAD_KINDS.values(), *GROWTH_KINDS, *WEBHOOK_KINDS),
)
PARTIAL_DUMP = (
    "The dump holds only some namespaces, so no node can be called safe. For the other pods, forecast the live cluster."
)


class Survey:
    def __init__(self, source: Source, nodes: Sequence[Node], pods: Sequence[Json]) -> None:
        self.source, self.pods, self.now = source, pods, source.now()
        self.demands = Demands(source)
        self.occupancy = Occupancy(nodes, pods, self.demands)
        self.workloads, self.surge_rules = Workloads(source), SurgeRules(source)
        self.webhooks, self.growth = Webhooks(source, self.demands), Growth(source, self.occupancy)
        self.pods_on: dict[str, list[Json]] = {}
        for pod in pods:
            self.pods_on.setdefault(node_name_of(pod), []).append(pod)
        self.nodes_out = [node for node in nodes if node.down or node.cordoned]
        self._budgets_of: dict[Demand, list[Budget]] = {}

    @classmethod
    def of(cls, source: Source) -> Survey:
        return cls(source, [Node(raw) for raw in source.list(NODE)], source.list(POD))

    def budgets_of(self, pod: Json) -> list[Budget]:
        """Those that select it, in whatever state it is."""
        demand = self.demands.of(pod)
        if demand not in self._budgets_of:
            self._budgets_of[demand] = self._budgets.selecting(demand.namespace, demand.labels) if self._budgets else []
        return self._budgets_of[demand]

    @cached_property
    def members(self) -> dict[Budget, list[Json]]:
        members: dict[Budget, list[Json]] = {}
        for pod in filter(is_active, self.pods):
            for budget in self.budgets_of(pod):
                members.setdefault(budget, []).append(pod)
        return members

    def serves(self, pod: Json) -> bool:
        """A pod stays Ready for a while after its node has gone silent."""
        node = self.occupancy.nodes.get(node_name_of(pod))
        return is_serving(pod) and not (node and node.down)

    @cached_property
    def terminating(self) -> dict[Subject, list[Json]]:
        """By workload."""
        pods: dict[Subject, list[Json]] = {}
        for pod in filter(is_terminating, self.pods):
            pods.setdefault(workload_of(pod), []).append(pod)
        return pods

    def unread(self, evicts: bool) -> str | None:
        """What keeps a verdict from being safe."""
        if evicts and self._budgets is None:
            return "The poddisruptionbudgets could not be read, and one of them may block the drain."
        if self.source.partial:
            return PARTIAL_DUMP
        if evicts and self.source.live and not self.webhooks.readable:
            return "The admission webhooks could not be read, and one of them may reject an eviction or a new pod."
        return None

    @cached_property
    def _budgets(self) -> Budgets | None:
        found = list_if_possible(self.source, DISRUPTION_BUDGET)
        return None if found is None else Budgets(found)
