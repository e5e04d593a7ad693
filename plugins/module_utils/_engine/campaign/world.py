"""All that the state machine sees of the cluster, and does to it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Callable, Protocol

from ..._domain.campaigns.evidence import Sighting
from ..._domain.campaigns.record import CampaignRecord
from ..._domain.disruption.awaited import Counts
from ..._kube.nodes import Node
from .state import State


@dataclass(frozen=True)
class Pulse:
    """A kubelet's latest signs of life. Only a change counts, so its clock may be wrong."""

    signs: tuple[str, ...]  # Empty for a Node that no kubelet has ever reported for.
    patience: float  # Seconds within which a living kubelet gives the next.


@dataclass(frozen=True)
class Leaving:
    """The workloads that a drain is about to move from one node."""

    ready: Counts
    waiting: Counts  # Their pods that cannot run until the node is back.


class World(Protocol):
    """Whatever cannot be read raises a NodecareError."""

    def now(self) -> float: ...

    def pause(self, seconds: float) -> None: ...

    def say(self, message: str) -> None: ...

    def warn(self, message: str) -> None: ...

    def remember(self, state: State) -> None:
        """For the run's next task, its keeper, and its last words."""

    def nodes(self) -> list[Node]: ...

    def look(self, name: str) -> Sighting: ...

    def pulse(self, name: str) -> Pulse: ...

    def belongs_on(self, daemon_set: str, node: Node) -> bool: ...

    def shortfalls(self, wanted: Counts, excuses_the_unschedulable: bool) -> list[str]: ...

    def troubles(self, unhealthy: Collection[str]) -> list[str]:
        """Nodes that have gone silent, and guard budgets that have closed."""

    def new_findings(self, unhealthy: Collection[str]) -> list[str]: ...

    def rollout(self, name: str) -> str | None:
        """How far an operator has come, if it is updating the node's pool."""

    def closed_quorum_guards(self) -> list[str]: ...

    def narrowed(self, names: Sequence[str]) -> Sequence[str]:
        """The first of these nodes, as many as can be out together."""

    def claim(self, names: Sequence[str], staying_in: Collection[str]) -> Collection[str]:
        """Gives those that this run did not already hold. The ones `staying_in` do not count against a limit."""

    def holds(self, name: str) -> bool: ...

    def release(self, name: str) -> None: ...

    def store(self, name: str, decide: Callable[[Node], CampaignRecord | None]) -> None:
        """Writes the record, or removes it, unless the Node has changed since `decide` saw it or is missing."""

    def store_elsewhere(self, name: str, record: CampaignRecord | None) -> None:
        """For as long as the Node is missing. None removes it."""

    def keep_pods_away(self, names: Collection[str]) -> None: ...

    def drain(self, names: Sequence[str], before_the_cordon: Callable[[Mapping[str, Leaving]], None]) -> None: ...

    def cordon(self, name: str, wanted: Callable[[Node], bool]) -> None: ...

    def uncordon(self, name: str) -> None: ...
