"""What a Node object says about hugepages and memory."""

from __future__ import annotations

import re

from ...._kube.nodes import Node
from ...._kube.quantities import parse_quantity, requested
from ...._model.data import Json, dig
from .intent import Intent
from .kernels import Kernel, kernel_of
from .sizes import RESOURCE_PREFIX, Pages, pages_text, parse_size, quantity, resource_name, total_kb


def amount_kb(node: Node, part: str, resource: str) -> int:
    return int(parse_quantity(dig(node.raw, "status", part, resource)) or 0) // 1024


def requested_kb(pod: Json, resource: str) -> int:
    return int(requested(pod, resource)) // 1024


def advertised(node: Node) -> dict[int, int]:
    """Page counts by size, from the Node's capacity."""
    names = [name for name in dig(node.raw, "status", "capacity", default={}) if name.startswith(RESOURCE_PREFIX)]
    sizes = {name: parse_size(name[len(RESOURCE_PREFIX) :]) for name in names}
    counts = {size: amount_kb(node, "capacity", name) // size for name, size in sizes.items() if size}
    return {size: count for size, count in counts.items() if count}


def missing_pages(node: Node, rendered: Json) -> str | None:
    """The canary. A unit cannot give its NUMA node more than its count, so their full sum proves every one."""
    expected, present = Intent.of([rendered], kernel_on(node)).promised, advertised(node)
    if all(present.get(size, 0) >= count for size, count in expected.items()):
        return None
    return f"it has {pages_text(present)} instead of {pages_text(expected)}"


def as_capacity(pages: Pages) -> dict[str, str]:
    return {resource_name(size): quantity(size * count) for size, count in sorted(pages.items())}


def reserved_kb(node: Node) -> int:
    """The memory that the kubelet keeps from pods for the system. Allocatable memory also leaves out hugepages."""
    allocatable = amount_kb(node, "allocatable", "memory")
    return allocatable and max(0, amount_kb(node, "capacity", "memory") - allocatable - total_kb(advertised(node)))


def allows_one_size_only(node: Node) -> bool:
    """Before Kubernetes 1.19, the API server rejects the status of a Node with pages of two sizes."""
    found = re.match(r"v?1\.(\d{1,4})\b", node.info("kubeletVersion"))
    return bool(found and int(found[1]) < 19)


def kernel_on(node: Node) -> Kernel:
    return kernel_of(node.info("kernelVersion"), node.info("architecture"))
