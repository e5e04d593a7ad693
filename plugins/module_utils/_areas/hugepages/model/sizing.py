"""Whether a group of nodes still holds its pods once its hugepages have changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...._kube.nodes import Node
from ...._kube.objects import controller_of, full_name
from ...._kube.pods import is_active, node_name_of
from ...._model.data import Json
from ...._model.errors import Objection
from ...._model.text import listed
from .capacity import advertised, amount_kb, requested_kb
from .sizes import Pages, amount_text, pages_text, resource_name, size_text, total_kb

PodsByNode = Mapping[str, Sequence[Json]]


@dataclass(frozen=True)
class Resized:
    """A node, and its counts afterwards of the sizes that change. The two differ where the total is not certain."""

    node: Node
    least: Pages
    most: Pages

    def kb_after(self, resource: str) -> int:
        now = advertised(self.node)
        if resource == "memory":
            more = total_kb({**now, **self.most}) - total_kb(now)
            return max(0, amount_kb(self.node, "allocatable", "memory") - more)
        return sum(size * count for size, count in {**now, **self.least}.items() if resource_name(size) == resource)


def by_node(pods: Iterable[Json]) -> PodsByNode:
    grouped: dict[str, list[Json]] = {}
    for pod in pods:
        grouped.setdefault(node_name_of(pod), []).append(pod)
    return grouped


def unfit_workloads(group: str, nodes: Sequence[Resized], pods: PodsByNode) -> Iterator[Objection]:
    """`group` names the nodes, as in "pool worker". Pods may move within it, unless they belong to their node."""
    changed = next((one.most for one in nodes if one.most), {})
    if fault := _shortfall(nodes, pods, "memory"):
        yield Objection(
            "workloads-do-not-fit",
            f"With {pages_text(changed)} on each node, {group} would have too little ordinary memory: {fault}. "
            "Ask for fewer pages, or move those pods first.",
        )
    for size in sorted({size for one in nodes for size in one.least}):
        if fault := _shortfall(nodes, pods, resource_name(size)):
            yield Objection(
                "pages-in-use",
                f"In {group}, pods would lose their {size_text(size)} pages: {fault}. "
                "Ask for more pages, or stop those pods first.",
            )


def _shortfall(nodes: Sequence[Resized], pods: PodsByNode, resource: str) -> str | None:
    if all(one.kb_after(resource) >= amount_kb(one.node, "allocatable", resource) for one in nodes):
        return None
    asked = [
        (amount, pod)
        for one in nodes
        for pod in pods.get(one.node.name, ())
        if is_active(pod) and (amount := requested_kb(pod, resource))
    ]
    asked.sort(key=lambda pair: -pair[0])
    left = {one.node.name: one.kb_after(resource) for one in nodes}
    needed = sum(amount for amount, _pod in asked)
    if needed > sum(left.values()):
        largest = listed((f"{full_name(pod)} ({amount_text(amount)})" for amount, pod in asked), 3)
        return (
            f"its pods request {amount_text(needed)}, and {amount_text(sum(left.values()))} would be left for {largest}"
        )
    for amount, pod in filter(lambda pair: _stays(pair[1]), asked):
        left[node_name_of(pod)] -= amount
        if left[node_name_of(pod)] < 0:
            return f"{node_name_of(pod)} would be {amount_text(-left[node_name_of(pod)])} short for {full_name(pod)}"
    for amount, pod in asked:
        if amount > max(left.values()) and not _stays(pod):
            most = amount_text(max(left.values()))
            return f"{full_name(pod)} requests {amount_text(amount)}, and the most left on one node would be {most}"
    return None


def _stays(pod: Json) -> bool:
    return (controller_of(pod) or {}).get("kind") in ("DaemonSet", "Node")
