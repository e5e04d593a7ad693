"""The cluster as the scheduler sees it now: what each node has left, and which pods are where."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..._kube.nodes import Node
from ..._kube.objects import is_finished, is_terminating, parse_time
from ..._kube.pods import node_name_of
from ..._kube.quantities import not_yet_given_back, parse_quantity
from ..._model.data import Json, dig
from .constraints import REQUIRED, label_obstacles, obstacles, taint_obstacles
from .demands import UNIT, Demand, Demands, Spread, Term
from .volumes import Disk, Volume

_PROMPT_STOP_SECONDS = 120
_SCORED = ("cpu", "memory", "pods")


@dataclass(frozen=True, eq=False)
class Resident:
    pod: Json
    demand: Demand
    node: str  # Empty for a pod that waits for one.


class Occupancy:
    """Built once, and shared by the trials of any number of drains."""

    def __init__(self, nodes: Sequence[Node], pods: Iterable[Json], demands: Demands, now: float) -> None:
        self.demands, self._now = demands, now
        self.nodes = {node.name: node for node in nodes}
        self.labels = {node.name: node.labels for node in nodes}
        self.allocatable = {node.name: _allocatable(node) for node in nodes}
        self.free = {name: dict(amounts) for name, amounts in self.allocatable.items()}
        self.residents: dict[str, list[Resident]] = {name: [] for name in ("", *self.nodes)}
        self.with_ports: dict[str, list[Demand]] = {name: [] for name in self.nodes}
        self.disks: dict[str, set[Disk]] = {name: set() for name in self.nodes}
        self._homes: dict[Demand, list[str]] = {}
        self._stopping: list[Resident] = []
        for pod in pods:
            self._admit(pod)
        self._by_label: dict[tuple[str, str], list[Demand]] = {}
        self._repelling: dict[str | None, dict[Term, list[Demand]]] = {}
        for demand in self._homes:
            self._index(demand)
        self._emptiest_first = sorted(self.nodes, key=lambda name: -self.share_free(name, self.free[name]))
        self._allowed: dict[object, dict[str, None]] = {}
        self._counts: dict[object, Counter[str]] = {}
        self._repelled_by: dict[Demand, list[Term]] = {}
        self._roomy: dict[object, dict[str, None]] = {}
        self._by_domain: dict[object, dict[str, list[str]]] = {}
        self._candidates: dict[Demand, dict[str, None]] = {}
        self.hopeless: dict[object, dict[tuple[bool, str], list[str]]] = {}  # Kept for why_no_node.

    def share_free(self, name: str, free: dict[str, int]) -> float:
        total = self.allocatable[name]
        return sum(free.get(one, 0) / total[one] for one in _SCORED if total.get(one))

    def candidates(self, demand: Demand) -> dict[str, None]:
        """The nodes that its selectors, tolerations and volumes allow, the emptiest first."""
        if demand not in self._candidates:
            self._candidates[demand] = self._allowed_for(demand)
        return self._candidates[demand]

    def with_room(self, demand: Demand) -> dict[str, None]:
        """Those of its candidates that have room for it now. On a full cluster, few are left to look at."""
        key = id(self.candidates(demand)), demand.size
        if key not in self._roomy:
            self._roomy[key] = {
                name: None
                for name in self.candidates(demand)
                if all(amount <= self.free[name].get(resource, 0) for resource, amount in demand.size)
            }
        return self._roomy[key]

    def by_domain(self, names: dict[str, None], key: str) -> dict[str, list[str]]:
        """For an answer of with_room."""
        if (id(names), key) not in self._by_domain:
            domains = self._by_domain[id(names), key] = {}
            for name in (name for name in names if key in self.labels[name]):
                domains.setdefault(self.labels[name][key], []).append(name)
        return self._by_domain[id(names), key]

    @cached_property
    def unique_labels(self) -> set[str]:
        """The labels, such as the host name, of which no two nodes share a value."""
        uses = Counter(pair for labels in self.labels.values() for pair in labels.items())
        return {key for key, _value in uses} - {key for (key, _value), count in uses.items() if count > 1}

    @cached_property
    def lowest_priority(self) -> int:
        return min((demand.priority for demand in self._homes), default=0)

    def _allowed_for(self, demand: Demand) -> dict[str, None]:
        key: tuple[str, ...] = (demand.node_rules,)
        if key not in self._allowed:
            nodes = (self.nodes[name] for name in self._emptiest_first)
            self._allowed[key] = {one.name: None for one in nodes if not (one.down or any(obstacles(demand.spec, one)))}
        for volume in (volume for volume in demand.volumes if volume.node_terms):
            wider, key = self._allowed[key], (*key, json.dumps(volume.node_terms))
            if key not in self._allowed:
                self._allowed[key] = dict.fromkeys(self._reaching(volume, wider))
        return self._allowed[key]

    def counted_nodes(self, demand: Demand, spread: Spread) -> dict[str, None]:
        """The nodes whose domains and pods count in this spread. By default a cordoned one does."""
        keys = tuple(one.term.key for one in demand.spreads)
        key = demand.node_rules, keys, spread.honours_affinity, spread.honours_taints
        if key not in self._allowed:
            self._allowed[key] = {
                name: None
                for name, node in self.nodes.items()
                if all(label in self.labels[name] for label in keys)
                and not (spread.honours_affinity and any(label_obstacles(demand.spec, node)))
                and not (spread.honours_taints and any(taint_obstacles(demand.spec, node.taints)))
            }
        return self._allowed[key]

    def domains(self, demand: Demand, spread: Spread) -> Counter[str]:
        """How many of those nodes each domain has."""
        nodes = self.counted_nodes(demand, spread)
        key = id(nodes), spread.term.key
        if key not in self._counts:
            self._counts[key] = Counter(self.labels[name][spread.term.key] for name in nodes)
        return self._counts[key]

    def selected(self, *terms: Term) -> Counter[str]:
        """By node, how many of its pods all of these select."""
        if terms not in self._counts:
            required = (dig(terms[0].selector, "matchLabels") or {}).items()
            fewest = min([self._by_label.get(pair, []) for pair in required] or [list(self._homes)], key=len)
            matching = (demand for demand in fewest if all(term.selects(demand) for term in terms))
            self._counts[terms] = Counter(name for demand in matching for name in self._homes[demand])
        return self._counts[terms]

    def stopping(self, term: Term) -> Counter[str]:
        """By node, those of the selected pods that are terminating, which a spread leaves out."""
        return Counter(one.node for one in self._stopping if term.selects(one.demand))

    def repelling(self, demand: Demand) -> Iterator[tuple[Term, Counter[str]]]:
        """Each anti-affinity term of other pods that selects this one, and by node how many pods have it."""
        if demand not in self._repelled_by:
            terms = (term for place in (None, demand.namespace) for term in self._repelling.get(place, ()))
            self._repelled_by[demand] = [term for term in terms if term.selects(demand)]
        for term in self._repelled_by[demand]:
            if term not in self._counts:
                holders = self._repelling[None if term.namespaces is None else demand.namespace][term]
                self._counts[term] = Counter(name for holder in holders for name in self._homes[holder])
            yield term, self._counts[term]

    def _reaching(self, volume: Volume, names: Iterable[str]) -> Iterator[str]:
        terms = volume.node_terms or []
        listing = (one for one in terms[0].get("matchExpressions") or () if one.get("operator") == "In")
        # With thousands of local volumes, most nodes must be ruled out without a full test.
        if len(terms) == 1 and (first := next(listing, None)):
            key, values = first.get("key", ""), set(first.get("values") or ())
            names = [name for name in names if self.labels[name].get(key) in values]
        return (name for name in names if reaches(volume, self.nodes[name]))

    def _admit(self, pod: Json) -> None:
        name = node_name_of(pod)
        if name not in self.residents or is_finished(pod) or (is_terminating(pod) and not self._lingers(pod, name)):
            return
        demand = self.demands.of(pod)
        self.residents[name].append(Resident(pod, demand, name))
        if not name:
            return
        self._homes.setdefault(demand, []).append(name)
        free = self.free[name]
        for resource, amount in demand.requests.items():
            free[resource] = free.get(resource, 0) - amount
        for resource, surplus in not_yet_given_back(pod).items():
            free[resource] = free.get(resource, 0) - math.ceil(surplus * UNIT)
        self.disks[name] |= demand.disks
        if demand.ports:
            self.with_ports[name].append(demand)
        if is_terminating(pod):
            self._stopping.append(self.residents[name][-1])

    def _lingers(self, pod: Json, name: str) -> bool:
        """The scheduler counts a terminating pod until it is gone. Most are gone before that matters."""
        due = parse_time(dig(pod, "metadata", "deletionTimestamp")) or self._now
        return bool(name) and (self.nodes[name].down or abs(due - self._now) > _PROMPT_STOP_SECONDS)

    def _index(self, demand: Demand) -> None:
        for pair in demand.labels.items():
            self._by_label.setdefault(pair, []).append(demand)
        for term in set(demand.anti_affinity):
            for namespace in (None,) if term.namespaces is None else term.namespaces:
                self._repelling.setdefault(namespace, {}).setdefault(term, []).append(demand)


def reaches(volume: Volume, node: Node) -> bool:
    required = {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": volume.node_terms}}}}
    return not volume.node_terms or not any(label_obstacles(required, node))


def _allocatable(node: Node) -> dict[str, int]:
    given = dig(node.raw, "status", "allocatable") or dig(node.raw, "status", "capacity", default={})
    return {name: math.ceil((parse_quantity(amount) or 0) * UNIT) for name, amount in given.items()}
