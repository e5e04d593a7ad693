"""Which workloads of a drain get an extra replica, and which cannot."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ..._kube.pods import by_workload, node_name_of
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..disruption.budget_limits import BudgetLimit
from ..disruption.surge_record import is_surged
from ..disruption.surge_rules import CANNOT_RUN_TWO, WOULD_NOT_HELP, usual_replicas
from ..disruption.workloads import is_serving
from ..scheduling.no_node import why_no_node
from ..scheduling.trial import Filters, Trial
from ..survey import Survey


@dataclass(frozen=True)
class Surge:
    workload: Subject
    pods: Sequence[Json]  # Those that wait for the extra replica.
    deployment: Json
    objections: Sequence[tuple[str, str]]  # Each refusal's id, and its reason.

    @property
    def nodes(self) -> list[str]:
        return sorted({node_name_of(pod) for pod in self.pods})

    @property
    def has_readiness_probe(self) -> bool:
        containers = dig(self.deployment, "spec", "template", "spec", "containers", default=())
        return any("readinessProbe" in container for container in containers)


def surges(survey: Survey, closed: Collection[str], evicted: Sequence[Json]) -> Iterator[Surge]:
    for workload, pods in by_workload(filter(is_serving, evicted)).items():
        limits = [survey.limit_of(budget) for budget in survey.budgets_of(pods[0])]
        shut = [limit for limit in limits if limit.never_opens]
        deployment = survey.workloads.get(workload) if workload.kind == "Deployment" else None
        if deployment is None:
            if shut:
                yield Surge(workload, pods, {}, [(CANNOT_RUN_TWO, _why_not_for(workload))])
        elif shut or usual_replicas(deployment) == 1 or is_surged(deployment):
            yield Surge(workload, pods, deployment, list(_objections(survey, closed, deployment, pods[0], shut)))


def _why_not_for(workload: Subject) -> str:
    if workload.kind == "StatefulSet":
        return "a further replica would be a new member, with claims of its own"
    return "it could not be read" if workload.kind == "Deployment" else "only a Deployment can be given one"


def _objections(
    survey: Survey, closed: Collection[str], deployment: Json, pod: Json, shut: Sequence[BudgetLimit]
) -> Iterator[tuple[str, str]]:
    demand = survey.demands.of(pod)
    yield from survey.surge_rules.objections(deployment, pod, demand.volumes)
    if is_surged(deployment):
        return
    if not all(limit.opens_with_one_more for limit in shut):
        yield WOULD_NOT_HELP, "its budget would allow no eviction with one more replica either"
    trial = Trial(survey.occupancy, closed, ())
    if not demand.unmodelled and not any(Filters(trial, demand).nodes()):
        yield CANNOT_RUN_TWO, f"no node would take the extra pod: {why_no_node(trial, demand)}"
