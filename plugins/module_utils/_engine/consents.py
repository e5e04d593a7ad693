"""Whose settings hold for a change: its node's own, or what all the nodes that it reaches agree on."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .._model.actions import Change, Consent
from .._model.findings import Reach
from .._model.scope import Scope
from .._model.settings import NodeSettings, Settings
from .._model.text import listed


class Consents:
    def __init__(self, settings: Settings, scope: Scope) -> None:
        self._settings, self._scope = settings, scope
        self._groups: dict[Reach, dict[NodeSettings, list[str]]] = {}
        self._pools: dict[str | None, list[str]] = {}
        for member in scope.members.values():
            self._pools.setdefault(member.pool, []).append(member.name)

    def of_node(self, name: str) -> NodeSettings:
        member = self._scope.members.get(name)
        return self._settings.of_host(member.host if member else None)

    def of(self, change: Change, reach: Reach) -> NodeSettings:
        return NodeSettings.agreed(self._nodes_by_settings(change, reach))

    def why_lacking(self, changes: Sequence[Change], reach: Reach) -> str | None:
        lacking: set[Consent] = set()
        objecting: dict[int, Collection[str]] = {}
        some_agree = False
        for change in changes:
            for own, nodes in self._nodes_by_settings(change, reach).items():
                missing = set(change.needs) - set(own.allow)
                lacking |= missing
                some_agree = some_agree or bool(change.needs and not missing)
                if missing:
                    objecting[id(nodes)] = nodes
        if not lacking:
            return None
        advice = f"it needs consent: add {listed(sorted(lacking))} to nodecare_allow"
        if some_agree and any(change.node is None for change in changes):
            names = listed(sorted({name for nodes in objecting.values() for name in nodes}), 3)
            return f"{advice} for {names} too, which it also reaches"
        return advice

    def _nodes_by_settings(self, change: Change, reach: Reach) -> dict[NodeSettings, list[str]]:
        if change.node:
            return {self.of_node(change.node): [change.node]}
        if reach not in self._groups:
            reached = [*reach.nodes, *(name for pool in reach.pools for name in self._pools.get(pool, ()))]
            groups: dict[NodeSettings, list[str]] = {}
            # A change that does not say whom it reaches may reach anyone.
            for name in reached or self._scope.members:
                groups.setdefault(self.of_node(name), []).append(name)
            self._groups[reach] = groups or {self._settings.without_host: []}
        return self._groups[reach]
