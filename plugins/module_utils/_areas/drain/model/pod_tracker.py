"""The pods that a drain has met, kept current by watches."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Mapping

from ...._domain.disruption.budgets import Budgets
from ...._domain.disruption.options import DrainOptions
from ...._domain.disruption.verdicts import Judge, Verdict
from ...._domain.disruption.virtual_machines import served_pod_uid
from ...._kube.kinds import DISRUPTION_BUDGET, POD
from ...._kube.objects import controller_of, uid_of
from ...._kube.run import ClusterRun
from ...._kube.trim import trimmer
from ...._kube.watch import View, Watches
from ...._model.data import Json
from ...._model.errors import Forbidden
from .departure import Departure

_MOST_RETURNS = 3
_WHO_CHOSE_THE_NODE = trimmer({"manager": True, "fieldsV1": {"f:spec": {"f:nodeName": True}}})
_POD = dataclasses.replace(
    POD,
    keep={
        "metadata": {**POD.keep["metadata"], "managedFields": _WHO_CHOSE_THE_NODE},
        "spec": {"nodeName": True, "tolerations": True, "volumes": POD.keep["spec"]["volumes"]},
        "status": {"phase": True, "conditions": {"type": True, "status": True}},
    },
)


class PodTracker:
    def __init__(self, run: ClusterRun, watches: Watches, options: Mapping[str, DrainOptions]) -> None:
        self._run, self._judge = run, Judge(run.client, options)
        self._views = {name: watches.add(_POD, fields=f"spec.nodeName={name}") for name in options}
        self._budget_view: View = {}
        try:
            self._budget_view = watches.add(DISRUPTION_BUDGET)
        except Forbidden:
            run.warn("This account may not list poddisruptionbudgets, so evictions that they hold back are slower.")
        self.departures: dict[str, Departure] = {}
        self._returns: Counter[str] = Counter()
        self._at_first: Counter[str] | None = None
        self.refresh()
        self._at_first = Counter(_controller_uid(one.pod) for one in self.departures.values())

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
        for pod in self._run.client.list(_POD, fields=f"spec.nodeName={node_name}"):
            known = self.departures.get(uid_of(pod))
            if known is None or not (known.abandoned or known.verdict.action == "keep"):
                return False
        return True

    def _admit(self, pod: Json) -> Departure:
        one = Departure(pod, self._judge.verdict(pod, self.budgets.over(pod)))
        if self._at_first is not None and one.verdict.action == "evict" and one.can_return:
            controller = _controller_uid(pod)
            self._returns[controller] += 1
            if self._returns[controller] >= _MOST_RETURNS * max(1, self._at_first[controller]):
                reason = "it tolerates the cordon or names this node, and comes back whenever it is evicted"
                one.verdict = Verdict("refuse", reason)
        return one


def _keep_until_gone(one: Departure, served: Departure) -> None:
    """Without the pod that attaches its hot-plugged disks, a running VM gets I/O errors."""
    if served.verdict.action == "keep":
        one.verdict = Verdict("keep", "it attaches a disk to a VM that stays")
    one.held_back = lambda: (
        None if served.gone else f"it attaches a disk to the VM in {served.name}, and stays with it."
    )


def _controller_uid(pod: Json) -> str:
    return str((controller_of(pod) or {}).get("uid", ""))
