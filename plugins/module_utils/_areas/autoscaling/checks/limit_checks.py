"""Checks of the ClusterAutoscaler's limits."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._model.charts import stacked
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, listed
from ..model.groups import Group
from ..model.kinds import SETTINGS_SUBJECT
from ..model.limits import Limit, limits_of
from ..model.log import Sign
from .findings import LIMIT_BELOW_MAXIMA, LIMIT_REACHED
from .inputs import GROUPS, LOG, SETTINGS, logged


@check(LIMIT_REACHED, LIMIT_BELOW_MAXIMA, needs=[SETTINGS, GROUPS, LOG])
def limit_reached(cluster: Cluster) -> Iterator[Finding]:
    if cluster[SETTINGS] is None:
        return
    limits = limits_of(cluster)
    blocked = {limit.field: [one for one in limit.per_machine if _room(one) and limit.blocks(one)] for limit in limits}
    if reached := [limit for limit in limits if blocked[limit.field]]:
        names = sorted({group.name for groups in blocked.values() for group in groups})
        first = reached[0]
        parts = {"control plane": first.on_control_plane, "other nodes": first.used - first.on_control_plane}
        yield LIMIT_REACHED.about(
            SETTINGS_SUBJECT,
            f"{listed(names, 4)} cannot grow: one more node would cross the limit on "
            f"{listed(limit.field for limit in reached)}.",
            evidence=[*(limit.describe() for limit in reached), *logged(cluster, "", Sign.LIMIT)],
            remedy=Remedy("Raise the limit with nodecare.core.cluster_autoscaler, if the cost is acceptable."),
            chart=stacked(f"Use of {first.field}", first.unit, [("in use", parts), ("limit", {"limit": first.most})]),
        )
    elif tight := [limit for limit in limits if _at_maxima(limit) > limit.most]:
        yield LIMIT_BELOW_MAXIMA.about(
            SETTINGS_SUBJECT,
            f"The limit on {listed(limit.field for limit in tight)} will be reached before the sets' maxima.",
            evidence=[
                f"{limit.describe()} That leaves {limit.most - limit.used:g}, and with "
                f"{counted(len(limit.per_machine), 'set')} at the maximum it would have {_at_maxima(limit):g}."
                for limit in tight
            ],
            remedy=Remedy("Nothing, if the limit is meant as a shared budget."),
        )


def _room(group: Group) -> int:
    return max(0, group.bounds.most - (group.replicas or 0)) if group.bounds else 0


def _at_maxima(limit: Limit) -> float:
    return round(limit.used + sum(_room(group) * amount for group, amount in limit.per_machine.items()), 1)
