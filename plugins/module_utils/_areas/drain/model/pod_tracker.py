"""The pods that a drain has met, kept current by watches."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from ...._domain.cordons.record import cordon_record
from ...._domain.disruption.budgets import Budgets
from ...._domain.disruption.options import DrainOptions
from ...._domain.disruption.returning import POD_ON_A_NODE
from ...._domain.disruption.verdicts import Judge, PodAction
from ...._domain.disruption.virtual_machines import VirtualMachines, served_pod_uid
from ...._domain.disruption.workloads import Workloads
from ...._kube.kinds import DISRUPTION_BUDGET
from ...._kube.nodes import Node
from ...._kube.objects import is_finished, parse_time, uid_of
from ...._kube.run import ClusterRun
from ...._kube.watch import View, Watches
from ...._model.data import Json, dig
from ...._model.errors import Forbidden
from .departure import Departure


class PodTracker:
    def __init__(
        self, run: ClusterRun, watches: Watches, nodes: Sequence[Node], options: Mapping[str, DrainOptions]
    ) -> None:
        self._run, self._judge = run, Judge(run.client, options, Workloads(run.client), VirtualMachines(run.client))
        self._cordoned_at = {node.name: record.time for node in nodes if (record := cordon_record(node))}
        self._views = {name: watches.add(POD_ON_A_NODE, fields=f"spec.nodeName={name}") for name in options}
        self._budget_view: View = {}
        try:
            self._budget_view = watches.add(DISRUPTION_BUDGET)
        except Forbidden:
            run.warn("This account may not list poddisruptionbudgets, so evictions that they hold back are slower.")
        self.departures: dict[str, Departure] = {}
        self._has_begun = False
        self.refresh()
        self._has_begun = True

    def refresh(self) -> None:
        self.budgets = Budgets(self._budget_view.values())
        present = {uid_of(pod): pod for view in self._views.values() for pod in view.values()}
        for uid, one in self.departures.items():
            one.gone, one.pod = uid not in present, present.get(uid, one.pod)
        new = {uid: self._admit(pod) for uid, pod in present.items() if uid not in self.departures}
        self.departures.update(new)
        for one in new.values():
            if served := self.departures.get(served_pod_uid(one.pod) or ""):
                _keep_until_gone(one, served)

    def by_node(self) -> dict[str, list[Departure]]:
        pods: dict[str, list[Departure]] = {name: [] for name in self._views}
        for one in self.departures.values():
            pods[one.node_name].append(one)
        return pods

    def agrees_with_server(self, node_name: str) -> bool:
        """Whether a fresh read shows no pod that should have left."""
        for pod in self._run.client.list(POD_ON_A_NODE, fields=f"spec.nodeName={node_name}"):
            known = self.departures.get(uid_of(pod))
            if known is None or not (known.abandoned or known.verdict.action == "keep"):
                return False
        return True

    def _admit(self, pod: Json) -> Departure:
        one = Departure(pod, self._judge.verdict(pod, self.budgets.over(pod)))
        if one.can_return and not one.leaving and not is_finished(pod) and self._came_after_the_cordon(one):
            one.verdict = PodAction("keep", "it tolerates the cordon or names this node, and came back")
            self._run.warn(f"{one.name} runs on {one.node_name} again: it tolerates the cordon or names this node.")
        return one

    def _came_after_the_cordon(self, one: Departure) -> bool:
        """So a second drain does not evict it again."""
        if one.verdict.action == "keep":
            return False
        created = parse_time(dig(one.pod, "metadata", "creationTimestamp")) or 0
        return self._has_begun or created >= self._cordoned_at.get(one.node_name, math.inf)


def _keep_until_gone(one: Departure, served: Departure) -> None:
    """Without the pod that attaches its hot-plugged disks, a running VM gets I/O errors."""
    if served.verdict.action == "keep":
        one.verdict = PodAction("keep", "it attaches a disk to a VM that stays")
    one.held_back = lambda: (
        None if served.gone else f"it attaches a disk to the VM in {served.name}, and stays with it."
    )
