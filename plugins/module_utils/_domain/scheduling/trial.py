"""The scheduler's filters, on a cluster from which some nodes are taken and on which pods can be tried."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..._kube.quantities import format_quantity
from .constraints import CORDON_TAINT, tolerates
from .demands import UNIT, Demand, Spread, Term
from .occupancy import Occupancy, Resident


@dataclass(frozen=True)
class Skew:
    """How one spread constraint stands."""

    spread: Spread
    counts: Mapping[str, int]  # By domain. Those with no pod may be left out.
    domains: Collection[str]
    least: int
    own: int  # 1 if the pod counts itself.

    def places_in(self, domain: str, least: int) -> int:
        """How many more of the selected pods the domain takes before it is closed to this one."""
        return self.spread.max_skew + least - self.own - self.counts.get(domain, 0) + 1


class Trial:
    def __init__(self, occupancy: Occupancy, closed: Collection[str], leaving: Sequence[Resident]) -> None:
        """The `closed` nodes take no pod, and the `leaving` pods are gone."""
        self.occupancy, self.closed, self.leaving = occupancy, frozenset(closed), leaving
        self.placed: list[tuple[Demand, str]] = []
        self._on: dict[str, list[Demand]] = {}
        self._free: dict[str, dict[str, int]] = {}
        self._repelling: dict[Term, Counter[str]] = {}
        for one in leaving:
            for term in set(one.demand.anti_affinity):
                self._repelling.setdefault(term, Counter())[one.node] += 1
        self._first_filters: dict[Demand, Filters] = {}
        self._placed_repelling: list[tuple[Demand, str]] = []
        self._departed: dict[tuple[Term, ...], Counter[str]] = {}
        preempted = [pod for pod in leaving if pod.node not in self.closed]
        self._frees_room = bool(preempted)
        for pod in preempted:
            self._book(pod.demand, pod.node, -1)

    def place(self, demand: Demand, name: str) -> None:
        self.placed.append((demand, name))
        self._on.setdefault(name, []).append(demand)
        if demand.anti_affinity:
            self._placed_repelling.append((demand, name))
        self._book(demand, name, 1)

    def take_back(self) -> None:
        demand, name = self.placed.pop()
        self._on[name].pop()
        if demand.anti_affinity:
            self._placed_repelling.pop()
        self._book(demand, name, -1)

    def filters(self, demand: Demand) -> Filters:
        if self.placed:
            return Filters(self, demand)
        if demand not in self._first_filters:
            self._first_filters[demand] = Filters(self, demand)
        return self._first_filters[demand]

    def free(self, name: str) -> dict[str, int]:
        return self._free.get(name) or self.occupancy.free[name]

    def arrivals(self, name: str) -> Sequence[Demand]:
        return self._on.get(name, ())

    def candidates(self, demand: Demand) -> Iterator[str]:
        return (name for name in self.occupancy.candidates(demand) if name not in self.closed)

    def with_room(self, demand: Demand) -> Iterator[str]:
        """At least those of its candidates that still have room."""
        names = self.occupancy.candidates(demand) if self._frees_room else self.occupancy.with_room(demand)
        return (name for name in names if name not in self.closed)

    def attachments_left(self, demand: Demand, name: str) -> Iterator[tuple[str, int]]:
        """By driver, how many more volumes the node could attach after this pod's."""
        disks = self.occupancy.disks[name].union(*(other.disks for other in self.arrivals(name)))
        for driver in {driver for driver, _handle in demand.disks}:
            if (limit := self.occupancy.demands.volumes.attach_limit(name, driver)) is not None:
                used = sum(its == driver for its, _handle in disks | demand.disks)
                is_new = any(its == driver for its, _handle in demand.disks - disks)
                yield driver, limit - used if is_new else max(limit - used, 0)

    def selected(self, *terms: Term) -> dict[str, int]:
        """By node, the pods that all of these select."""
        counts = _less(self.occupancy.selected(*terms), self.departed(*terms))
        for demand, name in self.placed:
            if _all_select(terms, demand):
                counts[name] = counts.get(name, 0) + 1
        return counts

    def departed(self, *terms: Term) -> Counter[str]:
        if terms not in self._departed:
            homes = (one.node for one in self.leaving if _all_select(terms, one.demand))
            self._departed[terms] = Counter(homes)
        return self._departed[terms]

    def repelling(self, demand: Demand) -> Iterator[tuple[Term, Collection[str]]]:
        """The anti-affinity terms that select the pod, with the nodes of the pods that have them."""
        for term, counts in self.occupancy.repelling(demand):
            yield term, _less(counts, self._repelling.get(term, {}))
        for other, name in self._placed_repelling:
            for term in other.anti_affinity:
                if term.selects(demand):
                    yield term, [name]

    def _book(self, demand: Demand, name: str, times: int) -> None:
        if name not in self._free:
            self._free[name] = dict(self.occupancy.free[name])
        for resource, amount in demand.requests.items():
            self._free[name][resource] = self._free[name].get(resource, 0) - times * amount


