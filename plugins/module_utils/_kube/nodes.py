"""A Node, and finding the one that a host name or an address means."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .._model.data import Json, dig
from .._model.errors import NodecareError
from .._model.findings import Subject
from .._model.text import suggestion
from .objects import annotations_of, condition, holds, labels_of, name_of, parse_time

ROLE_PREFIX = "node-role.kubernetes.io/"
_ZONE_LABELS = ("topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone")


@dataclass(frozen=True, eq=False)
class Node:
    raw: Json

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def subject(self) -> Subject:
        return Subject("Node", self.name)

    @property
    def labels(self) -> dict[str, str]:
        return labels_of(self.raw)

    @property
    def annotations(self) -> dict[str, str]:
        return annotations_of(self.raw)

    @property
    def taints(self) -> list[Json]:
        return list(dig(self.raw, "spec", "taints", default=[]))

    @property
    def roles(self) -> list[str]:
        return sorted(
            label[len(ROLE_PREFIX) :] for label in self.labels if label.startswith(ROLE_PREFIX) and label != ROLE_PREFIX
        )

    @property
    def zone(self) -> str | None:
        return next((self.labels[label] for label in _ZONE_LABELS if label in self.labels), None)

    @property
    def is_control_plane(self) -> bool:
        """It counts towards etcd's quorum. An arbiter does, though it runs no API server."""
        return any(role in ("master", "control-plane", "arbiter") for role in self.roles)

    @property
    def cordoned(self) -> bool:
        return bool(dig(self.raw, "spec", "unschedulable"))

    @property
    def ready(self) -> bool:
        return holds(self.raw, "Ready")

    @property
    def down(self) -> bool:
        """Known not to be Ready. Of a Node with no such condition, neither is known."""
        return bool(condition(self.raw, "Ready")) and not self.ready

    @property
    def silent(self) -> bool:
        """Its kubelet has stopped reporting."""
        return condition(self.raw, "Ready").get("status") == "Unknown"

    @property
    def addresses(self) -> list[Json]:
        return list(dig(self.raw, "status", "addresses", default=[]))

    def seconds_down(self, now: float) -> float:
        """0 where it is Ready, or does not say since when it is not."""
        since = parse_time(condition(self.raw, "Ready").get("lastTransitionTime"))
        return 0 if self.ready or since is None else now - since

    def info(self, field: str) -> str:
        """A field of status.nodeInfo, such as kernelVersion."""
        return str(dig(self.raw, "status", "nodeInfo", field, default=""))


def no_such_node(name: str, known: Iterable[str] = ()) -> NodecareError:
    return NodecareError(f"The cluster has no Node named {name!r}.{suggestion(name, known)} See: kubectl get nodes")


class NodeIndex:
    """Matches a host to its Node by name, then address, then short name. An alias of two Nodes matches neither."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._names: dict[str, set[str]] = {}
        self._addresses: dict[str, set[str]] = {}
        self._short_names: dict[str, set[str]] = {}
        for node in nodes:
            self._names[node.name.lower()] = {node.name}
            self._short_names.setdefault(node.name.lower().split(".")[0], set()).add(node.name)
            for address in node.addresses:
                self._addresses.setdefault(str(address.get("address")).lower(), set()).add(node.name)

    def match(self, *aliases: str) -> str | None:
        names = [alias.lower() for alias in aliases if alias]
        candidates = [
            *(self._names.get(name) for name in names),
            *(self._addresses.get(name) for name in names),
            *(self._short_names.get(name) for name in names),
            # A host's full name may mean a Node that has a short one, but never a Node in another domain.
            *(self._names.get(name.split(".")[0]) for name in names),
        ]
        return next((min(found) for found in candidates if found and len(found) == 1), None)

    def is_known_as(self, node_name: str, *aliases: str) -> bool:
        """Whether the Node itself gives one of these, as its name, its short name or an address."""
        tables = (self._names, self._addresses, self._short_names)
        return any(node_name in table.get(alias.lower(), ()) for table in tables for alias in aliases)

    def require(self, name: str) -> str:
        found = self.match(name)
        if found is None:
            raise no_such_node(name, self._names)
        return found
