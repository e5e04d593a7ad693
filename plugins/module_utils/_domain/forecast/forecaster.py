"""Forecasting one drain: each pod gets the worst of what its verdict, the scheduler, budgets and webhooks say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._kube.objects import controller_of, holds, is_finished, name_of, namespace_of
from ..._kube.pods import node_name_of, runs_a_vm, workload_of
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..._model.forecast import VERDICTS, NodeForecast, Outcome, PodForecast, Prediction
from ..disruption.absences import absence_of_nodes
from ..disruption.budget_holds import BudgetRunsDry
from ..disruption.budgets import Budget, must_pass_budgets
from ..disruption.hold_rules import why_held
from ..disruption.holds import Hold, SeveralBudgets
from ..disruption.options import DrainOptions
from ..disruption.verdicts import REFUSALS, Judge, PodAction
from ..disruption.virtual_machines import Fate, served_pod_uid
from ..scheduling.occupancy import Resident
from ..survey import Survey
from .jobs import loss_of
from .migrations import seconds_to_migrate, target_pod
from .placing import Placing
from .stay_put import serves_only_its_node
from .surging import Surge, surges

_SEARCH_STEPS = 4000  # For all the drains of one forecast together.
_FEWEST_STEPS = 60


@dataclass(frozen=True)
class DrainForecast:
    nodes: Sequence[NodeForecast]
    surges: Sequence[Surge] = ()


class Forecaster:
    def __init__(self, survey: Survey, options: Mapping[str, DrainOptions], drains: int = 1) -> None:
        """`options` are by node. `drains` is how many will be forecast."""
        self.survey, self.options = survey, options
        self.judge = Judge(survey.source, options, survey.workloads, survey.machines)
        self.is_upgrade = any(own.is_upgrade for own in options.values())
        self.placing = Placing(survey, max(_SEARCH_STEPS // drains, _FEWEST_STEPS), self.is_upgrade)

    def of(self, names: Sequence[str]) -> DrainForecast:
        """These nodes, drained together."""
        return _Drain(self, names).forecast()

    def verdict(self, pod: Json) -> PodAction:
        return self.judge.verdict(pod, self.survey.budgets_of(pod) if must_pass_budgets(pod) else ())


class _Drain:
    def __init__(self, forecaster: Forecaster, names: Sequence[str]) -> None:
        self._forecaster, self._survey, self._names = forecaster, forecaster.survey, names
        self._predictions: dict[int, Prediction] = {}  # By the id() of the pod, as a dump may have no UIDs.
        self._going: list[Json] = []  # With those that are already terminating.
        self._leaving: list[Resident] = []
        self._replaced: list[Resident] = []

    def forecast(self) -> DrainForecast:
        for name in self._names:
            residents = {id(one.pod): one for one in self._survey.occupancy.residents[name]}
            for pod in self._survey.pods_on.get(name, ()):
                self._sort(pod, residents.get(id(pod)))
        self._lose_jobs()
        predictions, landing = self._forecaster.placing.predictions(self._names, self._leaving, self._replaced)
        self._note((one.pod, prediction) for one, prediction in predictions.items())
        evicted, moving = [one.pod for one in self._leaving], [one.pod for one in landing]
        self._note(self._survey.webhooks.predictions(self._names, evicted, moving) if evicted else ())
        willing = [pod for pod in evicted if not runs_a_vm(pod) and self._may_surge(pod)]
        planned = list(surges(self._survey, self._names, willing))
        surging = {surge.workload for surge in planned if not surge.objections}
        self._use_budgets_up(evicted, surging)
        for pod in self._going:
            if hold := why_held(pod, self._survey, self._options(pod), workload_of(pod) in surging):
                self._note([(pod, self._held(pod, hold))])
        return DrainForecast([self._of_node(name, landing) for name in self._names], planned)

    def _options(self, pod: Json) -> DrainOptions:
        return self._forecaster.options[node_name_of(pod)]

    def _may_surge(self, pod: Json) -> bool:
        answer = self._forecaster.judge.owners_answer(pod, "surge")
        return self._options(pod).surge if answer is None else answer

    def _note(self, predictions: Iterable[tuple[Json, Prediction]]) -> None:
        for pod, new in predictions:
            old = self._predictions.get(id(pod))
            if old is None or VERDICTS.index(new.verdict) > VERDICTS.index(old.verdict):
                self._predictions[id(pod)] = new

    def _sort(self, pod: Json, resident: Resident | None) -> None:
        survey, node = self._survey, self._survey.occupancy.nodes[node_name_of(pod)]
        verdict = self._forecaster.verdict(pod)
        if verdict.action == "keep":
            self._note([(pod, Prediction("stays", verdict.reason))])
            return
        if verdict.refusal:
            cure = REFUSALS[verdict.refusal]
            self._note([(pod, Prediction("blocked", verdict.reason, cure, refusal=verdict.refusal))])
        if node.down and self._forecaster.is_upgrade and not is_finished(pod):
            self._note([(pod, _waiting_for(node))])
        else:
            self._going.append(pod)
        if resident is None or verdict.action == "wait":
            self._note([(pod, Prediction("ends", verdict.reason))])
            return
        self._leaving.append(resident)
        if prediction := self._without_replacement(pod, verdict.reason):
            self._note([(pod, prediction)])
        elif runs_a_vm(pod):
            target = target_pod(pod, node, self._survey.machines)
            self._replaced.append(Resident(pod, survey.demands.of(target), resident.node))
        else:
            self._replaced.append(resident)

    def _without_replacement(self, pod: Json, reason: str) -> Prediction | None:
        if served_pod_uid(pod):
            return Prediction("ends", reason)
        if serves_only_its_node(pod):
            return Prediction("waits", "it serves only this node, and its operator brings it back")
        if runs_a_vm(pod):
            fate = self._survey.machines.fate(pod)
            if fate is Fate.STUCK:
                return Prediction("blocked", reason, REFUSALS["vm-cannot-migrate"])
            return None if fate is Fate.MIGRATES else Prediction("lost", reason)
        if (controller_of(pod) or {}).get("kind") in (None, "DaemonSet") and not _serves_a_catalog(pod):
            return Prediction("lost", reason)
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
                unread = Prediction("unknown", "its Job could not be read, and may have no retry left", cure)
                self._note((pod, unread) for pod in pods)
            elif (job := workloads.get(workload)) and (loss := loss_of(job, pods)):
                self._note((pod, loss) for pod in pods)
                lost.update(map(id, pods))
        self._replaced = [one for one in self._replaced if id(one.pod) not in lost]

    def _held(self, pod: Json, hold: Hold) -> Prediction:
        outcome: Outcome = "blocked" if hold.course == "lasting" else "unknown"
        cure = hold.cure(self._options(pod))
        refusal = "several-budgets" if isinstance(hold, SeveralBudgets) else None
        return Prediction(outcome, hold.reason(), cure, hold.culprit, refusal=refusal, passing=hold.course == "passing")

    def _use_budgets_up(self, evicted: Sequence[Json], surging: set[Subject]) -> None:
        """A budget that is open now closes for good if the first pods that it lets go get no replacement."""
        under: dict[tuple[Budget, str], list[Json]] = {}
        for pod in filter(must_pass_budgets, evicted):
            # In an upgrade each node returns by itself, and with it the pods that used the budget up.
            turn = node_name_of(pod) if self._forecaster.is_upgrade else ""
            # A VM's webhook answers before any budget does.
            for budget in () if runs_a_vm(pod) else self._survey.budgets_of(pod):
                under.setdefault((budget, turn), []).append(pod)
        gaps = ("waits", "lost", "stranded", "destroyed")
        unreplaced = {key for key, prediction in self._predictions.items() if prediction.outcome in gaps}
        for (budget, _turn), pods in under.items():
            limit = self._survey.limit_of(budget)
            allowed = limit.allowed
            if allowed <= 0 and all(workload_of(pod) in surging for pod in pods):
                allowed = int(limit.opens_with_one_more)
            counted = [pod for pod in pods if holds(pod, "Ready") or not limit.spares_unready_pods()]
            if allowed > 0 and not budget.operator:
                held = [pod for pod in counted if id(pod) in unreplaced][allowed:]
                self._note((pod, self._held(pod, BudgetRunsDry(budget, allowed))) for pod in held)

    def _of_pod(self, pod: Json, target: str | None) -> PodForecast:
        prediction = self._predictions[id(pod)]
        answer = self._forecaster.judge.owners_answer(pod, "outage") if prediction.verdict == "outage" else None
        return PodForecast(namespace_of(pod), name_of(pod), workload_of(pod), prediction, target, answer)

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
            seconds_to_migrate(migrating, self._survey.machines) if migrating else None,
            "upgrade" if self._forecaster.is_upgrade else "drain",
            [other for other in self._names if other != name],
        )


def _waiting_for(node: Node) -> Prediction:
    """An upgrade does not select a node that is not Ready."""
    absence = absence_of_nodes([node])
    outcome: Outcome = "unknown" if absence.passing else "blocked"
    return Prediction(outcome, absence.reason, absence.cure, node.subject, passing=absence.passing)


def _serves_a_catalog(pod: Json) -> bool:
    """The Operator Lifecycle Manager replaces it, though its older releases do not call themselves its controller."""
    return any(owner.get("kind") == "CatalogSource" for owner in dig(pod, "metadata", "ownerReferences", default=()))
