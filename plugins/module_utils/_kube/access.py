"""Asking the API server what this account may do, before a change that takes several writes."""

from __future__ import annotations

from .._model.data import dig, without_none
from .client import Client
from .kinds import Kind


def may(client: Client, verb: str, kind: Kind, subresource: str = "", namespace: str | None = None) -> bool:
    """If the server will not say, the write itself will."""
    resource = {"group": kind.group, "resource": kind.plural, "subresource": subresource, "namespace": namespace}
    attributes = without_none({"verb": verb, **resource})
    path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
    reply = client.write("POST", path, {"spec": {"resourceAttributes": attributes}}, dry_run=True)
    return not reply.ok or bool(dig(reply.json(), "status", "allowed"))
