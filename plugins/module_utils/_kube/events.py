"""What several areas ask of an Event."""

from __future__ import annotations

from .._model.data import Json, dig
from .objects import parse_time


def event_time(event: Json) -> float:
    """When it last happened."""
    times = (dig(event, "series", "lastObservedTime"), event.get("lastTimestamp"), event.get("eventTime"))
    return next(filter(None, map(parse_time, (*times, dig(event, "metadata", "creationTimestamp")))), 0.0)
