"""Following objects as they change, without polling."""

from __future__ import annotations

import contextlib
import json
import queue
import threading
import time
from collections.abc import Iterator
from typing import Any, Callable

from .._model.data import Json, dig
from .._model.waiting import Waiter
from .client import Client, failure
from .kinds import Kind
from .objects import full_name
from .transport import interrupt

View = dict[str, Json]  # By name, or namespace/name.

_WATCH_SECONDS = 240
_GRACE_SECONDS = 15
_SHORTEST_PAUSE = 0.1
_LONGEST_PAUSE = 2.0  # Also how often an account that may list but not watch gets a fresh list.


class Watches:
    """Any number of watches, feeding one loop. Views change only inside `wait`, so the loop needs no locks."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._updates: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._streams: set[Any] = set()

    def __enter__(self) -> Watches:
        return self

    def __exit__(self, *error: object) -> None:
        self._closed.set()
        for stream in list(self._streams):
            interrupt(stream)

    def add(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> View:
        """Lists the objects now, and keeps the returned view current."""
        items, version = self._client.snapshot(kind, namespace, labels=labels, fields=fields)
        view = {full_name(item): item for item in items}
        arguments = (view, version, kind, namespace, labels, fields)
        threading.Thread(target=self._follow, args=arguments, daemon=True).start()
        return view

    def post(self, update: Callable[[], object]) -> None:
        """From any thread: has `wait` run this and return."""
        self._updates.put(update)

    def wait(self, seconds: float) -> bool:
        """Applies what has happened, waiting at most this long for something to. False if nothing did."""
        try:
            update = self._updates.get(timeout=max(seconds, 0))
        except queue.Empty:
            return False
        update()
        for _pending in range(self._updates.qsize()):
            self._updates.get()()
        return True

    def until(self, done: Callable[[], object], seconds: float) -> bool:
        """Whether `done` came true in time."""
        return Waiter(seconds, self.wait, every=seconds).until(done)

    def _follow(
        self, view: View, version: str, kind: Kind, namespace: str | None, labels: str | None, fields: str | None
    ) -> None:
        pause = _SHORTEST_PAUSE
        try:
            while not self._closed.is_set():
                started, has_failed = time.monotonic(), False
                if not version:
                    items, version = self._client.snapshot(kind, namespace, labels=labels, fields=fields)
                    self.post(_replacement(view, items))
                query = {"resourceVersion": version, "labelSelector": labels, "fieldSelector": fields}
                for event in self._events(kind, namespace, query):
                    has_failed = event["type"] == "ERROR"
                    if not has_failed:
                        version = dig(event, "object", "metadata", "resourceVersion")
                    elif dig(event, "object", "code") != 429:
                        version = ""  # Nearly always it is too old. Listing again fixes that and any other.
                    if event["type"] in ("ADDED", "MODIFIED", "DELETED"):
                        self.post(
                            _update(view, event["type"], kind.trimmed(event["object"], self._client.api_version(kind)))
                        )
                self._closed.wait(pause - (time.monotonic() - started))
                pause = min(2 * pause, _LONGEST_PAUSE) if has_failed else _SHORTEST_PAUSE
        except Exception as error:
            self.post(_raising(error))

    def _events(self, kind: Kind, namespace: str | None, query: Json) -> Iterator[Json]:
        query = {**query, "watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": _WATCH_SECONDS}
        path = self._client.path(kind, namespace)
        limit = _WATCH_SECONDS + _GRACE_SECONDS
        reply = self._client.transport.request("GET", path, query, stream=True, timeout=limit)
        if reply.status in (403, 410, 429):
            yield {"type": "ERROR", "object": {"code": reply.status}}
            return
        if not reply.ok:
            raise failure(f"watch {kind.resource}", reply)
        self._streams.add(reply.stream)
        # The server ends a watch by itself, but something in between may hold it open.
        overdue = threading.Timer(limit, interrupt, [reply.stream])
        overdue.daemon = True
        overdue.start()
        try:
            if not self._closed.is_set():
                yield from (json.loads(line) for line in _lines(reply.stream))
        finally:
            overdue.cancel()
            self._streams.discard(reply.stream)
            reply.stream.close()


def _lines(stream: Any) -> Iterator[bytes]:
    rest = b""
    # However the connection breaks, the watch is resumed from the last whole event.
    with contextlib.suppress(Exception):
        for chunk in stream.stream(65536):
            *lines, rest = (rest + chunk).split(b"\n")
            yield from lines


def _update(view: View, event_type: str, obj: Json) -> Callable[[], object]:
    if event_type == "DELETED":
        return lambda: view.pop(full_name(obj), None)
    return lambda: view.update({full_name(obj): obj})


def _replacement(view: View, items: list[Json]) -> Callable[[], None]:
    def replace() -> None:
        view.clear()
        view.update({full_name(item): item for item in items})

    return replace


def _raising(error: Exception) -> Callable[[], None]:
    def fail() -> None:
        raise error

    return fail
