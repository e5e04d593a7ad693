"""The workload that a pod belongs to, and whether it is as available as it was."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from ..._kube.kinds import DEPLOYMENT, JOB, REPLICA_SET, STATEFUL_SET
from ..._kube.lookup import list_if_possible
from ..._kube.objects import holds, subject_of
from ..._kube.pods import is_active, workload_of
from ..._kube.source import Source
from ..._model.data import Json
from ..._model.findings import Subject

WORKLOAD_KINDS = {kind.kind: kind for kind in (DEPLOYMENT, STATEFUL_SET, REPLICA_SET, JOB)}


def title_of(workload: Subject) -> str:
    return f"{workload.kind} {workload.namespace}/{workload.name}"


def is_serving(pod: Json) -> bool:
    return is_active(pod) and holds(pod, "Ready")


def serving_counts(pods: Iterable[Json]) -> Counter[Subject]:
    return Counter(workload_of(pod) for pod in pods if is_serving(pod))


class Workloads:
    """Each kind is listed when it is first asked for."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._read: dict[str, Mapping[Subject, Json] | None] = {}

    def get(self, workload: Subject) -> Json | None:
        return (self._of_kind(workload.kind) or {}).get(workload)

    def can_read(self, kind: str) -> bool:
        return self._of_kind(kind) is not None

    def _of_kind(self, kind: str) -> Mapping[Subject, Json] | None:
        if kind not in self._read:
            found = list_if_possible(self._source, WORKLOAD_KINDS[kind]) if kind in WORKLOAD_KINDS else None
            self._read[kind] = None if found is None else {subject_of(one): one for one in found}
        return self._read[kind]
