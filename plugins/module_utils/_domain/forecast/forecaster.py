"""Forecasting one drain: each pod gets the worst of what its verdict, the scheduler, budgets and webhooks say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..._kube.nodes import Node
from ..._kube.objects import full_name, is_finished, name_of, namespace_of
from ..._kube.pods import node_name_of, runs_a_vm
from ..._model.data import Json
from ..._model.findings import Subject
from ..._model.forecast import NodeForecast, Outcome, PodForecast, Prediction, Scenario, WorkloadImpact
from ..disruption.absences import absence_of_nodes
from ..disruption.budgets import must_pass_budgets
from ..disruption.hold_rules import why_held
from ..disruption.holds import Hold
from ..disruption.options import DrainOptions
from ..disruption.verdicts import REFUSALS, Judge, PodAction
from ..scheduling.occupancy import Resident
from ..scheduling.trial import Trial
from ..survey import Survey
from .endings import doubt_of_its_controller, without_a_replacement
from .impact import impacts
from .making import lost_with_their_jobs, over_a_quota
from .migrations import seconds_to_migrate, target_pod
from .ordinals import behind_the_unready, note_those_behind_a_gap
from .placing import Placing
from .predictions import Predictions, of_a_hold
from .quorum import lost_quorum
from .replacements import Replacements
from .shared_disks import parted
from .surging import Surge, surges
from .under_budgets import held_once_used_up, keeps_one_serving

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
        self.scenario: Scenario = next((own.scenario for own in options.values()), "drain")
        self.placing = Placing(survey, max(_SEARCH_STEPS // drains, _FEWEST_STEPS), self.scenario)
        self.replacements = Replacements(survey)

    def of(self, names: Sequence[str]) -> DrainForecast:
        """These nodes, drained together."""
        return _Drain(self, names).forecast()

    def verdict(self, pod: Json) -> PodAction:
        budgets = self.survey.budgets_of(pod)
        return self.judge.verdict(pod, budgets if budgets and must_pass_budgets(pod) else ())


class _Drain:
    def __init__(self, forecaster: Forecaster, names: Sequence[str]) -> None:
        self._forecaster, self._survey, self._names = forecaster, forecaster.survey, names
        self._is_loss = forecaster.scenario == "loss"
        self._predictions = Predictions()
        self._going: list[Json] = []  # With those that are already terminating.
        self._leaving: list[Resident] = []
        self._replaced: list[Resident] = []  # Each with what its replacement asks for.
        self._old_and_new: list[tuple[Json, Json]] = []
        self._unchecked: set[str] = set()

    def forecast(self) -> DrainForecast:
        survey = self._survey
        for name in self._names:
            residents = {id(one.pod): one for one in survey.occupancy.residents[name]}
            for pod in survey.pods_on.get(name, ()):
                self._sort(pod, residents.get(id(pod)))
        evicted = [one.pod for one in self._leaving]
        planned = list(surges(survey, self._names, [pod for pod in evicted if self._may_surge(pod)]))
        surging = {surge.workload for surge in planned if not surge.objections}
        trial = Trial(survey.occupancy, self._names, self._leaving)
        landing = self._place(trial, evicted)
        if evicted:
            self._ask_webhooks(evicted, [one.pod for one in landing], surging)
        held = set() if self._is_loss else self._meet_holds(trial, evicted, surging)
        workloads = self._impacts([pod for pod in evicted if id(pod) not in held], surging)
        return DrainForecast([self._of_node(name, landing, workloads) for name in self._names], planned)

    def _options(self, pod: Json) -> DrainOptions:
        return self._forecaster.options[node_name_of(pod)]

    def _may_surge(self, pod: Json) -> bool:
        answer = self._forecaster.judge.owners_answer(pod, "surge")
        return (self._options(pod).surge if answer is None else answer) and not runs_a_vm(pod)

    def _sort(self, pod: Json, resident: Resident | None) -> None:
        survey, node, note = self._survey, self._survey.nodes[node_name_of(pod)], self._predictions.note
        verdict = self._forecaster.verdict(pod)
        if verdict.action == "keep":
            note(pod, Prediction("stays", verdict.reason))
            return
        if verdict.refusal and not self._is_loss:
            note(pod, Prediction("blocked", verdict.reason, REFUSALS[verdict.refusal], refusal=verdict.refusal))
        if self._forecaster.scenario == "upgrade" and node.down and not is_finished(pod):
            note(pod, _waiting_for(node))
        else:
            self._going.append(pod)
        if resident is None or verdict.action == "wait":
            note(pod, Prediction("ends", verdict.reason))
            return
        self._leaving.append(resident)
        if prediction := without_a_replacement(pod, verdict.reason, survey, self._is_loss):
            note(pod, prediction)
        elif runs_a_vm(pod):
            target = pod if self._is_loss else target_pod(pod, node, survey.machines)
            self._replaced.append(Resident(pod, survey.demands.of(target), resident.node))
        else:
            self._replace(resident)

    def _replace(self, old: Resident) -> None:
        new = self._forecaster.replacements.of(old.pod)
        self._unchecked.update(new.unchecked)
        doubts = new.failure, doubt_of_its_controller(old.pod), *behind_the_unready(old.pod, self._names, self._survey)
        self._predictions.note_all((old.pod, doubt) for doubt in doubts if doubt)
        self._old_and_new.append((old.pod, new.pod))
        is_alike = new.pod is old.pod
        self._replaced.append(old if is_alike else Resident(old.pod, self._survey.demands.of(new.pod), old.node))

    def _place(self, trial: Trial, evicted: Sequence[Json]) -> Mapping[Resident, str]:
        survey, predictions = self._survey, self._predictions
        predictions.note_all(lost_with_their_jobs(survey, [one.pod for one in self._replaced]))
        asked_for = [(old, new) for old, new in self._old_and_new if not predictions.is_unreplaced(old)]
        predictions.note_all(over_a_quota(survey, evicted, asked_for))
        self._replaced = [one for one in self._replaced if not predictions.is_unreplaced(one.pod)]
        placed, landing = self._forecaster.placing.predictions(trial, self._replaced)
        predictions.note_all((one.pod, prediction) for one, prediction in placed.items())
        predictions.note_all(parted(trial, list(landing)))
        note_those_behind_a_gap([one.pod for one in self._replaced], self._names, survey, predictions)
        return landing

    def _ask_webhooks(self, evicted: Sequence[Json], moving: Sequence[Json], surging: set[Subject]) -> None:
        survey = self._survey
        asked = () if self._is_loss else evicted
        sheltered = {
            full_name(pod) for pod in asked if survey.workload_of(pod) in surging or keeps_one_serving(pod, survey)
        }
        self._predictions.note_all(survey.webhooks.predictions(self._names, asked, moving, sheltered))

    def _meet_holds(self, trial: Trial, evicted: Sequence[Json], surging: set[Subject]) -> set[int]:
        """Returns the id() of each pod that cannot leave at all."""
        survey, is_upgrade = self._survey, self._forecaster.scenario == "upgrade"
        drawn = (one for one in self._replaced if one.demand.affinity)
        tied = {id(one.pod) for one in drawn if trial.filters(one.demand).is_held_by_its_predecessors()}
        holds: list[tuple[Json, Hold]] = [
            *held_once_used_up(survey, evicted, self._predictions, tied, surging, is_upgrade)
        ]
        for pod in self._going:
            if hold := why_held(pod, survey, self._options(pod), survey.workload_of(pod) in surging):
                holds.append((pod, hold))
        self._predictions.note_all((pod, of_a_hold(hold, self._options(pod))) for pod, hold in holds)
        return {id(pod) for pod, hold in holds if hold.course == "lasting"}

    def _impacts(self, leaving: Sequence[Json], surging: set[Subject]) -> dict[Subject, WorkloadImpact]:
        # A VM that has nowhere to migrate stays, and keeps running.
        vms = [] if self._is_loss else [one.pod for one in self._replaced if runs_a_vm(one.pod)]
        seamless = surging | set(map(self._survey.workload_of, vms))
        replicas = self._forecaster.placing.replicas
        return dict(impacts(self._survey, replicas, leaving, self._predictions, seamless, not self._is_loss))

    def _of_pod(self, pod: Json, target: str | None) -> PodForecast:
        prediction, workload = self._predictions.of(pod), self._survey.workload_of(pod)
        answer = self._forecaster.judge.owners_answer(pod, "outage") if prediction.verdict == "outage" else None
        return PodForecast(namespace_of(pod), name_of(pod), workload, prediction, target, answer)

    def _of_node(
        self, name: str, landing: Mapping[Resident, str], workloads: Mapping[Subject, WorkloadImpact]
    ) -> NodeForecast:
        survey = self._survey
        targets = {id(one.pod): target for one, target in landing.items()}
        on_it = survey.pods_on.get(name, ())
        pods = [self._of_pod(pod, targets.get(id(pod))) for pod in on_it]
        migrating = [pod for pod in on_it if runs_a_vm(pod) and id(pod) in targets and not self._is_loss]
        # Nodes that are drained together share one picture.
        return NodeForecast(
            name,
            pods,
            survey.unread(any(one.node == name for one in self._leaving), needs_budgets=not self._is_loss),
            self._forecaster.placing.landings(landing) if name == self._names[0] else (),
            seconds_to_migrate(migrating, survey.machines) if migrating else None,
            self._forecaster.scenario,
            [other for other in self._names if other != name],
            workloads=[workloads[one] for one in dict.fromkeys(pod.workload for pod in pods) if one in workloads],
            unchecked=sorted(self._unchecked),
            lost_quorum=lost_quorum(name, self._names, survey) if self._is_loss else None,
        )


def _waiting_for(node: Node) -> Prediction:
    """An upgrade does not select a node that is not Ready."""
    absence = absence_of_nodes([node])
    outcome: Outcome = "unknown" if absence.passing else "blocked"
    return Prediction(outcome, absence.reason, absence.cure, node.subject, passing=absence.passing)
