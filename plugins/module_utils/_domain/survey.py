"""What is read to judge whether pods can leave. Each part is read once, and only if some pod needs it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from .._kube.argo_cd import APPLICATION
from .._kube.kinds import CLAIM, DAEMON_SET, DISRUPTION_BUDGET, KUBEVIRT, NODE, POD, VIRTUAL_MACHINE_INSTANCE, VOLUME
from .._kube.lookup import list_if_possible
from .._kube.nodes import Node
from .._kube.objects import is_terminating, labels_of, namespace_of
from .._kube.pods import is_active, node_name_of, workload_of
from .._kube.source import Source
from .._model.data import Json
from .._model.findings import Subject
from .disruption.budget_limits import BudgetLimit
from .disruption.budgets import Budget, Budgets
from .disruption.longhorn import LONGHORN_KINDS, Longhorn
from .disruption.quotas import QUOTA, Quotas
from .disruption.surge_rules import HPA, SCALED_OBJECT, SurgeRules
from .disruption.virtual_machines import VirtualMachines
from .disruption.workloads import WORKLOAD_KINDS, Workloads, is_serving
from .forecast.admission import SERVICE_ACCOUNT
from .forecast.growth import GROWTH_KINDS, Growth
from .forecast.webhooks import WEBHOOK_KINDS, Webhooks
from .scheduling.demands import Demands
from .scheduling.occupancy import Occupancy
from .scheduling.volumes import CSI_DRIVER, CSI_NODE

KINDS = (
    *(DISRUPTION_BUDGET, DAEMON_SET, CLAIM, VOLUME, CSI_NODE, CSI_DRIVER, KUBEVIRT, VIRTUAL_MACHINE_INSTANCE),
    *(SERVICE_ACCOUNT, *LONGHORN_KINDS),
    *(HPA, SCALED_OBJECT, QUOTA, APPLICATION, *WORKLOAD_KINDS.values(), *GROWTH_KINDS, *WEBHOOK_KINDS),
)
PARTIAL_DUMP = (
    "The dump holds only some namespaces, so no node can be called safe. For the other pods, forecast the live cluster."
)


class Survey:
    def __init__(
        self, source: Source, nodes: Sequence[Node], pods: Sequence[Json], budgets: Budgets | None = None
    ) -> None:
        self.source, self.pods, self.now = source, pods, source.now()
        self.nodes, self._given_budgets = {node.name: node for node in nodes}, budgets
        self.demands, self.machines = Demands(source), VirtualMachines(source)
        self.workloads, self.quotas, self.longhorn = Workloads(source), Quotas(source), Longhorn(source)
        self.surge_rules = SurgeRules(source, self.quotas)
        self.webhooks = Webhooks(source, self.demands)
        self.pods_on: dict[str, list[Json]] = {}
        for pod in pods:
            self.pods_on.setdefault(node_name_of(pod), []).append(pod)
        self.nodes_out = [node for node in nodes if node.down or node.cordoned]
        self._budgets_of: dict[tuple[str, int], list[Budget]] = {}
        self._serving: dict[int, tuple[bool, Json]] = {}  # Holding the pod keeps its id() its own.
        self._workload_of: dict[int, tuple[Subject, Json]] = {}
        self._limits: dict[Budget, BudgetLimit] = {}

    @classmethod
    def of(cls, source: Source) -> Survey:
        return cls(source, [Node(raw) for raw in source.list(NODE)], source.list(POD))

    @cached_property
    def occupancy(self) -> Occupancy:
        return Occupancy(list(self.nodes.values()), self.pods, self.demands, self.now)

    @cached_property
    def growth(self) -> Growth:
        return Growth(self.source, self.occupancy)

    def budgets_of(self, pod: Json) -> list[Budget]:
        """Those that select it, in whatever state it is."""
        namespace, labels = namespace_of(pod), labels_of(pod)
        key = namespace, id(labels) if labels else 0  # Trimmed pods share their equal labels.
        if key not in self._budgets_of:
            self._budgets_of[key] = self._budgets.selecting(namespace, labels) if self._budgets else []
        return self._budgets_of[key]

    def limit_of(self, budget: Budget) -> BudgetLimit:
        if budget not in self._limits:
            members = self.members.get(budget, [])
            self._limits[budget] = BudgetLimit.of(
                budget, len(members), sum(map(self.serves, members)), self.source.live
            )
        return self._limits[budget]

    @cached_property
    def members(self) -> dict[Budget, list[Json]]:
        members: dict[Budget, list[Json]] = {}
        for pod in filter(is_active, self.pods):
            for budget in self.budgets_of(pod):
                members.setdefault(budget, []).append(pod)
        return members

    def workload_of(self, pod: Json) -> Subject:
        """Remembered, as a forecast asks many times."""
        if id(pod) not in self._workload_of:
            self._workload_of[id(pod)] = workload_of(pod), pod
        return self._workload_of[id(pod)][0]

    def pods_of(self, workload: Subject) -> list[Json]:
        """Those that have neither finished nor begun to terminate."""
        return self._by_workload.get(workload, [])

    @cached_property
    def _by_workload(self) -> dict[Subject, list[Json]]:
        pods: dict[Subject, list[Json]] = {}
        for pod in filter(is_active, self.pods):
            pods.setdefault(self.workload_of(pod), []).append(pod)
        return pods

    def serves(self, pod: Json) -> bool:
        """A pod stays Ready for a while after its node has gone silent."""
        if id(pod) not in self._serving:
            node = self.nodes.get(node_name_of(pod))
            self._serving[id(pod)] = is_serving(pod) and not (node and node.down), pod
        return self._serving[id(pod)][0]

    @cached_property
    def terminating(self) -> dict[Subject, list[Json]]:
        """By workload."""
        pods: dict[Subject, list[Json]] = {}
        for pod in filter(is_terminating, self.pods):
            pods.setdefault(workload_of(pod), []).append(pod)
        return pods

    def unread(self, evicts: bool, needs_budgets: bool = True) -> str | None:
        """What keeps a verdict from being safe."""
        if evicts and needs_budgets and self._budgets is None:
            return "The poddisruptionbudgets could not be read, and one of them may block the drain."
        if self.source.partial:
            return PARTIAL_DUMP
        if evicts and not self.webhooks.readable:
            return "The admission webhooks could not be read, and one of them may reject an eviction or a new pod."
        return None

    @cached_property
    def _budgets(self) -> Budgets | None:
        if self._given_budgets is not None:
            return self._given_budgets
        found = list_if_possible(self.source, DISRUPTION_BUDGET)
        return None if found is None else Budgets(found)
