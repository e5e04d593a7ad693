"""Whether workloads are as available as they were before their pods were moved."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping

from ..._kube.client import Client
from ..._kube.kinds import POD
from ..._kube.objects import name_of
from ..._kube.pods import is_active, why_unschedulable, workload_of
from ..._kube.watch import Watches
from ..._model.data import Json, dig
from ..._model.errors import Unavailable
from ..._model.findings import Subject
from .workloads import WORKLOAD_KINDS, is_serving, serving_counts, title_of

_NOT_KEPT_RUNNING = ("Pod", "Job", "DaemonSet", "Node")
_MOST_NAMESPACES_READ_SINGLY = 5


def namespaces_to_read(workloads: Iterable[Subject]) -> Collection[str | None]:
    namespaces = {workload.namespace for workload in workloads}
    return namespaces if len(namespaces) <= _MOST_NAMESPACES_READ_SINGLY else [None]


def availability(moved: Iterable[Json], everyone: Iterable[Json]) -> dict[Subject, int]:
    """For the workloads of the moved pods, how many Ready pods each has."""
    counts = serving_counts(everyone)
    workloads = (workload_of(pod) for pod in moved if is_serving(pod))
    return {workload: counts[workload] for workload in workloads if workload.kind not in _NOT_KEPT_RUNNING}


class Recovery:
    def __init__(self, client: Client, watches: Watches, before: Mapping[Subject, int]) -> None:
        self._client, self._wanted = client, dict(before)
        self._views = [watches.add(POD, namespace) for namespace in namespaces_to_read(before)]

    def shortfalls(self, excuses_the_unschedulable: bool = False) -> Iterator[str]:
        pods: dict[Subject, list[Json]] = {workload: [] for workload in self._wanted}
        for pod in (pod for view in self._views for pod in view.values() if is_active(pod)):
            pods.get(workload_of(pod), []).append(pod)
        for workload, own in pods.items():
            unready = [pod for pod in own if not is_serving(pod)]
            ready = len(own) - len(unready)
            if ready < self._wanted[workload] and not unready:
                self._wanted[workload] = min(self._wanted[workload], self._replicas(workload, ready))
            excused = sum(bool(why_unschedulable(pod)) for pod in unready) if excuses_the_unschedulable else 0
            if ready + excused < self._wanted[workload]:
                yield f"{title_of(workload)} has {ready} of its {self._wanted[workload]} Ready pods{_why(unready)}"

    def _replicas(self, workload: Subject, present: int) -> int:
        """It may have been scaled down or deleted meanwhile."""
        if kind := WORKLOAD_KINDS.get(workload.kind):
            with contextlib.suppress(Unavailable):
                return int(
                    dig(self._client.get(kind, workload.name, workload.namespace), "spec", "replicas", default=0)
                )
        return self._wanted[workload] if present or kind else 0


def _why(unready: list[Json]) -> str:
    if not unready:
        return ""
    stuck = next((pod for pod in unready if why_unschedulable(pod)), None)
    return f" ({name_of(stuck)} has no node)" if stuck else f" ({name_of(unready[0])} is not Ready)"
