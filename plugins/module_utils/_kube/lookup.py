"""Reading the Nodes that a user named, and lists that a run can do without."""

from __future__ import annotations

from collections.abc import Iterable

from .._model.data import Json, dig, without_none
from .._model.errors import NodecareError, NotServed, Unavailable
from .client import ApiError, Client
from .kinds import NODE, Kind
from .nodes import Node, no_such_node
from .objects import name_of
from .source import Source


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


def list_if_possible(
    source: Source, kind: Kind, namespace: str | None = None, *, labels: str | None = None
) -> list[Json] | None:
    try:
        return source.list(kind, namespace, labels=labels)
    except (Unavailable, ApiError):
        return None


def list_if_served(source: Source, kind: Kind, namespace: str | None = None) -> list[Json]:
    """A cluster without the API has none. Any other failure is raised."""
    try:
        return source.list(kind, namespace)
    except NotServed:
        return []


def may(client: Client, verb: str, kind: Kind, subresource: str = "", namespace: str | None = None) -> bool:
    """If the server will not say, the write itself will."""
    resource = {"group": kind.group, "resource": kind.plural, "subresource": subresource, "namespace": namespace}
    attributes = without_none({"verb": verb, **resource})
    path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
    reply = client.write("POST", path, {"spec": {"resourceAttributes": attributes}}, dry_run=True)
    return not reply.ok or bool(dig(reply.json(), "status", "allowed"))
