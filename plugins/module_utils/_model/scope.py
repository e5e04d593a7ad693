"""Which nodes a run is about, and which host stands for each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Member:
    """A Node of the cluster."""

    name: str
    host: str | None = None
    pool: str | None = None


@dataclass(frozen=True)
class Scope:
    members: Mapping[str, Member] = field(default_factory=dict)
    nodes: frozenset[str] | None = None  # None for all.
    reachable: Mapping[str, str] = field(default_factory=dict)  # The host of each node that gave its facts.
    gone: Sequence[str] = ()  # The nodes of a campaign that the cluster no longer has.

    @property
    def names(self) -> list[str]:
        return sorted(self.members if self.nodes is None else self.nodes)

    def covers(self, node: str) -> bool:
        return self.nodes is None or node in self.nodes
