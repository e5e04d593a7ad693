"""Events, by the object that they are about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._kube.objects import event_time, format_time, name_of, namespace_of, parse_time, uid_of
from .._model.cause import Cause
from .._model.data import Json, dig
from .causes.quoting import excerpt

_AT_EVERY_START = ("InvalidDiskCapacity", "CgroupV1", "PossibleMemoryBackedVolumesOnDisk")


class Events:
    def __init__(self, events: Iterable[Json] = ()) -> None:
        self._by_object: dict[tuple[str, str, str], list[Json]] = {}
        for event in sorted(events, key=event_time, reverse=True):
            about = event.get("involvedObject") or {}
            kind = str(about.get("kind"))
            namespace = "" if kind == "Node" else about.get("namespace") or ""
            self._by_object.setdefault((kind, namespace, str(about.get("name"))), []).append(event)

    def __iter__(self) -> Iterator[Json]:
        return (event for events in self._by_object.values() for event in events)

    def about(self, obj: Json, *reasons: str, after: float = 0) -> list[Json]:
        """The newest first. Those of an earlier pod with the same name are left out."""
        kind = str(obj.get("kind"))
        own_uids = (None, "", uid_of(obj)) if kind == "Pod" and uid_of(obj) else None
        return [
            event
            for event in self._by_object.get((kind, namespace_of(obj), name_of(obj)), ())
            if (not reasons or event.get("reason") in reasons)
            and (not own_uids or dig(event, "involvedObject", "uid") in own_uids)
            and event_time(event) >= after
        ]

    def warnings(self, obj: Json, after: float = 0) -> list[Json]:
        events = self.about(obj, after=after)
        return [one for one in events if one.get("type") == "Warning" and one.get("reason") not in _AT_EVERY_START]


def times_since(event: Json, start: float) -> float:
    """How many of a repeated Event's times lie after `start`, if they were evenly spread."""
    count = count_of(event)
    last = event_time(event)
    first = parse_time(event.get("firstTimestamp") or event.get("eventTime")) or last
    if last < start:
        return 0
    return float(count if first >= start else 1 + (count - 1) * (last - start) / (last - first))


def count_of(event: Json) -> int:
    return int(dig(event, "series", "count") or event.get("count") or 1)


def words_of(event: Json) -> str:
    return f"{event.get('reason')}: {event.get('message')}"


def quote_event(event: Json, known: Cause | None = None) -> str:
    count = count_of(event)
    when = f"{f'{count:,} times, last ' if count > 1 else ''}at {format_time(event_time(event))}"
    return f"The Event {event.get('reason')} ({when}) says: {excerpt(event.get('message'), known)}"
