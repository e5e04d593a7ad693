"""The live cluster: paged reads and guarded writes, on plain JSON."""

from __future__ import annotations

import time
from collections.abc import Mapping
from functools import partial
from typing import Any, Callable
from urllib.parse import quote

from .._model.data import Json, dig
from .._model.errors import Forbidden, NodecareError, NotServed, Unanswered, as_unavailable
from .deadline import in_background
from .kinds import Kind
from .objects import name_of, namespace_of, uid_of
from .source import Objects, Source
from .transport import Reply, Transport, Unreachable

FIELD_MANAGER = "nodecare"
PAGE_SIZE = 500
_MOST_LIST_RESTARTS = 8
_PROGRESS_EVERY_SECONDS = 5


class ApiError(NodecareError):
    def __init__(self, doing: str, reply: Reply) -> None:
        advice = "Correct that and run again." if reply.status < 429 else "Run again once the API server is healthy."
        super().__init__(f"Could not {doing}: {reply.message.rstrip('.')} (HTTP {reply.status}). {advice}")
        self.reply = reply


class Conflict(ApiError):
    """The object changed, appeared or went since it was read."""


def failure(doing: str, reply: Reply) -> NodecareError:
    if reply.status == 403 and " cannot " in reply.message:
        return Forbidden(
            f"Not allowed to {doing}: {reply.message.split('is forbidden: ')[-1]}. "
            "Ask for that permission; examples/gitops/rbac has the roles."
        )
    return Conflict(doing, reply) if reply.status in (404, 409) else ApiError(doing, reply)


