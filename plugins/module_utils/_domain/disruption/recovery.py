"""Whether workloads are as available as they were before their pods were moved."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from ..._kube.client import Client
from ..._kube.kinds import POD
from ..._kube.objects import is_finished, name_of
from ..._kube.pods import is_active, node_name_of, why_unschedulable, workload_of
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


def owed_to(
    client: Client, stuck: Iterable[Json], everyone: Iterable[Json], dead: Collection[str]
) -> dict[Subject, int]:
    """For the workloads of pods on a dead node, how many Ready pods each must have elsewhere."""
    workloads = {workload for workload in map(workload_of, stuck) if workload.kind not in _NOT_KEPT_RUNNING}
    pods = (pod for pod in everyone if is_serving(pod) or (node_name_of(pod) in dead and not is_finished(pod)))
    counts = Counter(map(workload_of, pods))
    # Some of the stuck pods may have been replaced already.
    limits = {workload: _replicas(client, workload) for workload in workloads}
    return {one: counts[one] if limit is None else min(counts[one], limit) for one, limit in limits.items()}


def _replicas(client: Client, workload: Subject) -> int | None:
    if kind := WORKLOAD_KINDS.get(workload.kind):
        with contextlib.suppress(Unavailable):
            return int(dig(client.get(kind, workload.name, workload.namespace), "spec", "replicas", default=0))
    return None


class Recovery:
    def __init__(
        self, client: Client, watches: Watches, before: Mapping[Subject, int], away_from: Collection[str] = ()
    ) -> None:
        self._client, self._wanted, self._away_from = client, dict(before), away_from
        self._views = [watches.add(POD, namespace) for namespace in namespaces_to_read(before)]

    def shortfalls(self, excuses_the_unschedulable: bool = False) -> Iterator[str]:
        pods: dict[Subject, list[Json]] = {workload: [] for workload in self._wanted}
        for pod in (pod for view in self._views for pod in view.values() if is_active(pod)):
            if node_name_of(pod) not in self._away_from:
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
        if (replicas := _replicas(self._client, workload)) is not None:
            return replicas
        # A workload of another kind may take a while to make the pod that a dead node has held.
        return self._wanted[workload] if present or self._away_from or workload.kind in WORKLOAD_KINDS else 0


def _why(unready: list[Json]) -> str:
    if not unready:
        return ""
    stuck = next((pod for pod in unready if why_unschedulable(pod)), None)
    return f" ({name_of(stuck)} has no node)" if stuck else f" ({name_of(unready[0])} is not Ready)"
