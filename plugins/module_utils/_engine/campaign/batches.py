"""The order in which a campaign takes its nodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Callable

from ..._domain.forecast.forecaster import Forecaster
from ..._domain.pools.pools import share_of
from ..._model.campaign import Batch
from ..._model.forecast import VERDICTS

RESUMED, ALREADY_OUT, CANARY = "half done", "already out of service", "the canary"


@dataclass(frozen=True)
class Candidate:
    name: str
    host: str
    pool: str
    zone: str | None
    is_control_plane: bool
    limit: str  # Its max_unavailable.
    why: str | None = None


def in_batches(
    candidates: Sequence[Candidate],
    pool_sizes: Counter[str],
    staying_out: Counter[str],
    proven: Collection[bool],
    control_plane_first: bool,
    narrow: Callable[[Sequence[str]], Sequence[str]],
) -> list[Batch]:
    """`staying_out` counts, by pool, the nodes that are out of service and that the campaign will not bring back.

    `proven` has the `is_control_plane` of the nodes that have finished the campaign.
    """
    ordered = sorted(candidates, key=lambda one: (one.is_control_plane, one.pool, one.zone or "", one.name))
    fresh = [one for one in ordered if one.why != RESUMED]
    tiers = [fresh]
    if control_plane_first:
        tiers = [[one for one in fresh if one.is_control_plane], [one for one in fresh if not one.is_control_plane]]
    turns: list[tuple[str | None, list[Candidate]]] = [(RESUMED, [one for one in ordered if one.why == RESUMED])]
    for tier in tiers:
        ordinary = [one for one in tier if one.why is None]
        canary = [one for one in ordinary[:1] if one.is_control_plane not in proven]
        turns += [(ALREADY_OUT, [one for one in tier if one.why]), (CANARY, canary), (None, ordinary[len(canary) :])]

    def width(one: Candidate) -> int:
        if one.is_control_plane:
            return 1
        # Half-done nodes come back together, as the workloads of one may wait for another.
        return (
            len(candidates) if one.why == RESUMED else share_of(one.limit, pool_sizes[one.pool]) - staying_out[one.pool]
        )

    batches: list[Batch] = []
    remaining = len(candidates)
    for why, members in turns:
        groups = _groups(members, width)
        for group in groups if why == RESUMED else (part for whole in groups for part in _split(whole, narrow)):
            remaining -= len(group)
            hosts = {one.name: one.host for one in group}
            batches.append(Batch(len(batches) + 1, hosts, group[0].pool, group[0].zone, why, remaining))
    return batches


def _groups(members: Sequence[Candidate], width: Callable[[Candidate], int]) -> Iterator[list[Candidate]]:
    group: list[Candidate] = []
    for one in members:
        is_alike = bool(group) and (one.pool, one.zone) == (group[0].pool, group[0].zone)
        if group and not (is_alike and len(group) < min(map(width, (*group, one)))):
            yield group
            group = []
        group.append(one)
    if group:
        yield group


def _split(group: list[Candidate], narrow: Callable[[Sequence[str]], Sequence[str]]) -> Iterator[list[Candidate]]:
    while group:
        size = len(narrow([one.name for one in group]))
        yield group[:size]
        group = group[size:]


def narrowed(names: Sequence[str], forecaster: Forecaster) -> Sequence[str]:
    """The first of them, as many as can be out together with no worse a forecast than one by one."""

    def harms(group: Sequence[str]) -> dict[str, int]:
        pods = (pod for node in forecaster.of(group).nodes for pod in node.pods if pod.prediction.verdict != "safe")
        return {pod.full_name: VERDICTS.index(pod.prediction.verdict) for pod in pods}

    alone: dict[str, int] | None = None
    while len(names) > 1 and (together := harms(names)):
        if alone is None:
            alone = {pod: harm for name in names for pod, harm in harms([name]).items()}
        if all(harm <= alone.get(pod, 0) for pod, harm in together.items()):
            break
        names = names[: len(names) * 3 // 4]
    return names
