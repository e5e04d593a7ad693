"""Which of a drain's replacements are never made: because their Job fails, or a quota is full."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..._model.data import Json
from ..._model.findings import Subject
from ..._model.forecast import Prediction
from ..survey import Survey
from .jobs import loss_of

_JOB_UNREAD = Prediction(
    "unknown",
    "its Job could not be read, and may have no retry left",
    "Let the account list jobs, or add them to the dump.",
)


def lost_with_their_jobs(survey: Survey, evicted: Sequence[Json]) -> Iterator[tuple[Json, Prediction]]:
    jobs: dict[Subject, list[Json]] = {}
    for pod in evicted:
        if (workload := survey.workload_of(pod)).kind == "Job":
            jobs.setdefault(workload, []).append(pod)
    for workload, pods in jobs.items():
        if not survey.workloads.can_read("Job"):
            yield from ((pod, _JOB_UNREAD) for pod in pods)
        elif (job := survey.workloads.get(workload)) and (loss := loss_of(job, pods)):
            yield from ((pod, loss) for pod in pods)


def over_a_quota(
    survey: Survey, evicted: Sequence[Json], old_and_new: Sequence[tuple[Json, Json]]
) -> Iterator[tuple[Json, Prediction]]:
    old_pods = {id(new): old for old, new in old_and_new}
    for full in survey.quotas.exceeded(evicted, [new for _old, new in old_and_new]):
        reason = f"the quota {full.quota.name} allows {full.hard} of {full.resource}, too little to replace it"
        prediction = Prediction("stranded", reason, "Raise that quota, or lower the requests.", full.quota)
        yield from ((old_pods[id(new)], prediction) for new in full.pods)