class Filters:
    """Where one pod may go, as the trial stands.

    A drain's pods leave one by one, and until it has left, a pod still draws others to its zone and evens out a spread.
    With `hopeful`, that counts in the pod's favour.
    """

    def __init__(self, trial: Trial, demand: Demand, hopeful: bool = False) -> None:
        self._trial, self._demand, self._labels = trial, demand, trial.occupancy.labels
        own = ((term, trial.selected(term)) for term in demand.anti_affinity)
        self._avoided = [(term.key, self._domains(term.key, names)) for term, names in own]
        self._repelled = [(term.key, self._domains(term.key, names)) for term, names in trial.repelling(demand)]
        company = trial.selected(*demand.affinity) if demand.affinity else {}
        # The first of pods that are drawn only to each other may go anywhere.
        self.is_first = demand.is_drawn_to(demand) and not any(self._domains(t.key, company) for t in demand.affinity)
        if hopeful and demand.affinity:
            company = {**company, **trial.departed(*demand.affinity)}
        self._wanted = [(term.key, self._domains(term.key, company)) for term in demand.affinity]
        self.skews = [self._skew(spread, hopeful) for spread in demand.spreads]

    def nodes(self) -> Iterator[str]:
        return (name for name in self._trial.with_room(self._demand) if not any(self.obstacles(name)))

    def nodes_ruled_out(self) -> int | None:
        """By anti-affinity, at most. None where that may close more than one node for each pod."""
        rules = (*self._avoided, *self._repelled)
        if not all(key in self._trial.occupancy.unique_labels for key, _domains in rules):
            return None
        return sum(len(domains) for _key, domains in rules)

    def is_held_by_its_predecessors(self) -> bool:
        """It is first of its kind only once they have gone, and until then it must join them, where nothing is open."""
        if not (self._demand.affinity and self.is_first):
            return False
        old = self._trial.departed(*self._demand.affinity)
        wanted = [(term.key, self._domains(term.key, old)) for term in self._demand.affinity]
        return not any(all(self._labels[name].get(key) in near for key, near in wanted) for name in self.nodes())

    def is_closed_by_peers(self, name: str) -> bool:
        """By a rule that keeps pods like this one apart: anti-affinity, a spread or a host port."""
        demand, labels = self._demand, self._labels[name]
        for term, (key, domains) in zip(demand.anti_affinity, self._avoided):
            if term.selects(demand) and labels.get(key) in domains:
                return True
        for skew in self.skews:
            if skew.own and skew.spread.term.key in labels and any(self.spread_obstacles(skew, name)):
                return True
        neighbours = self._trial.occupancy.with_ports[name] if demand.ports else ()
        return any(other.namespace == demand.namespace and other.ports == demand.ports for other in neighbours)

    def obstacles(self, name: str) -> Iterator[str]:
        yield from self.lasting_obstacles(name)
        yield from self.affinity_obstacles(name)
        for skew in self.skews:
            yield from self.spread_obstacles(skew, name)

    def lasting_obstacles(self, name: str) -> Iterator[str]:
        """Those that no placing of further pods can remove."""
        trial, demand, labels = self._trial, self._demand, self._labels[name]
        yield from shortages(demand, trial.free(name), trial.occupancy.allocatable[name])
        if demand.ports and any(map(demand.shares_a_port, (*trial.occupancy.with_ports[name], *trial.arrivals(name)))):
            yield "already has a pod on its host port"
        if demand.disks:
            for driver, left in trial.attachments_left(demand, name):
                if left < 0:
                    yield f"cannot attach more volumes of {driver}"
        for key, domains in self._avoided:
            if labels.get(key) in domains:
                yield f"has a pod in the same {key} that its anti-affinity rules out"
        for key, domains in self._repelled:
            if labels.get(key) in domains and (key, domains) not in self._avoided:
                yield f"has a pod in the same {key} whose anti-affinity rules it out"

    def affinity_obstacles(self, name: str) -> Iterator[str]:
        labels = self._labels[name]
        for key, domains in self._wanted:
            if key not in labels or not (self.is_first or labels[key] in domains):
                yield f"has no pod in the same {key} that its affinity asks for"

    def spread_obstacles(self, skew: Skew, name: str) -> Iterator[str]:
        key = skew.spread.term.key
        if key not in self._labels[name]:
            yield f"lacks the label {key}, over which the pod is spread"
        elif skew.places_in(self._labels[name][key], skew.least) < 1:
            yield f"would break its spread over {key} (maxSkew {skew.spread.max_skew})"

    def _domains(self, key: str, names: Collection[str]) -> set[str]:
        return {self._labels[name][key] for name in names if key in self._labels[name]}

    def _skew(self, spread: Spread, hopeful: bool) -> Skew:
        trial, demand, term = self._trial, self._demand, spread.term
        nodes, domains = trial.occupancy.counted_nodes(demand, spread), trial.occupancy.domains(demand, spread)
        left_out = trial.closed if spread.honours_taints and not tolerates(demand.spec, CORDON_TAINT) else frozenset()

        def by_domain(by_node: Mapping[str, int]) -> Counter[str]:
            counts: Counter[str] = Counter()
            for name in (name for name in by_node if name in nodes and name not in left_out):
                counts[self._labels[name][term.key]] += by_node[name]
            return counts

        if left_out:
            domains = domains - Counter(self._labels[name][term.key] for name in left_out if name in nodes)
        counts, own = by_domain(_less(trial.selected(term), trial.occupancy.stopping(term))), int(term.selects(demand))
        highest = counts
        if hopeful:
            departed = trial.departed(term)
            replaced = own + sum(term.selects(other) for other, _name in trial.placed)
            lingering = max(0, sum(departed.values()) - replaced)
            highest = counts + Counter({domain: min(count, lingering) for domain, count in by_domain(departed).items()})
        all_used = len(highest) == len(domains) >= spread.min_domains
        return Skew(spread, counts, domains, min(highest.values()) if all_used else 0, own)


def _less(counts: Mapping[str, int], gone: Mapping[str, int]) -> dict[str, int]:
    return {name: left for name, count in counts.items() if (left := count - gone.get(name, 0)) > 0}


def _all_select(terms: Sequence[Term], demand: Demand) -> bool:
    return terms[0].selects(demand) and all(term.selects(demand) for term in terms[1:])


def shortages(demand: Demand, free: Mapping[str, int], offered: Collection[str]) -> Iterator[str]:
    for resource, amount in demand.size:
        if amount <= free.get(resource, 0):
            continue
        if resource == "pods":
            yield "is at its limit of pods"
        elif resource in offered:
            yield f"has less than {format_quantity(resource, amount / UNIT)} of {resource} left"
        else:
            yield f"has no {resource}"
