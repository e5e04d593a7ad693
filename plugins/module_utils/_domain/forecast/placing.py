"""What the scheduler's answer means for each replacement."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ..._kube.lookup import list_if_possible
from ..._kube.pods import runs_a_vm
from ..._model.data import Json, dig
from ..._model.forecast import Landing, Prediction, Scenario
from ..._model.text import listed
from ..leases.availability import pool_name
from ..pools.pools import MACHINE_CONFIG_POOL
from ..scheduling.constraints import CORDON_TAINT, tolerates
from ..scheduling.demands import Demand
from ..scheduling.fit import Fit, Fits, fit
from ..scheduling.occupancy import Resident
from ..scheduling.trial import Filters, Trial
from ..survey import Survey
from .more_nodes import copies_needed, would_suit_a_copy
from .stay_put import Replicas

_MORE_ROOM = "Add a node that suits it, free one up, or relax what it requires."
_ZONE = "topology.kubernetes.io/zone"
_MOST_LANDINGS = 12
_MASKED = Prediction(
    "unknown",
    "an Insights archive masks the nodes' labels and lacks most pods, so its place is not known",
    "Forecast the live cluster, or a must-gather.",
    passing=True,
)


class Placing:
    def __init__(self, survey: Survey, steps: int, scenario: Scenario) -> None:
        self._survey, self._steps = survey, steps
        self._node_goes_down = scenario != "drain"
        self._vms_migrate = scenario != "loss"
        self.replicas = Replicas(survey, scenario == "upgrade")
        occupancy = survey.occupancy
        # Pods that wait now compete with the replacements, if a place could open for them.
        empty = Trial(occupancy, (), ())
        pending = Counter(one.demand for one in occupancy.residents[""] if not one.demand.spec.get("schedulingGates"))
        self._pending = [
            demand
            for demand, count in pending.items()
            if demand.anti_affinity or demand.spreads or any(Filters(empty, demand).nodes())
            for _copy in range(count)
        ]

    def predictions(
        self, trial: Trial, replaced: Sequence[Resident]
    ) -> tuple[dict[Resident, Prediction], Mapping[Resident, str]]:
        """What becomes of each of the `replaced`, and where they may land."""
        settled = {pod: prediction for pod in replaced if (prediction := self._without_a_search(trial, pod))}
        unmodelled = [pod.demand for pod in settled if pod.demand.unmodelled]
        searched = [pod for pod in replaced if pod not in settled]
        result = fit(trial, searched, [*self._pending, *unmodelled], self._steps)
        judged = {pod: self._judged(trial, pod, result) for pod in searched}
        without_room = [pod for pod in result.unplaced if judged[pod].outcome in ("stranded", "blocked")]
        for pool, pods in self._by_pool(without_room).items():
            more_nodes = copies_needed(pods, self._survey.occupancy), pool
            judged.update((pod, replace(judged[pod], more_nodes=more_nodes)) for pod in pods)
        return {**settled, **judged}, result.landing

    def _by_pool(self, pods: Sequence[Resident]) -> dict[str, list[Resident]]:
        pools: dict[str, list[Resident]] = {}
        for pod in (pod for pod in pods if would_suit_a_copy(pod, self._survey.occupancy)):
            node = self._survey.nodes[pod.node]
            is_zonal = pod.demand.spreads or any(volume.node_terms for volume in pod.demand.volumes)
            zone = f" in {node.labels[_ZONE]}" if is_zonal and _ZONE in node.labels else ""
            pools.setdefault(f"the pool {pool_name(node, self._pools)}{zone}", []).append(pod)
        return pools

    @cached_property
    def _pools(self) -> list[Json]:
        return list_if_possible(self._survey.source, MACHINE_CONFIG_POOL) or []

    def landings(self, landing: Mapping[Resident, str]) -> list[Landing]:
        arrivals: dict[str, list[Demand]] = {}
        for pod, name in landing.items():
            arrivals.setdefault(name, []).append(pod.demand)
        fullest = (max(self._shares(name, demands), key=lambda one: one.after) for name, demands in arrivals.items())
        return sorted(fullest, key=lambda one: (-one.pods, one.node))[:_MOST_LANDINGS]

    def _shares(self, name: str, demands: Sequence[Demand]) -> Iterator[Landing]:
        total, free = self._survey.occupancy.allocatable[name], self._survey.occupancy.free[name]
        for resource in sorted({resource for demand in demands for resource in demand.requests}):
            used = total[resource] - free[resource]
            added = sum(demand.requests.get(resource, 0) for demand in demands)
            before, after = (round(100 * amount / total[resource], 1) for amount in (used, used + added))
            yield Landing(name, len(demands), resource, before, after)

    def _without_a_search(self, trial: Trial, pod: Resident) -> Prediction | None:
        demand, has_a_candidate = pod.demand, any(trial.candidates(pod.demand))
        template = dig(
            self._survey.workloads.get(self._survey.workload_of(pod.pod)), "spec", "template", "spec", default={}
        )
        if template.get("nodeName"):
            return self._comes_back(
                trial, pod, "its template names this node", "Replace that nodeName by a nodeSelector"
            )
        if not has_a_candidate and trial.occupancy.candidates(demand) and tolerates(demand.spec, CORDON_TAINT):
            reason = "it tolerates the cordon and suits no other node"
            return self._comes_back(trial, pod, reason, "Remove that toleration, and let it run on other nodes")
        if not self._survey.source.masked and (waits := self.replicas.waiting(pod, trial)):
            return waits
        if demand.unmodelled and has_a_candidate:
            return Prediction("unknown", demand.unmodelled, "Check by hand that another node can take it.")
        return None

    def _comes_back(self, trial: Trial, pod: Resident, why: str, cure: str) -> Prediction:
        """It is evicted once. An upgrade is sure to reboot the node, and a drain of ours is not."""
        reason = f"{why}, so its replacement comes straight back"
        waits = self.replicas.waiting(pod, trial, is_pinned=True)
        if self._node_goes_down:
            return waits or Prediction("stranded", f"{reason}, and is down for as long as the node is", f"{cure}.")
        return Prediction("at_risk", f"{reason}, and is down whenever the node is", f"{cure}.")

    def _judged(self, trial: Trial, pod: Resident, result: Fit) -> Prediction:
        is_vm, demand = runs_a_vm(pod.pod) and self._vms_migrate, pod.demand
        if self._survey.source.masked and (pod in result.unplaced or demand in result.doubtful):
            return _MASKED
        if why := result.unplaced.get(pod):
            return self._unplaced(trial, demand, why, result.fits, is_vm)
        if demand in result.doubtful:
            return Prediction(
                "at_risk", "it finds a node only if the other pods do not take its place first", _MORE_ROOM
            )
        if demand.affinity and Filters(trial, demand).is_held_by_its_predecessors():
            reason = (
                "its affinity ties it to the pods that are leaving, so the scheduler may not retry it for 5 minutes"
            )
            return Prediction("at_risk", reason, "Make that affinity a preferred one, or add a node beside this one.")
        if tolerates(demand.spec, CORDON_TAINT) and not (is_vm or self._node_goes_down):
            reason = "it tolerates the cordon, so its replacement may land on the same node again"
            if demand.namespace.startswith("openshift-"):
                cure = "OpenShift sets that toleration. If the pod returns, it stays."
                return Prediction("at_risk", reason, cure, passing=True)
            return Prediction("at_risk", reason, "Remove that toleration.")
        if is_vm:
            return Prediction("migrates", f"its VM can migrate, for example to {result.landing[pod]}")
        return Prediction("moves", f"its replacement finds a node, for example {result.landing[pod]}")

    def _unplaced(self, trial: Trial, demand: Demand, why: str, fits: Fits, is_vm: bool) -> Prediction:
        growth, lacks = self._survey.growth, f"no node takes {'its VM' if is_vm else 'its replacement'}: {why}"
        if fits is Fits.SOMETIMES:
            return Prediction("at_risk", f"in some orders, {lacks}", _MORE_ROOM)
        if group := growth.group_for(demand):
            return Prediction("at_risk", f"it needs the autoscaler to add a node to {group}, as {lacks}", _MORE_ROOM)
        if victims := self._node_to_preempt(trial, demand):
            return Prediction(
                "at_risk", f"it would preempt pods of lower priority on {victims}, as {lacks}", _MORE_ROOM
            )
        if fits is Fits.UNDECIDED:
            return Prediction("unknown", f"in the orders that were tried, {lacks}", _MORE_ROOM)
        if growth.unseen_groups and not any(volume.node_terms for volume in demand.volumes):
            reason = (
                f"{lacks}; the autoscaler may add one to {listed(growth.unseen_groups, 3)}, whose nodes are not known"
            )
            return Prediction("unknown", reason, _MORE_ROOM)
        return Prediction("blocked" if is_vm else "stranded", lacks, _MORE_ROOM)

    def _node_to_preempt(self, trial: Trial, demand: Demand) -> str | None:
        occupancy = trial.occupancy
        if demand.spec.get("preemptionPolicy") != "Never" and demand.priority > occupancy.lowest_priority:
            for name in trial.candidates(demand):
                if weaker := [one for one in occupancy.residents[name] if one.demand.priority < demand.priority]:
                    cleared = Trial(occupancy, trial.closed, [*trial.leaving, *weaker])
                    if not any(Filters(cleared, demand).obstacles(name)):
                        return name
        return None
