"""Pods that belong to one node, and are meant to wait for it."""

from __future__ import annotations

from collections.abc import Collection

from ..._kube.objects import controller_of, labels_of, namespace_of
from ..._kube.pods import is_active, node_name_of
from ..._model.data import Json
from ..._model.forecast import Prospect
from ..disruption.workloads import is_serving, workload_of
from ..scheduling.constraints import label_obstacles
from ..scheduling.occupancy import reaches
from .survey import Survey

_NODE_HELPERS = ("rook-ceph-crashcollector", "rook-ceph-exporter")
_STORAGE_DAEMONS = ("rook-ceph-osd", "rook-ceph-mon")  # Each is a Deployment of its own, on a disk of its host.


def serves_only_its_node(pod: Json) -> bool:
    """An operator runs one on each node, and brings it back with the node."""
    labels = labels_of(pod)
    is_guard = labels.get("app") == "guard" and namespace_of(pod).startswith("openshift-") and not controller_of(pod)
    return is_guard or labels.get("app") in _NODE_HELPERS or labels.get("longhorn.io/component") == "instance-manager"


class Replicas:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._groups: dict[object, list[Json]] | None = None

    def waiting(self, pod: Json, closed: Collection[str]) -> Prospect | None:
        """For a member of a replicated store whose data is on this node, while its peers are healthy."""
        if not self._has_its_data_here(pod):
            return None
        peers = [other for other in self._members(pod) if other is not pod]
        staying = [other for other in peers if node_name_of(other) not in closed]
        if not all(map(is_serving, peers)) or len(staying) < len(peers) + 1 - len(staying):
            return None
        return Prospect("waits", f"its data is on this node, and {len(staying)} of its peers stay and are Ready")

    def _has_its_data_here(self, pod: Json) -> bool:
        demand, home = self._survey.demands.of(pod), node_name_of(pod)
        others = [node for name, node in self._survey.occupancy.nodes.items() if name != home]
        if labels_of(pod).get("app") in _STORAGE_DAEMONS and all(any(label_obstacles(demand.spec, n)) for n in others):
            return True
        return any(not any(reaches(volume, node) for node in others) for volume in demand.volumes)

    def _members(self, pod: Json) -> list[Json]:
        if self._groups is None:
            self._groups = {}
            for other in filter(is_active, self._survey.pods):
                self._groups.setdefault(self._group_of(other), []).append(other)
        return self._groups[self._group_of(pod)]

    def _group_of(self, pod: Json) -> object:
        if (app := labels_of(pod).get("app")) in _STORAGE_DAEMONS:
            return namespace_of(pod), app
        return next(iter(self._survey.budgets_of(pod)), None) or workload_of(pod)
