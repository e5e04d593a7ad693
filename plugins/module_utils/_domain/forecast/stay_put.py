"""Pods that belong to one node, and are meant to wait for it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import cached_property

from ..._kube.objects import controller_of, full_name, labels_of, namespace_of
from ..._kube.pods import is_active, node_name_of, workload_of
from ..._model.data import Json, dig
from ..._model.forecast import Outcome, Prediction
from ..._model.text import listed
from ..disruption.absences import explain_absence
from ..scheduling.constraints import belongs
from ..scheduling.trial import Filters, Trial
from ..survey import Survey

_NODE_HELPERS = ("rook-ceph-crashcollector", "rook-ceph-exporter")
_CONTROL_PLANE_HELPERS = ("guard", "installer", "pruner")
_STORAGE_DAEMONS = ("rook-ceph-osd", "rook-ceph-mon", "rook-ceph-mgr", "rook-ceph-mds")  # A Deployment for each.


def serves_only_its_node(pod: Json) -> bool:
    """An operator runs one on each node, and brings it back with the node."""
    labels, is_openshifts = labels_of(pod), namespace_of(pod).startswith("openshift-")
    if labels.get("app") in _CONTROL_PLANE_HELPERS and is_openshifts and not controller_of(pod):
        return True
    return labels.get("app") in _NODE_HELPERS or labels.get("longhorn.io/component") == "instance-manager"


class Replicas:
    def __init__(self, survey: Survey, is_upgrade: bool) -> None:
        self._survey, self._is_upgrade = survey, is_upgrade

    def waiting(self, pod: Json, trial: Trial, is_pinned: bool = False) -> Prediction | None:
        """For a pod whose replacement can go only to its own node. None for any other, and where no peer stays."""
        demand = self._survey.demands.of(pod)
        may_be_bound = demand.ports or demand.anti_affinity or demand.spreads or not any(trial.candidates(demand))
        members = self._groups[self._group_of(pod)] if is_pinned or may_be_bound else []
        if len(members) < 2 or not (is_pinned or self._has_no_other_place(pod, members, trial)):
            return None
        if not is_pinned and not self._may_return(pod):
            return None
        staying, has_data = self._fewest_serving(pod, members, trial), self._has_data(pod)
        waits = "its replacement waits for this node"
        # A store may need a majority, and has none to spare while a member is unhealthy.
        all_serve = all(self._survey.serves(other) for other in members if other is not pod)
        if 2 * staying >= len(members) and (all_serve or not has_data):
            return Prediction("waits", f"{waits}, while {staying} of its workload's {len(members)} pods serve")
        reason = f"{waits}, and only {staying} of its workload's {len(members)} pods would serve"
        absence = explain_absence(self._survey, members)
        if absence and absence.passing:
            return Prediction("unknown", f"{reason}, as {absence.reason}", absence.cure, passing=True)
        is_outage = has_data or not staying
        if absence:
            outcome: Outcome = "stranded" if is_outage else "at_risk"
            return Prediction(outcome, f"{reason}, as {absence.reason}", absence.cure, absence.node)
        if is_outage:
            return None
        unready = listed((full_name(other) for other in members if not self._survey.serves(other)), 3)
        return Prediction("at_risk", reason, f"Fix {unready} first." if unready else "Take fewer nodes out at once.")

    def _has_no_other_place(self, pod: Json, members: Sequence[Json], trial: Trial) -> bool:
        """Each node that could take it is closed to it by a peer. A mere lack of room is another matter."""
        demand = self._survey.demands.of(pod)
        filters = Filters(trial, demand)
        places = (name for name in trial.candidates(demand) if not filters.is_closed_by_peers(name))
        # With one pod to a node, a peer that is Pending now takes one of the places.
        promised = sum(not node_name_of(other) for other in members) if demand.keys_that_part(demand) else 0
        return next(itertools.islice(places, promised, None), None) is None

    def _may_return(self, pod: Json) -> bool:
        """Its node may have lost a label, or gained a taint, since the pod was placed."""
        return belongs(self._survey.demands.of(pod).spec, self._survey.occupancy.nodes[node_name_of(pod)])

    def _fewest_serving(self, pod: Json, members: Sequence[Json], trial: Trial) -> int:
        serving = [other for other in members if self._survey.serves(other)]
        leaving = sum(node_name_of(other) in trial.closed for other in serving)
        budgets = self._survey.budgets_of(pod)
        if self._is_upgrade and budgets and leaving > 1:
            # The budget holds the other nodes' drains until this node is back.
            leaving = min(leaving, max(self._survey.limit_of(budgets[0]).allowed, 1))
        return len(serving) - leaving

    def _has_data(self, pod: Json) -> bool:
        has_a_claim = any("persistentVolumeClaim" in one for one in dig(pod, "spec", "volumes", default=()))
        return has_a_claim or labels_of(pod).get("app") in _STORAGE_DAEMONS

    @cached_property
    def _groups(self) -> dict[object, list[Json]]:
        groups: dict[object, list[Json]] = {}
        for pod in filter(is_active, self._survey.pods):
            groups.setdefault(self._group_of(pod), []).append(pod)
        return groups

    def _group_of(self, pod: Json) -> object:
        """A store may have a StatefulSet for each zone, under one budget."""
        if (app := labels_of(pod).get("app")) in _STORAGE_DAEMONS:
            return namespace_of(pod), app
        budgets = self._survey.budgets_of(pod) if self._has_data(pod) else ()
        return next(iter(budgets), None) or workload_of(pod)
