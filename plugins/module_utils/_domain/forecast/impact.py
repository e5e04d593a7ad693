"""What a drain means for each workload's users."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from ..._model.data import Json
from ..._model.findings import Subject
from ..._model.forecast import Impact, WorkloadImpact
from ..disruption.operators import serves_only_its_node, store_of
from ..survey import Survey
from .predictions import Predictions
from .stay_put import Replicas


def impacts(
    survey: Survey,
    replicas: Replicas,
    leaving: Sequence[Json],
    predictions: Predictions,
    seamless: Collection[Subject],
    heeds_budgets: bool,
) -> Iterator[tuple[Subject, WorkloadImpact]]:
    """The `seamless` workloads start a replacement before the old pod stops."""
    touched = [pod for pod in leaving if predictions.of(pod).outcome != "ends" and not serves_only_its_node(pod)]
    groups: dict[Subject, list[Json]] = {}
    for pod in touched:
        groups.setdefault(survey.workload_of(pod), []).append(pod)
    for workload, pods in groups.items():
        members = survey.pods_of(workload)
        if store_of(pods[0]):
            members = list(replicas.peers(pods[0]))
            pods = [pod for pod in touched if any(pod is member for member in members)]
        ready, going = sum(map(survey.serves, members)), [pod for pod in pods if survey.serves(pod)]
        at_once = 0 if workload in seamless else len(going)
        budgets = survey.budgets_of(pods[0]) if heeds_budgets else []
        if budgets and not budgets[0].operator:
            at_once = min(at_once, max(survey.limit_of(budgets[0]).allowed, 1))
        impact: Impact = "reduced"
        if ready == at_once:
            impact = "down" if all(map(predictions.is_unreplaced, pods)) else "interrupted"
        names = workload.kind, workload.namespace or "", workload.name
        yield workload, WorkloadImpact(*names, ready, ready - at_once, impact)
