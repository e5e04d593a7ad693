"""What pods ask of a node's hugepages, and what the scheduler sees left there."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...._kube.nodes import Node
from ...._kube.objects import full_name, is_finished, parse_time
from ...._kube.pods import by_workload, vm_of
from ...._model.data import Json, dig
from ...._model.findings import Subject
from ...._model.text import counted, listed
from .capacity import amount_kb, requested_kb
from .sizes import RESOURCE_PREFIX, amount_text
from .sizing import PodsByNode


def containers_of(pod: Json) -> list[Json]:
    return [*dig(pod, "spec", "initContainers", default=()), *dig(pod, "spec", "containers", default=())]


def page_requests(pod: Json) -> dict[str, int]:
    """In kB, by the resource's name as the pod spells it."""
    names = (name for one in containers_of(pod) for name in dig(one, "resources", "requests", default=()))
    amounts = {name: requested_kb(pod, name) for name in names if name.startswith(RESOURCE_PREFIX)}
    return {name: amount for name, amount in amounts.items() if amount}


def oldest_first_by_workload(pods: Iterable[Json]) -> dict[Subject, list[Json]]:
    return by_workload(sorted(pods, key=created))


def created(pod: Json) -> float:
    return parse_time(dig(pod, "metadata", "creationTimestamp")) or 0


def named(pods: Sequence[Json]) -> str:
    if vm := vm_of(pods[0]):
        return f"the VM {vm.namespace}/{vm.name}"
    more = f" and {counted(len(pods) - 1, 'more pod')} of its owner" if len(pods) > 1 else ""
    return full_name(pods[0]) + more


class Bookings:
    """The kernel's free count plays no part: a page is taken once a pod that requests it is bound."""

    def __init__(self, pods: PodsByNode) -> None:
        self._pods = pods
        self._left: dict[tuple[str, str], int] = {}
        self._holders: dict[tuple[str, str], list[tuple[int, Json]]] = {}

    def holders(self, node: Node, resource: str) -> list[tuple[int, Json]]:
        """The largest first."""
        if (node.name, resource) not in self._holders:
            amounts = (
                (requested_kb(pod, resource), pod) for pod in self._pods.get(node.name, ()) if not is_finished(pod)
            )
            self._holders[node.name, resource] = sorted((one for one in amounts if one[0]), key=lambda one: -one[0])
        return self._holders[node.name, resource]

    def booked(self, node: Node, resource: str) -> int:
        return sum(amount for amount, _pod in self.holders(node, resource))

    def left(self, node: Node, resource: str) -> int:
        if (node.name, resource) not in self._left:
            offered = amount_kb(node, "allocatable", resource)
            self._left[node.name, resource] = offered and max(0, offered - self.booked(node, resource))
        return self._left[node.name, resource]

    def fits(self, node: Node, needs: dict[str, int]) -> bool:
        return all(self.left(node, resource) >= amount for resource, amount in needs.items())

    def describe(self, node: Node, resource: str) -> str:
        offered, holders = amount_kb(node, "allocatable", resource), self.holders(node, resource)
        if not offered:
            return f"{node.name} has no {resource}."
        names = listed((f"{full_name(pod)} ({amount_text(amount)})" for amount, pod in holders), 4)
        held = f" The rest is held by {names}." if holders else ""
        return (
            f"{node.name} has {amount_text(offered)} of {resource}, and {amount_text(self.left(node, resource))} is "
            f"not booked.{held}"
        )
