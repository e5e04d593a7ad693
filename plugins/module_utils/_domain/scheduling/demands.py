"""What a pod asks of the scheduler, read once for all the pods that are alike."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..._kube.kinds import NAMESPACE
from ..._kube.lookup import list_if_possible
from ..._kube.objects import labels_of, name_of, namespace_of
from ..._kube.quantities import requests_of
from ..._kube.selectors import selects
from ..._kube.source import Source
from ..._model.data import Json, dig
from .constraints import REQUIRED
from .volumes import Disk, Volume, Volumes, claims_of

UNIT = 1000  # Amounts are whole thousandths, as the scheduler counts CPU.
_ANY_ADDRESS = "0.0.0.0"
_SHARED_PARTS = (
    *("containers", "initContainers", "overhead", "resources", "resourceClaims", "schedulerName"),
    *("nodeSelector", "affinity", "tolerations", "topologySpreadConstraints", "preemptionPolicy"),
)


@dataclass(frozen=True)
class Port:
    protocol: str
    number: int
    address: str

    def clashes_with(self, other: Port) -> bool:
        same_address = _ANY_ADDRESS in (self.address, other.address) or self.address == other.address
        return (self.protocol, self.number) == (other.protocol, other.number) and same_address


@dataclass(frozen=True)
class Term:
    """Some pods, and the node label whose values are the domains in which they are counted."""

    key: str
    namespaces: frozenset[str] | None  # None for all.
    text: str
    selector: Json | None = field(compare=False)
    doubtful: bool = False  # Its namespaces could not be read, and all are assumed.

    def selects(self, demand: Demand) -> bool:
        in_namespace = self.namespaces is None or demand.namespace in self.namespaces
        return in_namespace and selects(self.selector, demand.labels)


@dataclass(frozen=True)
class Spread:
    term: Term
    max_skew: int
    min_domains: int
    honours_affinity: bool
    honours_taints: bool


@dataclass(frozen=True, eq=False)
class Demand:
    namespace: str
    labels: Mapping[str, str]
    spec: Json
    requests: Mapping[str, int]
    ports: Sequence[Port]
    affinity: Sequence[Term]
    anti_affinity: Sequence[Term]
    spreads: Sequence[Spread]
    volumes: Sequence[Volume]
    unmodelled: str | None

    @cached_property
    def disks(self) -> frozenset[Disk]:
        return frozenset(volume.disk for volume in self.volumes if volume.disk)

    @cached_property
    def size(self) -> tuple[tuple[str, int], ...]:
        return tuple(self.requests.items())

    @cached_property
    def reaches_other_namespaces(self) -> bool:
        return bool(self.ports) or any(term.namespaces != frozenset([self.namespace]) for term in self.anti_affinity)

    @property
    def priority(self) -> int:
        return int(self.spec.get("priority") or 0)

    @cached_property
    def node_rules(self) -> str:
        """Equal for two pods that the labels and taints of any node treat alike."""
        spec = self.spec
        rules = spec.get("nodeSelector"), dig(spec, "affinity", "nodeAffinity", REQUIRED), spec.get("tolerations")
        return json.dumps(rules, sort_keys=True)

    def is_drawn_to(self, other: Demand) -> bool:
        """The scheduler counts only a pod that meets all of the affinity's terms."""
        return bool(self.affinity) and all(term.selects(other) for term in self.affinity)

    def keys_that_part(self, other: Demand) -> set[str]:
        """The node labels in whose domains the two cannot be together."""
        mine = (term.key for term in self.anti_affinity if term.selects(other))
        return {*mine, *(term.key for term in other.anti_affinity if term.selects(self))}

    def shares_a_port(self, other: Demand) -> bool:
        return any(mine.clashes_with(theirs) for mine in self.ports for theirs in other.ports)


