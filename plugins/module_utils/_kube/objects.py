"""Reading the parts that all Kubernetes objects have."""

from __future__ import annotations

import re
from datetime import datetime, timezone

from .._model.data import Json, dig
from .._model.findings import Subject

_MASKED = re.compile(r"[x./:_-]+")
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)? ?(?:Z|([+-]\d\d):?(\d\d))?")


def name_of(obj: Json) -> str:
    return str(dig(obj, "metadata", "name", default=""))


def namespace_of(obj: Json) -> str:
    return str(dig(obj, "metadata", "namespace", default=""))


def uid_of(obj: Json) -> str:
    return str(dig(obj, "metadata", "uid", default=""))


def full_name(obj: Json) -> str:
    namespace = namespace_of(obj)
    return f"{namespace}/{name_of(obj)}" if namespace else name_of(obj)


def subject_of(obj: Json) -> Subject:
    return Subject(obj["kind"], name_of(obj), namespace_of(obj) or None)


def labels_of(obj: Json) -> dict[str, str]:
    labels: dict[str, str] = dig(obj, "metadata", "labels", default={})
    return labels


def annotations_of(obj: Json) -> dict[str, str]:
    annotations: dict[str, str] = dig(obj, "metadata", "annotations", default={})
    return annotations


def is_masked(text: str) -> bool:
    """Insights writes an x for each letter and digit of a value that may identify the user."""
    return bool(_MASKED.fullmatch(text)) and "xx" in text


def is_terminating(obj: Json) -> bool:
    return dig(obj, "metadata", "deletionTimestamp") is not None


def is_finished(obj: Json) -> bool:
    """For a pod or a VM instance."""
    return dig(obj, "status", "phase") in ("Succeeded", "Failed")


def controller_of(obj: Json) -> Json | None:
    owners: list[Json] = dig(obj, "metadata", "ownerReferences", default=[])
    return next((owner for owner in owners if owner.get("controller")), None)


def condition(obj: Json, condition_type: str) -> Json:
    """The condition of that type, or an empty one."""
    conditions: list[Json] = dig(obj, "status", "conditions", default=[])
    return next((entry for entry in conditions if entry.get("type") == condition_type), {})


def holds(obj: Json, condition_type: str) -> bool:
    # A YAML tool may have dropped the quotes around True.
    return condition(obj, condition_type).get("status") in ("True", True)


def field_owners(obj: Json, *path: str) -> list[Json]:
    """The managedFields entries that own the field at a path, such as ("spec", "replicas")."""
    keys = [f"f:{step}" for step in path]
    entries: list[Json] = dig(obj, "metadata", "managedFields", default=[])
    return [entry for entry in entries if dig(entry, "fieldsV1", *keys) is not None]


def parse_time(text: object) -> float | None:
    """Seconds since the epoch for an RFC 3339 time, or None for anything else."""
    match = _TIME.match(text) if isinstance(text, str) else None
    if not match:
        return None
    day, clock, fraction, hours, minutes = match.groups()
    try:
        moment = datetime.fromisoformat(f"{day}T{clock}{hours or '+00'}:{minutes or '00'}")
    except ValueError:
        return None
    return moment.timestamp() + float(fraction or 0)


def format_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def event_time(event: Json) -> float:
    """When it last happened."""
    times = (dig(event, "series", "lastObservedTime"), event.get("lastTimestamp"), event.get("eventTime"))
    return next(filter(None, map(parse_time, (*times, dig(event, "metadata", "creationTimestamp")))), 0.0)
