"""Proofs by counting, which settle most drains without trying any order. Each errs only by proving nothing."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .demands import Demand
from .trial import Filters, Skew, Trial

_ON_THE_NODE = ""  # In place of a topology key, for pods that exclude each other only on one node.


class Competition:
    """What the other pods that look for a node could take from one pod."""

    def __init__(self, trial: Trial, waiting: Mapping[Demand, int]) -> None:
        self._trial, self._waiting = trial, {demand: count for demand, count in waiting.items() if count}
        self._totals = _total(self._waiting)
        self._exclusive = [demand for demand in self._waiting if demand.anti_affinity or demand.ports]

    def leaves_a_node_for(self, demand: Demand) -> bool:
        """Whether it has a node left, wherever the others go."""
        filters = Filters(self._trial, demand)
        if filters.is_first and any(demand.is_drawn_to(other) for other in self._others(demand)):
            return False
        if self._holds(demand, filters, self._totals - _total({demand: 1})):
            return True
        # A closer look: pods that share no node with it take none of its room.
        candidates, rivals = self._trial.occupancy.candidates, self._others(demand)
        near = {one: n for one, n in rivals.items() if not candidates(one).keys().isdisjoint(candidates(demand))}
        return len(near) < len(rivals) and self._holds(demand, filters, _total(near))

    def _others(self, demand: Demand) -> dict[Demand, int]:
        counts = ((other, count - (other is demand)) for other, count in self._waiting.items())
        return {other: count for other, count in counts if count}

    def _holds(self, demand: Demand, filters: Filters, load: Counter[str]) -> bool:
        coarsest = min(filters.skews, key=lambda skew: len(skew.domains), default=None)
        finer = [skew for skew in filters.skews if skew is not coarsest]
        closers = self._closers(demand, finer)
        nodes = (
            name
            for name in self._trial.candidates(demand)
            if not any(filters.lasting_obstacles(name))
            and not any(filters.affinity_obstacles(name))
            and not any(reason for skew in finer for reason in filters.spread_obstacles(skew, name))
        )
        if coarsest is None:
            return self._outlast(demand, nodes, closers, load)
        return self._spread_holds(demand, coarsest, nodes, closers, load)

    def _closers(self, demand: Demand, skews: Sequence[Skew]) -> Counter[str]:
        """By topology key, how many of the others could each close a whole domain to it."""
        closers: Counter[str] = Counter()
        for other in self._waiting if demand.anti_affinity or skews else self._exclusive:
            keys = demand.keys_that_part(other) | {s.spread.term.key for s in skews if s.spread.term.selects(other)}
            for key in keys | ({_ON_THE_NODE} if demand.shares_a_port(other) else set()):
                closers[key] += self._waiting[other] - (other is demand)
        return +closers

    def _spread_holds(
        self, demand: Demand, skew: Skew, nodes: Iterable[str], closers: Counter[str], load: Counter[str]
    ) -> bool:
        term, labels = skew.spread.term, self._trial.occupancy.labels
        arriving = sum(count for other, count in self._others(demand).items() if term.selects(other))
        members: dict[str, list[str]] = {}
        dependable: set[str] = set()  # Domains in which some node is sure to have room.
        for name in (name for name in nodes if term.key in labels[name]):
            domain = labels[name][term.key]
            members.setdefault(domain, []).append(name)
            if domain not in dependable and self._outlast(demand, members[domain], closers, load):
                dependable.add(domain)
                if sum(max(0, skew.places_in(one, skew.least)) for one in dependable) > arriving:
                    return True
        # The emptiest domain is always open, so only one without room can hold the pod back.
        least = min((skew.counts.get(one, 0) for one in skew.domains if one not in dependable), default=None)
        if len(skew.domains) < skew.spread.min_domains or not dependable:
            return False
        return least is None or sum(max(0, skew.places_in(one, least)) for one in dependable) > arriving

    def _outlast(self, demand: Demand, nodes: Iterable[str], closers: Counter[str], load: Counter[str]) -> bool:
        """Whether these are more nodes than the others can close and fill together."""
        spare: dict[str, list[int]] = {}
        apart, count = self._in_separate_domains(nodes, closers), 0
        while more := list(itertools.islice(apart, max(count, 1))):
            count += len(more)
            for name in more:
                free = self._trial.free(name)
                amounts = ((resource, free[resource] - amount) for resource, amount in demand.requests.items())
                for resource, amount in (
                    *amounts,
                    *(self._trial.attachments_left(demand, name) if demand.disks else ()),
                ):
                    spare.setdefault(resource, []).append(amount)
            if count > sum(closers.values()) + sum(_fillable(amounts, load[one]) for one, amounts in spare.items()):
                return True
        return False

    def _in_separate_domains(self, nodes: Iterable[str], keys: Iterable[str]) -> Iterator[str]:
        seen: set[tuple[str, str]] = set()
        for name in nodes:
            labels = self._trial.occupancy.labels[name]
            domains = {(key, labels[key]) for key in keys if key in labels}
            if seen.isdisjoint(domains):
                seen |= domains
                yield name


def cannot_all_fit(trial: Trial, waiting: Mapping[Demand, int]) -> bool:
    """Whether the nodes that could take these pods have too little of something."""
    nodes = {demand: _possible_nodes(trial, demand) for demand, count in waiting.items() if count}
    if any(_most_copies(trial, demand, names) < waiting[demand] for demand, names in nodes.items()):
        return True
    for resource, needed in _total({demand: waiting[demand] for demand in nodes}, with_disks=False).items():
        usable = {name for demand, names in nodes.items() if resource in demand.requests for name in names}
        if needed > sum(trial.free(name)[resource] for name in usable):
            return True
    return False


def _possible_nodes(trial: Trial, demand: Demand) -> list[str]:
    filters = Filters(trial, demand)
    return [name for name in trial.candidates(demand) if not any(filters.lasting_obstacles(name))]


def _most_copies(trial: Trial, demand: Demand, names: Sequence[str]) -> int:
    labels = trial.occupancy.labels
    limits = [sum(min(trial.free(name)[one] // amount for one, amount in demand.requests.items()) for name in names)]
    limits += [len(names)] if demand.ports else []
    for key in demand.keys_that_part(demand):
        limits += [len({labels[name][key] for name in names})] if all(key in labels[name] for name in names) else []
    return min(limits)


def _total(waiting: Mapping[Demand, int], with_disks: bool = True) -> Counter[str]:
    """By resource, and by the driver of their volumes."""
    total: Counter[str] = Counter()
    for demand, count in waiting.items():
        for resource, amount in demand.requests.items():
            total[resource] += amount * count
        if with_disks:
            for driver, _handle in demand.disks:
                total[driver] += count
    return total


def _fillable(spare: Sequence[int], load: int) -> int:
    """How many nodes this load can leave without room, if it goes to the fullest first."""
    return sum(needed <= load for needed in itertools.accumulate(amount + 1 for amount in sorted(spare)))
