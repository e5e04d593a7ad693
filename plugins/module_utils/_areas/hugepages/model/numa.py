"""What each NUMA node of a machine has left, as its kubelet's managers see it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...._domain.kubelet_config.cpu_lists import cpus_text
from ...._model.charts import numa_nodes
from ...._model.data import Json, dig
from ...._model.text import listed
from .sizes import GIB, RESOURCE_PREFIX, amount_text, parse_size, resource_name, size_text


@dataclass(frozen=True)
class Stock:
    """CPUs are counted, and everything else is in kB."""

    total: int
    booked: int
    free: int


@dataclass(frozen=True)
class Machine:
    name: str
    numa: Json  # The fact nodecare_numa.
    pages: Json  # The fact nodecare_hugepages.

    def setting(self, name: str) -> str | None:
        value: str | None = dig(self.numa, "kubelet", name)
        return value

    @cached_property
    def stocks(self) -> dict[int, dict[str, Stock]]:
        """By NUMA node, then by resource. Where the memory manager books nothing, the kernel's counts serve."""
        return {node["node"]: dict(self._stocks_of(node)) for node in self.numa.get("nodes") or ()}

    def free(self, resource: str) -> dict[int, int]:
        return {node: stocks[resource].free for node, stocks in self.stocks.items() if resource in stocks}

    @property
    def spanning(self) -> list[int]:
        """Those that serve a booking across NUMA nodes, and so take none for themselves alone."""
        return [node["node"] for node in self.numa.get("nodes") or () if node.get("booked_with")]

    @property
    def serving_alone(self) -> list[int]:
        """Those with a booking of their own, which cannot join one across NUMA nodes."""
        booked = (
            node for node in self.numa.get("nodes") or () if any(one["booked_kb"] for one in node.get("bookings") or ())
        )
        return [node["node"] for node in booked if not node.get("booked_with")]

    def devices_on(self, node: int) -> list[str]:
        return [device["name"] for device in self.numa.get("network_devices") or () if device["node"] == node]

    def describe(self, resources: Sequence[str]) -> Iterator[str]:
        for node, stocks in self.stocks.items():
            left = listed(amount_of(resource, stocks[resource].free) for resource in resources if resource in stocks)
            devices = f" It has the network device {listed(self.devices_on(node), 4)}." if self.devices_on(node) else ""
            if left:
                yield f"NUMA node {node} of {self.name} has {left} free.{devices}"

    def chart(self) -> Json | None:
        boxes = [
            (f"NUMA node {node['node']}", self._notes(node), list(_bars(self.stocks[node["node"]])))
            for node in self.numa.get("nodes") or ()
        ]
        policies = {"CPU": "cpu_policy", "memory": "memory_policy", "topology": "topology_policy"}
        known = ", ".join(f"{name} {self.setting(key)}" for name, key in policies.items() if self.setting(key))
        return numa_nodes(f"NUMA nodes of {self.name}{known and f' (policies: {known})'}", boxes) if boxes else None

    def _notes(self, node: Json) -> list[str]:
        notes = [f"CPUs {cpus_text(node['cpus'])}"] if node.get("cpus") else []
        return notes + ([listed(self.devices_on(node["node"]), 4)] if self.devices_on(node["node"]) else [])

    def _stocks_of(self, node: Json) -> Iterator[tuple[str, Stock]]:
        cpus, booked = set(node.get("cpus") or ()), set(node.get("booked_cpus") or ())
        if cpus:
            free = cpus - booked - set(dig(self.numa, "kubelet", "reserved_cpus", default=()))
            yield "cpu", Stock(len(cpus), len(booked), len(free))
        for one in node.get("bookings") or ():
            yield one["resource"], Stock(one["total_kb"], one["booked_kb"], one["free_kb"])
        for size in () if node.get("bookings") else self.pages.get("sizes") or ():
            for entry in (entry for entry in size.get("per_node") or () if entry["node"] == node["node"]):
                total, unused = (size["size_kb"] * entry.get(part, entry["total"]) for part in ("total", "free"))
                yield resource_name(size["size_kb"]), Stock(total, total - unused, unused)


def page_size(resource: str) -> int | None:
    return parse_size(resource.removeprefix(RESOURCE_PREFIX)) if resource.startswith(RESOURCE_PREFIX) else None


def amount_of(resource: str, amount: int) -> str:
    """'4 CPUs', '2Gi of memory', '20Gi of 1Gi pages'."""
    if resource == "cpu":
        return f"{amount} CPU{'' if amount == 1 else 's'}"
    what = resource if resource == "memory" else f"{resource.removeprefix(RESOURCE_PREFIX)} pages"
    return f"{amount_text(amount)} of {what}"


def _bars(stocks: Mapping[str, Stock]) -> Iterator[tuple[str, float, float, float]]:
    for resource, stock in sorted(stocks.items()):
        size = page_size(resource)
        label, unit = (
            (f"{size_text(size)} pages", size) if size else ("CPUs", 1) if resource == "cpu" else ("Memory, GiB", GIB)
        )
        if stock.total:
            yield label, stock.booked / unit, stock.free / unit, stock.total / unit