class Client(Source):
    live = True

    def __init__(
        self,
        transport: Transport,
        *,
        read_only: bool = False,
        manager: str = FIELD_MANAGER,
        progress: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.transport = transport
        self.read_only = read_only
        self.manager = manager
        self._progress = progress
        self._served_versions: dict[Kind, str] = {}

    def cluster_name(self) -> str | None:
        return self.transport.credentials.context_name or super().cluster_name() or self.transport.host

    def now(self) -> float:
        return time.time() + self.transport.clock_offset

    def path(self, kind: Kind, namespace: str | None = None, name: str | None = None, subresource: str = "") -> str:
        parts = ["apis" if kind.group else "api", self.api_version(kind)]
        if kind.namespaced and namespace:
            parts += ["namespaces", quote(namespace, safe="")]
        parts += [kind.plural, quote(name or "", safe=""), subresource]
        return "/" + "/".join(part for part in parts if part)

    def api_version(self, kind: Kind) -> str:
        """The version of the kind that this cluster serves."""
        if len(kind.versions) == 1:
            return kind.api_version()
        if kind not in self._served_versions:
            self._served_versions[kind] = self._discover_version(kind)
        return self._served_versions[kind]

    def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> Objects:
        return self.snapshot(kind, namespace, labels=labels, fields=fields)[0]

    def snapshot(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> tuple[Objects, str]:
        """A consistent list, and the resourceVersion to watch it from."""
        path, api_version = self.path(kind, namespace), self.api_version(kind)

        def page_after(token: str | None) -> Reply:
            query = {"limit": PAGE_SIZE, "labelSelector": labels, "fieldSelector": fields, "continue": token}
            return self.transport.request("GET", path, query)

        items: Objects = []
        reply, restarts, reported = page_after(None), 0, time.monotonic()
        while True:
            if reply.status == 410 and restarts < _MOST_LIST_RESTARTS:
                items, reply, restarts = [], page_after(None), restarts + 1
                continue
            if reply.status == 404:
                raise _not_served(kind)
            page = self._checked(f"list {kind.resource}", reply)
            # The server makes the next page while this one is trimmed.
            token = dig(page, "metadata", "continue")
            following = in_background(partial(page_after, token)) if token else None
            items.extend(kind.trimmed(item, api_version) for item in page.get("items") or ())
            if following is None:
                return items, dig(page, "metadata", "resourceVersion", default="")
            reply = following.result()
            if time.monotonic() - reported > _PROGRESS_EVERY_SECONDS:
                reported = time.monotonic()
                self._progress(f"read {len(items):,} {kind.plural} so far")

    def get(self, kind: Kind, name: str, namespace: str | None = None) -> Json | None:
        if not name:
            raise NodecareError(f"The name of the {kind.kind} is empty. Give one.")
        reply = self.transport.request("GET", self.path(kind, namespace, name))
        if reply.status != 404:
            return self._checked(f"read {kind.kind} {name}", reply)
        if dig(reply.json(), "details", "name") is None:
            raise _not_served(kind)
        return None

    def exists(self, kind: Kind, name: str, namespace: str | None = None) -> bool:
        """Asks for the metadata alone, so that no Secret's data is sent."""
        accept = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
        reply = self.transport.request("GET", self.path(kind, namespace, name), accept=accept)
        if reply.status != 404:
            self._checked(f"read {kind.kind} {name}", reply)
        return reply.ok

    def text(self, path: str, query: Mapping[str, Any] | None = None, timeout: float = 20) -> str:
        try:
            reply = self.transport.request("GET", path, query, retry=False, timeout=timeout)
        except Unreachable as error:
            raise Unanswered(f"Could not read {path}. {error}") from None
        if not reply.ok:
            problem = failure(f"read {path}", reply)
            raise as_unavailable(problem)
        return reply.body.decode(errors="replace")

    def create(self, kind: Kind, obj: Json, *, dry_run: bool = False) -> Json:
        body = {"apiVersion": self.api_version(kind), "kind": kind.kind, **obj}
        reply = self.write("POST", self.path(kind, namespace_of(obj)), body, dry_run=dry_run)
        if reply.status == 404:
            raise ApiError(f"create {kind.kind} {name_of(obj)}", reply)
        return self._checked(f"create {kind.kind} {name_of(obj)}", reply)

    def patch(self, kind: Kind, read: Json, patch: Json, *, subresource: str = "", dry_run: bool = False) -> Json:
        """A merge patch that holds only if the object is still as it was read."""
        body = {
            **patch,
            "metadata": {**patch.get("metadata", {}), "resourceVersion": read["metadata"]["resourceVersion"]},
        }
        path = self.path(kind, namespace_of(read), name_of(read), subresource)
        return self._checked(f"change {kind.kind} {name_of(read)}", self.write("PATCH", path, body, dry_run=dry_run))

    def delete(self, kind: Kind, read: Json, *, exact: bool = True) -> None:
        """Deletes the object as it was read or, if not `exact`, in any later state. A namesake is never deleted."""
        preconditions = {"uid": uid_of(read)}
        if exact:
            preconditions["resourceVersion"] = read["metadata"]["resourceVersion"]
        reply = self.write(
            "DELETE", self.path(kind, namespace_of(read), name_of(read)), {"preconditions": preconditions}
        )
        if reply.status != 404:
            self._checked(f"delete {kind.kind} {name_of(read)}", reply)

    def write(self, method: str, path: str, body: Json, *, dry_run: bool = False, retry: bool = True) -> Reply:
        """Every write passes here, so that check mode cannot be forgotten."""
        if self.read_only and not dry_run:
            raise RuntimeError(f"{method} {path} was attempted in a run that must change nothing")
        query = {"fieldManager": None if method == "DELETE" else self.manager, "dryRun": "All" if dry_run else None}
        return self.transport.request(method, path, query, body, retry=retry)

    def _checked(self, doing: str, reply: Reply) -> Json:
        if not reply.ok:
            raise failure(doing, reply)
        data = reply.json()
        if not data:
            raise NodecareError(
                f"{self.transport.host} does not answer like a Kubernetes API server. Check the address."
            )
        return data

    def _discover_version(self, kind: Kind) -> str:
        for version in kind.versions:
            reply = self.transport.request("GET", f"/apis/{kind.api_version(version)}")
            if reply.status != 404:
                resources = self._checked(f"look up {kind.resource}", reply).get("resources", ())
                if any(resource["name"] == kind.plural for resource in resources):
                    return kind.api_version(version)
        raise _not_served(kind)


def _not_served(kind: Kind) -> NotServed:
    return NotServed(f"This cluster does not serve {kind.resource}.")
