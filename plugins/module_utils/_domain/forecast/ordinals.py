"""A StatefulSet with ordered pods makes one only when all those before it are Ready."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from ..._kube.objects import full_name, name_of
from ..._kube.pods import node_name_of
from ..._model.data import Json, dig
from ..._model.forecast import Prediction
from ..disruption.absences import explain_absence
from ..survey import Survey
from .predictions import Predictions

_CURE = "Repair that pod first. A StatefulSet with podManagementPolicy Parallel does not wait."


def ordinal_of(pod: Json) -> int:
    number = name_of(pod).rpartition("-")[2]
    return int(number) if number.isdecimal() else 0


def _pods_before(pod: Json, survey: Survey) -> list[Json]:
    """Empty for a pod whose controller does not wait for them."""
    workload = survey.workload_of(pod)
    stateful_set = survey.workloads.get(workload) if workload.kind == "StatefulSet" else None
    if stateful_set is None or dig(stateful_set, "spec", "podManagementPolicy") == "Parallel":
        return []
    return [other for other in survey.pods_of(workload) if ordinal_of(other) < ordinal_of(pod)]


def behind_the_unready(pod: Json, closed: Collection[str], survey: Survey) -> Iterator[Prediction]:
    for other in (other for other in _pods_before(pod, survey) if not survey.serves(other)):
        reason = f"its StatefulSet does not make it again until {full_name(other)} is Ready"
        absence = explain_absence(survey, [other])
        if node_name_of(other) in closed:
            yield Prediction("unknown", f"{reason}, which that pod may be on another node", _CURE)
        elif absence and absence.passing:
            yield Prediction("unknown", f"{reason}, and {absence.reason}", absence.cure, passing=True)
        else:
            yield Prediction("stranded", reason, _CURE)


def note_those_behind_a_gap(
    pods: Sequence[Json], closed: Collection[str], survey: Survey, predictions: Predictions
) -> None:
    """For the pods behind one that is evicted with them, and whose replacement does not start."""
    for pod in pods:
        gap = next(filter(predictions.is_unreplaced, _pods_before(pod, survey)), None)
        if gap is None or predictions.is_unreplaced(pod):
            continue
        members = survey.pods_of(survey.workload_of(pod))
        serving = sum(survey.serves(one) and node_name_of(one) not in closed for one in members)
        reason = f"its StatefulSet does not make it again until {full_name(gap)} is back"
        if 2 * serving >= len(members):
            predictions.note(pod, Prediction("waits", f"{reason}, while {serving} of its {len(members)} pods serve"))
        else:
            predictions.note(
                pod, Prediction("stranded", reason, "Give that pod a node, or take fewer nodes out at once.")
            )
