"""Asking the API server what this account may do, before a change that takes several writes."""

from __future__ import annotations

from .._model.data import dig, without_none
from .client import Client


def may(client: Client, verb: str, resource: str, namespace: str | None = None) -> bool:
    """For a core resource, such as pods/eviction. If the server will not say, the write itself will."""
    plural, _slash, subresource = resource.partition("/")
    attributes = without_none({"verb": verb, "resource": plural, "subresource": subresource, "namespace": namespace})
    path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
    reply = client.write("POST", path, {"spec": {"resourceAttributes": attributes}}, dry_run=True)
    return not reply.ok or bool(dig(reply.json(), "status", "allowed"))
