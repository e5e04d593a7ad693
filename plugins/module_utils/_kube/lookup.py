"""Reading the Nodes that a user named."""

from __future__ import annotations

from collections.abc import Iterable

from .._errors import NodecareError
from .client import Client
from .kinds import NODE
from .nodes import Node, no_such_node
from .objects import name_of


def named_nodes(client: Client, names: Iterable[str]) -> list[Node]:
    """Only a Node's exact name will do: a change must not land on a guess."""
    wanted = list(dict.fromkeys(name.strip() for name in names if name and name.strip()))
    if not wanted:
        raise NodecareError("No node is named. Give at least one; see: kubectl get nodes")
    nodes = []
    for name in wanted:
        raw = None if "/" in name or "%" in name or name in (".", "..") else client.get(NODE, name)
        if raw is None:
            raise no_such_node(name, map(name_of, client.list(NODE)))
        nodes.append(Node(raw))
    return nodes
