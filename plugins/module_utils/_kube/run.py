"""A run against a cluster. Writing through it gives check mode, the diff and conflict handling."""

from __future__ import annotations

import contextlib
import os
import random
import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Callable

from .._model.data import Json, dig, merged, touched_by
from .._model.errors import Forbidden, NodecareError
from .._model.options import checked_state_name
from .._model.run import Run
from .auth import Credentials
from .client import Client, Conflict
from .kinds import Kind
from .manifests import write_manifest
from .objects import full_name
from .ownership import gitops_owner
from .state_marks import Parts, with_marks
from .transport import Transport

_MOST_CONFLICTS = 25


class ClusterRun(Run):
    def __init__(
        self, params: Mapping[str, Any], check_mode: bool, progress: Callable[[str], None] = lambda message: None
    ) -> None:
        self.manifests_dir: str | None = params.get("manifests_dir")
        self._writes_manifests = bool(self.manifests_dir) and not check_mode
        super().__init__(params, check_mode or bool(self.manifests_dir), progress)

    @cached_property
    def client(self) -> Client:
        transport = Transport(Credentials(self.params, os.environ, self.progress), self.progress)
        client = Client(transport, read_only=self.check_mode, progress=self.progress)
        expected = self.params.get("cluster_id")
        if expected and expected != (actual := client.cluster_id()):
            raise NodecareError(
                f"The cluster at {transport.host} has the id {actual or 'that this account may not read'}, "
                f"not {expected}. Switch to the right context, or correct the cluster id."
            )
        return client

    def update(
        self,
        kind: Kind,
        name: str,
        decide: Callable[[Json], Json | None],
        *,
        namespace: str | None = None,
        subresource: str = "",
        create: Callable[[], Json] | None = None,
        known: Json | None = None,
        parts: Parts | None = None,
    ) -> Json:
        """Reads an object and applies the merge patch that `decide` returns for it; on a conflict, does both again.

        A missing object is made from `create`, where that is given. `known` saves the first read. Returns the object
        as it then is or, in check mode, would be. Only the fields that the patch names enter the diff. With `parts`,
        a write for a named desired state records what it replaced.
        """
        unconfirmed: tuple[Json, Json] | None = None
        for attempt in range(_MOST_CONFLICTS):
            current = known if known and not attempt else self.client.get(kind, name, namespace)
            if current is None and create is None:
                where = f" in {namespace}" if namespace else ""
                raise NodecareError(f"There is no {kind.kind} named {name!r}{where}. See: kubectl get {kind.resource}")
            patch = decide(current) if current is not None else create and create()
            if not patch or (current is not None and merged(current, patch) == current):
                if unconfirmed:
                    self.record(f"{kind.kind} {name}", *unconfirmed)
                return current or {}
            difference = touched_by(current or {}, patch), touched_by(merged(current, patch), patch)
            if parts and (state := self.params.get("state_name")):
                patch = with_marks(checked_state_name("state_name", state), current, patch, parts)
            try:
                stored = self._store(kind, current, patch, subresource)
            except Conflict as conflict:
                # When a reply was lost, the conflict may be with our own write.
                unconfirmed = difference if conflict.reply.repeated else unconfirmed
                time.sleep(random.uniform(0, 0.01 * attempt))
            else:
                self.record(f"{kind.kind} {name}", *difference)
                return stored
        raise _contested(kind, name)

    def remove(
        self, kind: Kind, name: str, *, namespace: str | None = None, vet: Callable[[Json], None] = lambda obj: None
    ) -> Json | None:
        """Deletes an object, after `vet` has had the chance to refuse. Returns it, or None if there was none."""
        for _attempt in range(_MOST_CONFLICTS):
            current = self.client.get(kind, name, namespace)
            if current is None:
                return None
            vet(current)
            with contextlib.suppress(Conflict):
                if not self.check_mode:
                    self.client.delete(kind, current)
                self.record(f"{kind.kind} {name}", {"kind": kind.kind, "name": full_name(current)}, {})
                return current
        raise _contested(kind, name)

    def declare(self, manifest: Json) -> None:
        """Returns the object that this run means to exist, for a team to commit, and saves it under `manifests_dir`."""
        others = [entry for entry in self.result.get("manifests", []) if _identity(entry) != _identity(manifest)]
        self.result["manifests"] = [*others, manifest]

    def refuse_if_in_git(self, obj: Json, *field: str) -> None:
        """Call it after `declare`, and only when a write is due."""
        owner = gitops_owner(obj, *field)
        if owner and not self.manifests_dir:
            self.refuse(
                "owned-by-gitops",
                f"{obj.get('kind')} {full_name(obj)} belongs to {owner}, which would revert this change. "
                "Commit the returned manifest to Git instead.",
            )

    def outcome(self, work: Callable[[Any], None], with_diff: bool) -> Json:
        def work_and_save(run: ClusterRun) -> None:
            work(run)
            if self.manifests_dir:
                # Files are all that this mode changes, and none is written unless the whole run was accepted.
                self.changed, self._diffs = False, []
                for manifest in self.result.get("manifests", []):
                    write_manifest(self, self.manifests_dir, manifest, self._writes_manifests)

        try:
            return super().outcome(work_and_save, with_diff)
        finally:
            if "client" in self.__dict__:
                self.client.transport.close()

    def _store(self, kind: Kind, current: Json | None, patch: Json, subresource: str) -> Json:
        def send(dry_run: bool) -> Json:
            if current is None:
                return self.client.create(kind, patch, dry_run=dry_run)
            return self.client.patch(kind, current, patch, subresource=subresource, dry_run=dry_run)

        if not self.check_mode:
            return send(dry_run=False)
        if self.result.get("manifests"):
            # The server validates what is declared, unless the account may only read.
            with contextlib.suppress(Forbidden):
                return send(dry_run=True)
        predicted: Json = merged(current, patch)
        return predicted


def _identity(manifest: Json) -> tuple[object, str]:
    return dig(manifest, "kind"), full_name(manifest)


def _contested(kind: Kind, name: str) -> NodecareError:
    return NodecareError(f"Something else keeps changing {kind.kind} {name}. Find it in managedFields, then run again.")
