"""Working out which nodes a run is about. For a write, a name must be exact, and must match."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from .._domain.campaigns.record import PREFIX, awaited_campaigns, cordon_owner, unfinished_on
from .._domain.cordons.protection import protection_of
from .._domain.cordons.record import written_record
from .._kube.nodes import Node, NodeIndex, no_such_node
from .._kube.selectors import parse_selector, selects
from .._model.errors import NodecareError
from .._model.settings import Host, Purpose, Settings
from .._model.text import listed


class Targets:
    def __init__(self, nodes: Sequence[Node], settings: Settings) -> None:
        self._settings, self._index = settings, NodeIndex(nodes)
        self._nodes = nodes
        self._names = {node.name for node in nodes}

    def hosts_by_node(self, preferred: Mapping[str, str]) -> dict[str, str]:
        """Of two hosts for one node, the one that gave its facts counts, and then the one in the batch."""
        in_turn = sorted(self._settings.hosts.items(), key=lambda pair: pair[1].turn == "now")
        return {**{node: name for name, host in in_turn if (node := self._match(name, host))}, **preferred}

    def nodes(self) -> frozenset[str] | None:
        """None for all of them."""
        chosen, campaign = self._chosen(), self._settings.campaign
        if self._settings.purpose is not Purpose.RELEASE_NODES or not campaign:
            return chosen
        marked = frozenset(node.name for node in self._nodes if _has_something_to_give_up(node, campaign))
        return marked if chosen is None else marked & chosen

    def _chosen(self) -> frozenset[str] | None:
        given, text = self._given(), self._settings.selector
        if not text:
            return given
        selector = parse_selector(text)
        labelled = frozenset(node.name for node in self._nodes if selects(selector, node.labels))
        if not labelled:
            raise NodecareError(f"No Node matches the selector {text!r}. See: kubectl get nodes --show-labels")
        in_batches = any(host.turn == "later" for host in self._settings.hosts.values())
        if given and not given & labelled and not in_batches:
            raise NodecareError(
                f"None of {listed(sorted(given))} matches the selector {text!r}. Give only one of the two."
            )
        return labelled if given is None else given & labelled

    def _given(self) -> frozenset[str] | None:
        settings = self._settings
        gone = self.gone()
        named = {self._named(name) for name in settings.nodes if name not in gone}
        limited = None if settings.limit is None else self._limited([one for one in settings.limit if one not in gone])
        later = {self._match(name, host) for name, host in settings.hosts.items() if host.turn == "later"}
        if not settings.nodes:
            if limited is not None:
                return frozenset(limited)
            return frozenset(self._names - later) if later and settings.purpose.writes else None
        due = named - later if settings.nodes_span_batches else named
        if limited is None:
            return frozenset(due)
        if due and not due & limited and settings.purpose.writes:
            raise NodecareError(
                f"--limit leaves out {listed(sorted(due))}, which nodecare_nodes names. Give only one of the two."
            )
        return frozenset(due & limited)

    def gone(self) -> list[str]:
        """Before a campaign has begun, a name with no Node is a mistake. Later, an autoscaler may have removed it."""
        settings = self._settings
        key = f"{PREFIX}{settings.campaign}"
        if settings.purpose is not Purpose.MAINTAIN or not any(key in node.annotations for node in self._nodes):
            return []
        asked = dict.fromkeys((*settings.nodes, *(settings.limit or ())))
        return [name for name in asked if not self._match(name, settings.hosts.get(name, Host()))]

    def _limited(self, hosts: Sequence[str]) -> set[str]:
        if self._settings.purpose.writes:
            return {self._exactly(name) for name in hosts}
        return {node for name in hosts if (node := self._match(name, self._settings.hosts[name]))}

    def _named(self, name: str) -> str:
        if name.lower() in self._names:
            return name.lower()
        if name in self._settings.hosts and self._settings.purpose.writes:
            return self._exactly(name)
        found = self._match(name, self._settings.hosts.get(name, Host()))
        if found and self._settings.purpose.writes:
            raise NodecareError(
                f"The cluster has no Node named {name!r}, and a change needs the exact name. "
                f"If you mean {found}, put that in nodecare_nodes."
            )
        if not found:
            raise no_such_node(name, self._names)
        return found

    def _exactly(self, name: str) -> str:
        host = self._settings.hosts[name]
        found = self._match(name, host)
        if not found:
            raise NodecareError(
                f"No single Node has the name or address of the host {name}. Set its nodecare_node_name, "
                "or leave the host out. Also check that this is the right cluster."
            )
        if self._index.is_known_as(found, host.node_name or name, host.address or ""):
            return found
        # Only its first word is the Node's name, and another cluster may have a node of that name too.
        if others := self._full_names[found] - {(host.node_name or name).lower()}:
            raise NodecareError(
                f"The Node {found} may be the host {name}, or else {listed(sorted(others))}. "
                f"Set nodecare_node_name to {found} on the right one, and leave the other out."
            )
        return found

    @cached_property
    def _full_names(self) -> dict[str, set[str]]:
        """By the Node of their first word: those that it has as addresses, and those of hosts."""
        names: dict[str, set[str]] = {name: set() for name in self._names}
        addresses = (str(address.get("address")) for node in self._nodes for address in node.addresses)
        hosts = (one.node_name or name for name, one in self._settings.hosts.items())
        for name in map(str.lower, (*addresses, *hosts, *self._settings.left_out)):
            first, dot, _domain = name.partition(".")
            if dot and first in names:
                names[first].add(name)
        return names

    def _match(self, name: str, host: Host) -> str | None:
        return self._index.match(host.node_name) if host.node_name else self._index.match(name, host.address or "")


def _has_something_to_give_up(node: Node, campaign: str) -> bool:
    owner = cordon_owner(campaign)
    owners = [record.owner for record in (written_record(node), protection_of(node.raw)) if record]
    return owner in owners or campaign in awaited_campaigns(node) or bool(unfinished_on(node, owner))
