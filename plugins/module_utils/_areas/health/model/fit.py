"""Which of an unschedulable pod's own requirements rules out which nodes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ...._domain.scheduling.constraints import REQUIRED, lasting_obstacles, obstacles
from ...._kube.nodes import Node
from ...._kube.objects import full_name, is_finished, labels_of, namespace_of
from ...._kube.quantities import parse_quantity, requested
from ...._kube.selectors import selects
from ...._model.data import Json, dig
from ...._model.text import listed

_MOST_SETS_OF_NODES = 6


@dataclass(frozen=True)
class Misfit:
    node: Node
    reasons: tuple[str, ...]  # Phrases that follow the node's name.
    by_choice: bool  # The pod's selector or the node's lasting taints rule it out.
    lasting: bool  # It would not take the pod even when it is Ready and uncordoned.


class Fit:
    def __init__(self, nodes: Sequence[Node], pods_by_node: Mapping[str, Sequence[Json]]) -> None:
        self._nodes, self._pods = nodes, pods_by_node
        self._booked: dict[tuple[str, str], Decimal] = {}

    def misfits(self, pod: Json) -> list[Misfit]:
        spec, found = pod.get("spec") or {}, []
        needs = {name: amount for name in _resources_of(pod) if (amount := requested(pod, name))}
        rivals = self._rivals(pod)
        for node in self._nodes:
            by_choice = any(lasting_obstacles(spec, node))
            others = () if by_choice else (*self._shortages(needs, node), *_conflicts(rivals, node))
            reasons = (*obstacles(spec, node), *(["is not Ready"] if node.down else []), *others)
            found.append(Misfit(node, reasons, by_choice, by_choice or bool(others)))
        return found

    def _shortages(self, needs: Mapping[str, Decimal], node: Node) -> Iterator[str]:
        allocatable = dig(node.raw, "status", "allocatable")
        if not allocatable:
            return
        present = [pod for pod in self._pods.get(node.name, ()) if not is_finished(pod)]
        most = parse_quantity(allocatable.get("pods"))
        if most is not None and len(present) >= most:
            yield f"already has its {most} pods"
        for name, amount in needs.items():
            offered = parse_quantity(allocatable.get(name)) or Decimal(0)
            if not offered:
                yield f"offers no {name}, of which the pod asks for {_amount(name, amount)}"
            elif amount > offered:
                yield f"has {_amount(name, offered)} of {name} in all, and the pod asks for {_amount(name, amount)}"
            else:
                if (node.name, name) not in self._booked:
                    self._booked[node.name, name] = sum((requested(pod, name) for pod in present), Decimal(0))
                if amount > offered - self._booked[node.name, name]:
                    yield f"has less than the pod's {_amount(name, amount)} of {name} unrequested"

    def _rivals(self, pod: Json) -> dict[tuple[str, str], str]:
        """By topology key and value, a pod there that its required anti-affinity keeps it away from."""
        rivals = {}
        for term in dig(pod, "spec", "affinity", "podAntiAffinity", REQUIRED, default=()):
            key, namespaces = term.get("topologyKey"), term.get("namespaces") or [namespace_of(pod)]
            for node in (node for node in self._nodes if key in node.labels):
                for other in self._pods.get(node.name, ()):
                    alike = namespace_of(other) in namespaces and selects(term.get("labelSelector"), labels_of(other))
                    if alike and not is_finished(other):
                        rivals[key, node.labels[key]] = full_name(other)
        return rivals


def describe_misfits(misfits: Sequence[Misfit]) -> list[str]:
    """A sentence for each set of nodes that share their reasons, the nearest misses first."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for misfit in sorted(misfits, key=lambda misfit: (misfit.by_choice, len(misfit.reasons))):
        if misfit.reasons:
            alike.setdefault(misfit.reasons, []).append(misfit.node.name)
    return [
        f"{names[0] if len(names) == 1 else 'Each of ' + listed(names, 4)} {listed(reasons)}."
        for reasons, names in list(alike.items())[:_MOST_SETS_OF_NODES]
    ]


def _conflicts(rivals: Mapping[tuple[str, str], str], node: Node) -> Iterator[str]:
    for (key, value), rival in rivals.items():
        if node.labels.get(key) == value:
            place = "runs" if key == "kubernetes.io/hostname" else f"shares its {key} with"
            yield f"{place} {rival}, which the pod's anti-affinity rules out"


def _resources_of(pod: Json) -> list[str]:
    containers = [*dig(pod, "spec", "containers", default=[]), *dig(pod, "spec", "initContainers", default=[])]
    return sorted({name for container in containers for name in dig(container, "resources", "requests", default={})})


def _amount(resource: str, amount: Decimal) -> str:
    if resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-"):
        unit, size = ("Gi", 2**30) if amount >= 2**30 else ("Mi", 2**20)
        return f"{round(float(amount) / size, 1):g}{unit}"
    return f"{float(amount):g}"
