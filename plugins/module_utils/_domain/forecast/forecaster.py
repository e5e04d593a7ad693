"""Forecasting one drain: each pod gets the worst of what its verdict, the scheduler, budgets and webhooks say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..._kube.objects import controller_of, is_finished, name_of, namespace_of
from ..._kube.pods import node_name_of, runs_a_vm
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..._model.forecast import VERDICTS, NodeForecast, PodForecast, Prospect
from ..disruption.budgets import Budget, must_pass_budgets
from ..disruption.options import DrainOptions
from ..disruption.verdicts import REFUSALS, Judge, Verdict
from ..disruption.virtual_machines import Fate, served_pod_uid
from ..disruption.workloads import workload_of
from ..scheduling.occupancy import Resident
from .budget_limits import BudgetLimit
from .jobs import loss_of
from .leaving import why_it_may_not_end
from .migrations import seconds_to_migrate, target_pod
from .placing import Placing
from .stay_put import serves_only_its_node
from .surging import Surge, surges
from .survey import Survey

_SEARCH_STEPS = 4000  # For all the drains of one forecast together.
_FEWEST_STEPS = 60


@dataclass(frozen=True)
class DrainForecast:
    nodes: Sequence[NodeForecast]
    surges: Sequence[Surge] = ()


class Forecaster:
    def __init__(self, survey: Survey, options: Mapping[str, DrainOptions], drains: int = 1) -> None:
        """`options` are by node. `drains` is how many will be forecast."""
        self.survey, self.options, self.judge = survey, options, Judge(survey.source, options, survey.workloads)
        self.is_upgrade = any(own.is_upgrade for own in options.values())
        self.placing = Placing(survey, max(_SEARCH_STEPS // drains, _FEWEST_STEPS), self.is_upgrade)
        self._limits: dict[Budget, BudgetLimit] = {}

    def of(self, names: Sequence[str]) -> DrainForecast:
        """These nodes, drained together."""
        return _Drain(self, names).forecast()

    def verdict(self, pod: Json) -> Verdict:
        return self.judge.verdict(pod, self.survey.budgets_of(pod) if must_pass_budgets(pod) else ())

    def limit_of(self, budget: Budget) -> BudgetLimit:
        if budget not in self._limits:
            self._limits[budget] = BudgetLimit(self.survey, budget, may_surge=not self.is_upgrade)
        return self._limits[budget]


class _Drain:
    def __init__(self, forecaster: Forecaster, names: Sequence[str]) -> None:
        self._forecaster, self._survey, self._names = forecaster, forecaster.survey, names
        self._prospects: dict[int, Prospect] = {}  # By the id() of the pod, as a dump may have no UIDs.
        self._leaving: list[Resident] = []
        self._replaced: list[Resident] = []

    def forecast(self) -> DrainForecast:
        for name in self._names:
            residents = {id(one.pod): one for one in self._survey.occupancy.residents[name]}
            for pod in self._survey.pods_on.get(name, ()):
                self._sort(pod, residents.get(id(pod)))
        self._lose_jobs()
        prospects, landing = self._forecaster.placing.prospects(self._names, self._leaving, self._replaced)
        self._note((one.pod, prospect) for one, prospect in prospects.items())
        evicted, moving = [one.pod for one in self._leaving], [one.pod for one in landing]
        self._note(self._survey.webhooks.prospects(self._names, evicted, moving) if evicted else ())
        willing = [pod for pod in evicted if not runs_a_vm(pod) and self._may_surge(pod)]
        planned = list(surges(self._survey, self._names, willing))
        self._apply_budgets(evicted, {surge.workload for surge in planned if not surge.objections})
        return DrainForecast([self._of_node(name, landing) for name in self._names], planned)

    def _options(self, pod: Json) -> DrainOptions:
        return self._forecaster.options[node_name_of(pod)]

    def _may_surge(self, pod: Json) -> bool:
        answer = self._forecaster.judge.owners_answer(pod, "surge")
        return self._options(pod).surge if answer is None else answer

    def _note(self, prospects: Iterable[tuple[Json, Prospect]]) -> None:
        for pod, new in prospects:
            old = self._prospects.get(id(pod))
            if old is None or VERDICTS.index(new.verdict) > VERDICTS.index(old.verdict):
                self._prospects[id(pod)] = new

    def _sort(self, pod: Json, resident: Resident | None) -> None:
        survey, node = self._survey, self._survey.occupancy.nodes[node_name_of(pod)]
        verdict = self._forecaster.verdict(pod)
        if verdict.action == "keep":
            self._note([(pod, Prospect("stays", verdict.reason))])
            return
        if verdict.refusal:
            cure = REFUSALS[verdict.refusal]
            self._note([(pod, Prospect("blocked", verdict.reason, cure, refusal=verdict.refusal))])
        if not is_finished(pod) and (stuck := why_it_may_not_end(pod, node, self._options(pod), survey.now)):
            self._note([(pod, stuck)])
        if resident is None or verdict.action == "wait":
            self._note([(pod, Prospect("ends", verdict.reason))])
            return
        self._leaving.append(resident)
        if prospect := self._without_replacement(pod, verdict.reason):
            self._note([(pod, prospect)])
        elif runs_a_vm(pod):
            target = target_pod(pod, node, self._forecaster.judge.machines)
            self._replaced.append(Resident(pod, survey.demands.of(target), resident.node))
        else:
            self._replaced.append(resident)

    def _without_replacement(self, pod: Json, reason: str) -> Prospect | None:
        if served_pod_uid(pod):
            return Prospect("ends", reason)
        if serves_only_its_node(pod):
            return Prospect("waits", "it serves only this node, and its operator brings it back")
        if runs_a_vm(pod):
            fate = self._forecaster.judge.machines.fate(pod)
            if fate is Fate.STUCK:
                return Prospect("blocked", reason, REFUSALS["vm-cannot-migrate"])
            return None if fate is Fate.MIGRATES else Prospect("lost", reason)
        if (controller_of(pod) or {}).get("kind") in (None, "DaemonSet") and not _serves_a_catalog(pod):
            return Prospect("lost", reason)
        return None

    def _lose_jobs(self) -> None:
        workloads, jobs = self._survey.workloads, dict[Subject, list[Json]]()
        for one in self._replaced:
            if (workload := workload_of(one.pod)).kind == "Job":
                jobs.setdefault(workload, []).append(one.pod)
        lost: set[int] = set()
        for workload, pods in jobs.items():
            if not workloads.can_read("Job"):
                cure = "Let the account list jobs, or add them to the dump."
                unread = Prospect("unknown", "its Job could not be read, and may have no retry left", cure)
                self._note((pod, unread) for pod in pods)
            elif (job := workloads.get(workload)) and (loss := loss_of(job, pods)):
                self._note((pod, loss) for pod in pods)
                lost.update(map(id, pods))
        self._replaced = [one for one in self._replaced if id(one.pod) not in lost]

    def _apply_budgets(self, evicted: Sequence[Json], surging: set[Subject]) -> None:
        under: dict[tuple[Budget, str], list[Json]] = {}
        for pod in filter(must_pass_budgets, evicted):
            # In an upgrade each node returns by itself, and with it the pods that used the budget up.
            turn = node_name_of(pod) if self._forecaster.is_upgrade else ""
            # A VM's webhook answers before any budget does.
            for budget in () if runs_a_vm(pod) else self._survey.budgets_of(pod):
                under.setdefault((budget, turn), []).append(pod)
        gaps = ("waits", "lost", "stranded", "destroyed")
        unreplaced = {key for key, prospect in self._prospects.items() if prospect.outcome in gaps}
        for (budget, _turn), pods in under.items():
            surges_first = bool(surging) and all(workload_of(pod) in surging for pod in pods)
            self._note(self._forecaster.limit_of(budget).prospects(pods, unreplaced, surges_first))

    def _of_pod(self, pod: Json, target: str | None) -> PodForecast:
        prospect = self._prospects[id(pod)]
        answer = self._forecaster.judge.owners_answer(pod, "outage") if prospect.verdict == "outage" else None
        return PodForecast(namespace_of(pod), name_of(pod), workload_of(pod), prospect, target, answer)

    def _of_node(self, name: str, landing: Mapping[Resident, str]) -> NodeForecast:
        targets = {id(one.pod): target for one, target in landing.items()}
        on_it = self._survey.pods_on.get(name, ())
        pods = [self._of_pod(pod, targets.get(id(pod))) for pod in on_it]
        migrating = [pod for pod in on_it if runs_a_vm(pod) and id(pod) in targets]
        # Nodes that are drained together share one picture.
        return NodeForecast(
            name,
            pods,
            self._survey.unread(evicts=any(one.node == name for one in self._leaving)),
            self._forecaster.placing.landings(landing) if name == self._names[0] else (),
            seconds_to_migrate(migrating, self._forecaster.judge.machines) if migrating else None,
            "upgrade" if self._forecaster.is_upgrade else "drain",
            [other for other in self._names if other != name],
        )


def _serves_a_catalog(pod: Json) -> bool:
    """The Operator Lifecycle Manager replaces it, though its older releases do not call themselves its controller."""
    return any(owner.get("kind") == "CatalogSource" for owner in dig(pod, "metadata", "ownerReferences", default=()))
