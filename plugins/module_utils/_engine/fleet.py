"""Matching the inventory's hosts to Nodes, and saying which nodes could not be looked into."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from .._host.facts import UNAVAILABLE
from .._kube.nodes import Node, NodeIndex
from .._model.data import Json, dig
from .._model.findings import Skipped, Subject
from .._model.text import counted, listed


class Fleet:
    """Each entry holds a host's facts and may add `node_name`, `address` and, if it gave no facts, `error`."""

    def __init__(self, nodes: Sequence[Node], entries: Mapping[str, Json]) -> None:
        self.facts: dict[str, Json] = {}
        self.hosts: dict[str, str] = {}
        self._strangers: list[str] = []
        index = NodeIndex(nodes)
        for host, entry in entries.items():
            entry = entry or {}
            named = entry.get("node_name")
            node = index.match(named) if named else index.match(host, entry.get("address") or "")
            if node is None:
                self._strangers.append(host)
            elif node not in self.facts or self.facts[node].get("error"):
                self.facts[node], self.hosts[node] = entry, host

    @property
    def reachable_hosts(self) -> dict[str, str]:
        return {node: host for node, host in self.hosts.items() if not self.facts[node].get("error")}

    def strangers(self) -> Iterator[Skipped]:
        for host in self._strangers:
            reason = f"No single Node has the name or address of the host {host}. If it is one, set nodecare_node_name."
            yield Skipped(reason, Subject("Host", host))

    def gaps(self, facts: Sequence[str], node_names: Sequence[str], live: bool) -> Iterator[Skipped]:
        """What an area's node checks had no facts for."""
        absent = [name for name in node_names if name not in self.facts]
        if absent and facts:
            why = "the inventory has no host for" if live else "the dump has no files from"
            which = "any node" if len(absent) == len(node_names) > 3 else _some(absent)
            yield Skipped(f"Only the API's evidence was used: {why} {which}.")
        if live:
            yield from self._gaps_of_hosts(facts, node_names)
            return
        for fact in facts:
            if lacking := [name for name in node_names if fact in self.facts.get(name, {}).get(UNAVAILABLE, {})]:
                which = "any node" if len(lacking) == len(node_names) > 3 else _some(lacking)
                reason = self.facts[lacking[0]][UNAVAILABLE][fact]
                yield Skipped(f"The dump gives no {fact} for {which}: {reason}")
        yield from self._gaps_of_hosts(facts, [name for name in node_names if dig(self.facts, name, "error")])

    def _gaps_of_hosts(self, facts: Sequence[str], node_names: Sequence[str]) -> Iterator[Skipped]:
        for name in node_names:
            entry = self.facts.get(name, {})
            for fact in facts:
                if entry.get("error"):
                    reason, cause = f"Only the API's evidence was used: {entry['error']}", entry.get("cause")
                    yield Skipped(reason, Subject("Node", name), cause or "unreachable")
                    break
                if fact in entry.get(UNAVAILABLE, {}):
                    yield Skipped(f"No {fact}: {entry[UNAVAILABLE][fact]}", Subject("Node", name))


def _some(node_names: Sequence[str]) -> str:
    return f"{counted(len(node_names), 'node')} ({listed(node_names, 3)})"
