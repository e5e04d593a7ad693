"""Pods that belong to one node, and are meant to wait for it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import cached_property

from ..._kube.objects import full_name, namespace_of
from ..._kube.pods import is_active, node_name_of
from ..._model.data import Json, dig
from ..._model.forecast import Outcome, Prediction
from ..._model.text import listed
from ..disruption.absences import explain_absence
from ..disruption.operators import CLOUD_NATIVE_PG, store_of
from ..scheduling.constraints import belongs
from ..scheduling.demands import Demand
from ..scheduling.occupancy import Resident
from ..scheduling.trial import Trial
from ..survey import Survey


class Replicas:
    def __init__(self, survey: Survey, is_upgrade: bool) -> None:
        self._survey, self._is_upgrade = survey, is_upgrade

    def waiting(self, resident: Resident, trial: Trial, is_pinned: bool = False) -> Prediction | None:
        """For a pod whose replacement can go only to its own node. None for any other, and where no peer stays."""
        pod, demand = resident.pod, resident.demand
        may_be_bound = demand.ports or demand.anti_affinity or demand.spreads or not any(trial.candidates(demand))
        members = self.peers(pod) if is_pinned or may_be_bound else []
        if len(members) < 2 or not (is_pinned or self._has_no_other_place(demand, members, trial)):
            return None
        if not is_pinned and not self._may_return(resident):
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

    def peers(self, pod: Json) -> Sequence[Json]:
        """With the pod itself."""
        return self._groups[self._group_of(pod)]

    def _has_no_other_place(self, demand: Demand, members: Sequence[Json], trial: Trial) -> bool:
        """Each node that could take it is closed to it by a peer. A mere lack of room is another matter."""
        filters = trial.filters(demand)
        places = (name for name in trial.candidates(demand) if not filters.is_closed_by_peers(name))
        # With one pod to a node, a peer that is Pending now takes one of the places.
        promised = sum(not node_name_of(other) for other in members) if demand.keys_that_part(demand) else 0
        return next(itertools.islice(places, promised, None), None) is None

    def _may_return(self, pod: Resident) -> bool:
        """Its node may have lost a label, or gained a taint, since the pod was placed."""
        return belongs(pod.demand.spec, self._survey.occupancy.nodes[pod.node])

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
        return has_a_claim or store_of(pod) is not None

    @cached_property
    def _groups(self) -> dict[object, list[Json]]:
        groups: dict[object, list[Json]] = {}
        for pod in filter(is_active, self._survey.pods):
            groups.setdefault(self._group_of(pod), []).append(pod)
        return groups

    def _group_of(self, pod: Json) -> object:
        """A store may have a StatefulSet for each zone, under one budget."""
        if store := store_of(pod):
            return namespace_of(pod), store
        # CloudNativePG has one budget for the primary and another for its replicas.
        if not self._has_data(pod) or CLOUD_NATIVE_PG.owns(pod):
            return self._survey.workload_of(pod)
        return next(iter(self._survey.budgets_of(pod)), None) or self._survey.workload_of(pod)
