"""The Lease by which a run claims one node. It expires unless the run keeps renewing it."""

from __future__ import annotations

import contextlib
import hashlib
import os
import secrets
import socket
from datetime import datetime, timezone

from ..._kube.client import Client, Conflict
from ..._kube.kinds import LEASE
from ..._kube.objects import annotations_of, parse_time
from ..._model.data import Json, dig

# Every run must look in the same place, and every cluster has this namespace.
NAMESPACE = "default"
LABEL = "nodecare.core/lease"
FORMAT_VERSION = "1"
NODE_ANNOTATION = "nodecare.core/node"
SECONDS = 20
RENEW_SECONDS = 4
_MOST_CONFLICTS = 10


def new_holder() -> str:
    return f"{socket.gethostname()}/{os.getpid()}/{secrets.token_hex(4)}"


def lease_name(node_name: str) -> str:
    name = f"nodecare-{node_name}"
    return name if len(name) <= 253 else f"nodecare-{hashlib.sha256(node_name.encode()).hexdigest()}"


def holder_of(lease: Json) -> str:
    return str(dig(lease, "spec", "holderIdentity", default=""))


def is_live(lease: Json, now: float) -> bool:
    renewed = parse_time(dig(lease, "spec", "renewTime")) or 0.0
    return bool(now < renewed + dig(lease, "spec", "leaseDurationSeconds", default=0))


class Leases:
    def __init__(self, client: Client, holder: str, seconds: int = SECONDS) -> None:
        self.client, self.holder, self.seconds = client, holder, seconds

    def holders(self) -> dict[str, str]:
        """Who holds a live Lease, by node."""
        leases = self.client.list(LEASE, NAMESPACE, labels=LABEL)
        now = self.client.now()
        return {
            annotations_of(lease).get(NODE_ANNOTATION, ""): holder_of(lease) for lease in leases if is_live(lease, now)
        }

    def take(self, node_name: str) -> bool:
        """False if another run holds it."""
        for _attempt in range(_MOST_CONFLICTS):
            lease = self._read(node_name)
            if lease and is_live(lease, self.client.now()):
                # When a reply was lost, the conflict was with our own write.
                return holder_of(lease) == self.holder
            spec = {"holderIdentity": self.holder, "acquireTime": self._now(), **self._term()}
            metadata = {"labels": {LABEL: FORMAT_VERSION}, "annotations": {NODE_ANNOTATION: node_name}}
            with contextlib.suppress(Conflict):
                if lease:
                    self.client.patch(LEASE, lease, {"metadata": metadata, "spec": spec})
                else:
                    place = {"name": lease_name(node_name), "namespace": NAMESPACE}
                    self.client.create(LEASE, {"metadata": {**place, **metadata}, "spec": spec})
                return True
        return False

    def renew(self, node_name: str) -> bool:
        """False if it is no longer ours."""
        lease = self._read(node_name)
        if not lease or holder_of(lease) != self.holder:
            return False
        # The next renewal is due long before the Lease expires.
        with contextlib.suppress(Conflict):
            self.client.patch(LEASE, lease, {"spec": self._term()})
        return True

    def holds(self, node_name: str) -> bool:
        """Also if it has lapsed, as while the API server was away, and no other run has taken it since."""
        return holder_of(self._read(node_name) or {}) == self.holder

    def release(self, node_name: str) -> None:
        for _attempt in range(_MOST_CONFLICTS):
            lease = self._read(node_name)
            with contextlib.suppress(Conflict):
                if lease and holder_of(lease) == self.holder:
                    self.client.delete(LEASE, lease)
                return

    def _read(self, node_name: str) -> Json | None:
        return self.client.get(LEASE, lease_name(node_name), NAMESPACE)

    def _term(self) -> Json:
        return {"renewTime": self._now(), "leaseDurationSeconds": self.seconds}

    def _now(self) -> str:
        return datetime.fromtimestamp(self.client.now(), timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
