"""Reading and writing the records of the nodes that a run has claimed."""

from __future__ import annotations

from ..._domain.campaigns.evidence import Sighting
from ..._domain.campaigns.record import CampaignRecord
from ..._kube.nodes import Node
from ..._kube.objects import uid_of
from . import guards
from .state import State
from .world import World


class Records:
    def __init__(self, world: World, state: State) -> None:
        self._world, self._state = world, state

    def __getitem__(self, name: str) -> CampaignRecord:
        return self._state.records[name]

    def __setitem__(self, name: str, record: CampaignRecord) -> None:
        self._store(name, None if self._state.is_repair and record.step == "done" else record)
        self._state.records[name] = record
        self._world.remember(self._state)

    def forget(self, name: str) -> None:
        self._store(name, None)
        del self._state.records[name]

    def _store(self, name: str, record: CampaignRecord | None) -> None:
        """The write itself fails if another run has taken the node, however long ago this run last looked."""

        def decide(node: Node) -> CampaignRecord | None:
            if not guards.is_ours(self._state, node):
                raise guards.LostClaim(name)
            return record

        self._world.store(name, decide)

    def look(self, name: str) -> Sighting:
        """Every look at a node of the batch also checks the claim."""
        world, state = self._world, self._state
        seen = world.look(name)
        guards.require_claim(world, state, seen.node)
        guards.hold_cordon(world, state, seen.node)
        state.uids[name] = uid_of(seen.node.raw) or state.uids[name]
        return seen
