"""Finding out before a write whether the server would keep all of it: a CRD drops unknown fields without an error."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from .._model.data import Json
from .._model.errors import Forbidden, NodecareError
from .._model.text import listed
from .client import Conflict
from .kinds import Kind
from .run import ClusterRun


def rehearse(run: ClusterRun, kind: Kind, current: Json | None, patch: Json) -> None:
    """Sends the patch, or the new object, as a dry run. A conflict or a denial is left for the real write to meet."""
    with contextlib.suppress(Conflict, Forbidden):
        if current is None:
            would_be = run.client.create(kind, patch, dry_run=True)
        else:
            would_be = run.client.patch(kind, current, patch, dry_run=True)
        require_kept(kind, patch, would_be, "Nothing was changed.")


def require_kept(kind: Kind, patch: Json, stored: Json, outcome: str) -> None:
    if lost := list(_lost(patch.get("spec"), stored.get("spec"), "spec")):
        raise NodecareError(
            f"This cluster's {kind.kind} does not keep {listed(lost)} as given. {outcome} "
            f"Correct it or leave it out; see: kubectl explain {kind.resource}"
        )


def _lost(sent: Any, stored: Any, path: str) -> Iterator[str]:
    if isinstance(sent, dict):
        for key, value in sent.items():
            yield from _lost(value, stored.get(key) if isinstance(stored, dict) else None, f"{path}.{key}")
    elif isinstance(sent, list) and isinstance(stored, list) and len(sent) == len(stored):
        for index, value in enumerate(sent):
            yield from _lost(value, stored[index], f"{path}[{index}]")
    elif sent != stored and not (sent == [] and stored is None):
        yield path
