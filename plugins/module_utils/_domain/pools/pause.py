"""Pausing a pool, with a record of who did it, why and when."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass

from ..._kube.client import FIELD_MANAGER
from ..._kube.objects import annotations_of, field_owners, format_time
from ..._kube.records import is_text, is_time, read_record
from ..._kube.run import ClusterRun
from ..._model.data import Json, dig
from .pools import MACHINE_CONFIG_POOL

PAUSE_ANNOTATION = "nodecare.core/pause"


@dataclass(frozen=True)
class PauseRecord:
    owner: str
    reason: str
    time: str


def pause_record(pool: Json) -> PauseRecord | None:
    """The record, if the pause is ours. One that others left behind when they unpaused the pool does not count."""
    managers = {entry.get("manager") for entry in field_owners(pool, "spec", "paused")}
    if not dig(pool, "spec", "paused") or FIELD_MANAGER not in managers:
        return None
    return written_pause(pool)


def written_pause(pool: Json) -> PauseRecord | None:
    saved = read_record(pool, PAUSE_ANNOTATION, {"owner": is_text, "reason": is_text, "time": is_time})
    return None if saved is None else PauseRecord(saved["owner"], saved["reason"], saved["time"])


def describe_pause(pool: Json) -> str:
    """'paused', with all that is known of who did it."""
    if record := pause_record(pool):
        return f"paused by nodecare ({record.owner}) since {record.time}: {record.reason.rstrip('.')}"
    owners = field_owners(pool, "spec", "paused")
    return f"paused by {owners[0].get('manager')}" if owners else "paused"


def pausing(pool: Json, owner: str, reason: str, now: float) -> Json:
    """The patch that pauses a pool. An existing pause stays its owner's."""
    if dig(pool, "spec", "paused"):
        return {}
    record = json.dumps(asdict(PauseRecord(owner, reason, format_time(now))))
    return {"metadata": {"annotations": {PAUSE_ANNOTATION: record}}, "spec": {"paused": True}}


def unpausing(pool: Json) -> Json:
    if not dig(pool, "spec", "paused"):
        return {}
    record = {"metadata": {"annotations": {PAUSE_ANNOTATION: None}}} if PAUSE_ANNOTATION in annotations_of(pool) else {}
    return {**record, "spec": {"paused": False}}


def pause_pool(run: ClusterRun, name: str, owner: str, reason: str) -> None:
    run.update(MACHINE_CONFIG_POOL, name, lambda pool: pausing(pool, owner, reason, run.client.now()))
