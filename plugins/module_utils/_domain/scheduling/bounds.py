"""Proofs by counting, which settle most drains without trying any order. Each errs only by proving nothing."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from .demands import Demand
from .trial import Filters, Skew, Trial

_ON_THE_NODE = ""  # In place of a topology key, for pods that exclude each other only on one node.


class Competition:
    """What the other pods that look for a node could take from one pod."""

    def __init__(self, trial: Trial, waiting: Mapping[Demand, int]) -> None:
        self._trial, self._waiting = trial, {demand: count for demand, count in waiting.items() if count}
        self._totals, self._rivals = _total(self._waiting), sum(self._waiting.values()) - 1
        self._by_namespace: dict[str, list[Demand]] = {}
        for demand in self._waiting:
            self._by_namespace.setdefault(demand.namespace, []).append(demand)
        self._far_reaching = [demand for demand in self._waiting if demand.reaches_other_namespaces]

    def leaves_a_node_for(self, demand: Demand) -> bool:
        """Whether it has a node left, wherever the others go."""
        filters = self._trial.filters(demand)
        if filters.is_first and any(demand.is_drawn_to(other) for other in self._others(demand)):
            return False
        if self._holds(demand, filters, self._load_beside(demand)):
            return True
        # A closer look: pods that share no node with it take none of its room.
        with_room, rivals = self._trial.occupancy.with_room, self._others(demand)
        near = {one: n for one, n in rivals.items() if not with_room(one).keys().isdisjoint(with_room(demand))}
        return len(near) < len(rivals) and self._holds(demand, filters, _total(near))

    def _load_beside(self, demand: Demand) -> Mapping[str, int]:
        own = _total({demand: 1})
        return {name: amount - own.get(name, 0) for name, amount in self._totals.items()}

    def _others(self, demand: Demand) -> dict[Demand, int]:
        counts = ((other, count - (other is demand)) for other, count in self._waiting.items())
        return {other: count for other, count in counts if count}

    def _holds(self, demand: Demand, filters: Filters, load: Mapping[str, int]) -> bool:
        coarsest = min(filters.skews, key=lambda skew: len(skew.domains), default=None)
        finer = [skew for skew in filters.skews if skew is not coarsest]
        closers = self._closers(demand, finer)

        def keeps_one(names: Collection[str]) -> bool:
            if not finer and self._are_plenty(demand, filters, len(names), closers):
                return True
            nodes = (
                name
                for name in names
                if name not in self._trial.closed
                and not any(filters.lasting_obstacles(name))
                and not any(filters.affinity_obstacles(name))
                and not any(reason for skew in finer for reason in filters.spread_obstacles(skew, name))
            )
            return self._outlast(demand, nodes, closers, load)

        roomy = self._trial.occupancy.with_room(demand)
        if coarsest is None:
            return keeps_one(roomy)
        domains = self._trial.occupancy.by_domain(roomy, coarsest.spread.term.key)
        return self._spread_holds(demand, coarsest, (domain for domain, names in domains.items() if keeps_one(names)))

    def _are_plenty(self, demand: Demand, filters: Filters, roomy: int, closers: Collection[str]) -> bool:
        """Without a look at any node: each other pod takes the room of one node at most."""
        ruled_out = filters.nodes_ruled_out()
        closes_more = any(key not in self._trial.occupancy.unique_labels for key in closers)
        if ruled_out is None or closes_more or demand.affinity or demand.ports or demand.disks:
            return False
        return roomy > len(self._trial.closed) + ruled_out + len(self._trial.placed) + self._rivals

    def _neighbours(self, demand: Demand) -> Iterable[Demand]:
        """Those whose rules may bear on it, or its rules on them."""
        if demand.reaches_other_namespaces:
            return self._waiting
        return dict.fromkeys((*self._by_namespace.get(demand.namespace, ()), *self._far_reaching))

    def _closers(self, demand: Demand, skews: Sequence[Skew]) -> Counter[str]:
        """By topology key, how many of the others could each close a whole domain to it."""
        closers: Counter[str] = Counter()
        for other in self._neighbours(demand):
            keys = demand.keys_that_part(other) | {s.spread.term.key for s in skews if s.spread.term.selects(other)}
            for key in keys | ({_ON_THE_NODE} if demand.shares_a_port(other) else set()):
                closers[key] += self._waiting[other] - (other is demand)
        return +closers

    def _spread_holds(self, demand: Demand, skew: Skew, sure_of_room: Iterable[str]) -> bool:
        selected = filter(skew.spread.term.selects, self._neighbours(demand))
        arriving = sum(self._waiting[other] - (other is demand) for other in selected)
        dependable: set[str] = set()
        places = 0
        for domain in sure_of_room:
            dependable.add(domain)
            places += max(0, skew.places_in(domain, skew.least))
            if places > arriving:
                return True
        # The emptiest domain is always open, so only one without room can hold the pod back.
        least = min((skew.counts.get(one, 0) for one in skew.domains if one not in dependable), default=None)
        if len(skew.domains) < skew.spread.min_domains or not dependable:
            return False
        return least is None or sum(max(0, skew.places_in(one, least)) for one in dependable) > arriving

    def _outlast(self, demand: Demand, nodes: Iterable[str], closers: Counter[str], load: Mapping[str, int]) -> bool:
        """Whether these are more nodes than the others can close and fill together."""
        spare: dict[str, list[int]] = {}
        apart, count = self._in_separate_domains(nodes, closers), 0
        while more := list(itertools.islice(apart, max(count, 4))):
            count += len(more)
            for name in more:
                free = self._trial.free(name)
                amounts = ((resource, free[resource] - amount) for resource, amount in demand.requests.items())
                for resource, amount in (
                    *amounts,
                    *(self._trial.attachments_left(demand, name) if demand.disks else ()),
                ):
                    spare.setdefault(resource, []).append(amount)
            filled = sum(_fillable(amounts, load.get(one, 0)) for one, amounts in spare.items())
            if count > sum(closers.values()) + min(filled, self._rivals):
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
    if not all(any(trial.with_room(demand)) for demand in waiting):
        return True
    nodes = {demand: _possible_nodes(trial, demand) for demand in waiting}
    if any(_most_copies(trial, demand, names) < waiting[demand] for demand, names in nodes.items()):
        return True
    for resource in {resource for demand in nodes for resource in demand.requests}:
        sizes = {demand: demand.requests[resource] for demand in nodes if resource in demand.requests}
        # The pods of at least some size cannot use the scraps of room that are smaller.
        for least in set(sizes.values()):
            large = [demand for demand, size in sizes.items() if size >= least]
            room = [trial.free(name)[resource] for name in set().union(*(nodes[demand] for demand in large))]
            if sum(sizes[demand] * waiting[demand] for demand in large) > sum(room):
                return True
            if sum(waiting[demand] for demand in large) > sum(free // least for free in room):
                return True
    return False


def _possible_nodes(trial: Trial, demand: Demand) -> list[str]:
    filters = trial.filters(demand)
    return [name for name in trial.with_room(demand) if not any(filters.lasting_obstacles(name))]


def _most_copies(trial: Trial, demand: Demand, names: Sequence[str]) -> int:
    labels = trial.occupancy.labels
    limits = [sum(min(trial.free(name)[one] // amount for one, amount in demand.requests.items()) for name in names)]
    limits += [len(names)] if demand.ports else []
    for key in demand.keys_that_part(demand):
        limits += [len({labels[name][key] for name in names})] if all(key in labels[name] for name in names) else []
    return min(limits)


def _total(waiting: Mapping[Demand, int]) -> Counter[str]:
    """By resource, and by the driver of their volumes."""
    total: Counter[str] = Counter()
    for demand, count in waiting.items():
        for resource, amount in demand.requests.items():
            total[resource] += amount * count
        for driver, _handle in demand.disks:
            total[driver] += count
    return total


def _fillable(spare: Sequence[int], load: int) -> int:
    """How many nodes this load can leave without room, if it goes to the fullest first."""
    return sum(needed <= load for needed in itertools.accumulate(amount + 1 for amount in sorted(spare)))
