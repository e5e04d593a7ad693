"""Reading one argument's value as the kernel does. Each reader also says what the kernel loses of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_INTEGER = r"0[xX][0-9a-fA-F]{1,30}|0[0-7]{0,30}|[1-9][0-9]{0,30}"
_SIZE = re.compile(rf"({_INTEGER})([KMGTPE]?)", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"\s*([0-9]{1,30})", re.ASCII)
_PAIR = re.compile(r"([0-9]{1,30}):([0-9]{1,30})")


@dataclass(frozen=True)
class Count:
    total: int = 0
    per_node: dict[int, int] = field(default_factory=dict)


def read_size(value: str) -> tuple[int, str]:
    """In kB, and 0 for what is not a whole number of them."""
    match = _SIZE.match(value)
    if not match:
        return 0, ""
    size = _integer(match[1]) * 1024 ** ("KMGTPE".index(match[2].upper()) + 1 if match[2] else 0)
    rest = value[match.end() :]
    trouble = "" if rest.lower() in ("", "b", "i", "ib") else f"all that follows the size is dropped: {rest.strip()}"
    return 0 if size % 1024 else size // 1024, trouble


def read_count(value: str, reads_per_node: bool, numa_nodes: Sequence[int] | None) -> tuple[Count | None, str]:
    """None where the whole argument is discarded."""
    if not value:
        return Count(), "it has no number, which counts as 0"
    match = _NUMBER.match(value)
    if not match:
        return None, "its value is not a number"
    number, rest = int(match[1]), value[match.end() :]
    if not rest.startswith(":"):
        return Count(number), f"it is read as {number}, and the rest is dropped" if rest else ""
    if not reads_per_node:
        return Count(number), f"this kernel has no counts per NUMA node, and reads it as {number}"
    return _per_node(value, numa_nodes)


def read_sysctl(value: str) -> int | None:
    return _integer(value) if re.fullmatch(_INTEGER, value) else None


def _per_node(value: str, numa_nodes: Sequence[int] | None) -> tuple[Count | None, str]:
    counts: dict[int, int] = {}
    trouble = ""
    for part in value.removesuffix(",").split(","):
        pair = _PAIR.match(part)
        if not pair:
            return None, f"{part!r} is not of the form node:count, which discards the whole argument"
        node = int(pair[1])
        if numa_nodes is not None and node not in numa_nodes:
            return None, f"there is no NUMA node {node}, which discards the whole argument"
        if node in counts:
            trouble = f"it names NUMA node {node} twice, and only the last count is used"
        counts[node] = int(pair[2])
        if pair.end() < len(part):
            trouble = f"all that follows {pair[0]} is dropped"
            break
    return Count(sum(counts.values()), {node: count for node, count in counts.items() if count}), trouble


def _integer(text: str) -> int:
    return int(text, 16 if text[:2].lower() == "0x" else 8 if text.startswith("0") else 10)