class Demands:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.volumes = Volumes(source)
        self._known: dict[tuple[object, ...], Demand] = {}

    def of(self, pod: Json) -> Demand:
        # Trimmed pods share their equal parts, so identity tells cheaply which are alike.
        spec, labels = pod.get("spec") or {}, labels_of(pod)
        parts = (id(spec.get(part)) for part in _SHARED_PARTS)
        key = namespace_of(pod), id(labels) if labels else 0, spec.get("priority"), *parts, *claims_of(pod)
        if key not in self._known:
            self._known[key] = self._read(pod, spec)
        return self._known[key]

    @cached_property
    def namespace_labels(self) -> dict[str, Mapping[str, str]] | None:
        found = list_if_possible(self._source, NAMESPACE)
        return None if found is None else {name_of(one): labels_of(one) for one in found}

    def _read(self, pod: Json, spec: Json) -> Demand:
        affinity, anti_affinity = (
            tuple(self._term(pod, term) for term in dig(spec, "affinity", part, REQUIRED, default=()))
            for part in ("podAffinity", "podAntiAffinity")
        )
        spreads = (one for one in spec.get("topologySpreadConstraints") or ())
        return Demand(
            namespace_of(pod),
            labels_of(pod),
            spec,
            {"pods": UNIT, **{name: math.ceil(amount * UNIT) for name, amount in requests_of(pod).items()}},
            tuple(_ports(spec)),
            affinity,
            anti_affinity,
            tuple(self._spread(pod, one) for one in spreads if one.get("whenUnsatisfiable") != "ScheduleAnyway"),
            self.volumes.of(pod),
            _why_unmodelled(spec, (*affinity, *anti_affinity)) or self.volumes.why_unknown(pod),
        )

    def _term(self, pod: Json, term: Json) -> Term:
        selector, chosen = _with_own_labels(pod, term), term.get("namespaceSelector")
        names = frozenset(term.get("namespaces") or ([namespace_of(pod)] if chosen is None else ()))
        key, text = str(term.get("topologyKey")), json.dumps(selector, sort_keys=True)
        if chosen is None:
            return Term(key, names, text, selector)
        if not any(chosen.values()) or self.namespace_labels is None:
            return Term(key, None, text, selector, doubtful=any(chosen.values()))
        selected = (name for name, labels in self.namespace_labels.items() if selects(chosen, labels))
        return Term(key, names.union(selected), text, selector)

    def _spread(self, pod: Json, rule: Json) -> Spread:
        # Unlike in an affinity, an empty selector counts no pod here.
        selector = _with_own_labels(pod, rule)
        term = {"topologyKey": rule.get("topologyKey"), "labelSelector": selector if any(selector or ()) else None}
        return Spread(
            self._term(pod, term),
            int(rule.get("maxSkew") or 1),
            int(rule.get("minDomains") or 1),
            rule.get("nodeAffinityPolicy") != "Ignore",
            rule.get("nodeTaintsPolicy") == "Honor",
        )


def _with_own_labels(pod: Json, term: Json) -> Json | None:
    selector, labels = term.get("labelSelector"), labels_of(pod)
    own = [
        {"key": key, "operator": operator, "values": [labels[key]]}
        for part, operator in (("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn"))
        for key in term.get(part) or ()
        if key in labels
    ]
    if selector is None or not own:
        return selector
    return {**selector, "matchExpressions": [*(selector.get("matchExpressions") or ()), *own]}


def _ports(spec: Json) -> Iterator[Port]:
    sidecars = (one for one in spec.get("initContainers") or () if one.get("restartPolicy") == "Always")
    for container in (*(spec.get("containers") or ()), *sidecars):
        for port in container.get("ports") or ():
            yield Port(port.get("protocol") or "TCP", port["hostPort"], port.get("hostIP") or _ANY_ADDRESS)


def _why_unmodelled(spec: Json, terms: Sequence[Term]) -> str | None:
    if spec.get("schedulerName") not in (None, "", "default-scheduler"):
        return f"it is placed by {spec['schedulerName']}, and only the default scheduler is modelled"
    if spec.get("resourceClaims"):
        return "it claims devices through dynamic resource allocation, which is not modelled"
    if any(term.doubtful for term in terms):
        return "its affinity selects namespaces by label, and the namespaces could not be read"
    return None
