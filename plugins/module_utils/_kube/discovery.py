"""Finding the resource that a user means by the name of a kind."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Sequence

from .._model.data import dig
from .._model.errors import NotServed
from .._model.text import suggestion
from .client import Client
from .kinds import ANY_GROUP, Kind


def guessed_kind(name: str, api_version: str | None, known: Sequence[Kind]) -> Kind:
    """As much as can be told without a server, which is enough for a dump."""
    group, _slash, version = (api_version or "").rpartition("/")
    for kind in known:
        if name.lower() in (kind.kind.lower(), kind.plural) and (not api_version or kind.group == group):
            return dataclasses.replace(kind, versions=(version,)) if api_version else kind
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", name.lower())
    plural = stem if stem == "endpoints" else stem + ("es" if stem.endswith(("s", "x", "ch")) else "s")
    return Kind(name, plural, group if api_version else ANY_GROUP, (version or "v1",))


def served_kind(client: Client, guess: Kind) -> Kind:
    """Like kubectl, it takes the first group that has a kind of that name."""
    seen = []
    for api_version in _api_versions(client, guess):
        group, _slash, version = api_version.rpartition("/")
        reply = client.transport.request("GET", f"/{'apis' if group else 'api'}/{api_version}", retry=False)
        for resource in reply.json().get("resources", ()):
            if resource["kind"].lower() == guess.kind.lower() and "/" not in resource["name"]:
                return Kind(resource["kind"], resource["name"], group, (version,), resource["namespaced"])
            seen.append(resource["kind"])
    raise NotServed(f"This cluster serves no kind {guess.kind}.{suggestion(guess.kind, seen)}")


def _api_versions(client: Client, guess: Kind) -> Iterator[str]:
    if guess.group != ANY_GROUP:
        yield from map(guess.api_version, guess.versions)
        return
    yield "v1"
    for group in client.transport.request("GET", "/apis").json().get("groups", ()):
        yield dig(group, "preferredVersion", "groupVersion")
