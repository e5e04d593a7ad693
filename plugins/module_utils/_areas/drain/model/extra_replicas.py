"""Running an extra replica while a Deployment's pod is evicted."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from ...._domain.disruption.quotas import Quotas
from ...._domain.disruption.surge import add_replica, remove_replicas
from ...._domain.disruption.surge_rules import SurgeRules
from ...._domain.disruption.workloads import title_of
from ...._domain.forecast.surging import Surge
from ...._kube.kinds import DEPLOYMENT
from ...._kube.objects import full_name, uid_of
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import dig
from .pod_tracker import PodTracker


@contextlib.contextmanager
def extra_replicas(run: ClusterRun, watches: Watches, tracker: PodTracker, surges: Sequence[Surge]) -> Iterator[None]:
    """Afterwards the counts are as they were, also those that a killed run had raised for these nodes."""
    rules = SurgeRules(run.client, Quotas(run.client))
    try:
        for surge in (surge for surge in surges if not surge.objections):
            count = add_replica(run, rules, surge.deployment, surge.nodes)
            run.progress(f"{title_of(surge.workload)} {'would get' if run.check_mode else 'gets'} an extra replica")
            gate = _Gate(watches, surge, count)
            for uid in {uid_of(pod) for pod in surge.pods} & tracker.departures.keys():
                tracker.departures[uid].held_back = gate.why_closed
        yield
    finally:
        remove_replicas(run, list(tracker.by_node()))


class _Gate:
    """It opens when the extra pod is available, and stays open: from then on, the budget decides."""

    def __init__(self, watches: Watches, surge: Surge, count: int) -> None:
        self._surge, self._count, self._open = surge, count, False
        self._view = watches.add(DEPLOYMENT, surge.workload.namespace, fields=f"metadata.name={surge.workload.name}")

    def why_closed(self) -> str | None:
        deployment = self._view.get(full_name(self._surge.deployment))
        available = dig(deployment, "status", "availableReplicas", default=0)
        self._open = self._open or deployment is None or available >= self._count
        if self._open:
            return None
        if dig(deployment, "spec", "replicas") < self._count:
            return (
                f"something has taken the extra replica of {title_of(self._surge.workload)} away again. Find its owner."
            )
        return (
            f"the extra replica of {title_of(self._surge.workload)} is not available. See why its pod does not start."
        )
