"""A must-gather, an inspect folder, a sosreport or saved `oc get` output, read like a cluster."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO, Callable

from .._host.files import HostFiles
from .._kube.kinds import ANY_GROUP, NODE, Kind
from .._kube.objects import labels_of, name_of, namespace_of, parse_time
from .._kube.selectors import parse_selector, selects
from .._kube.source import Capture, Captured, Objects, Source, T
from .._model.data import Json, dig
from .._model.errors import NodecareError, NotInDump
from .._model.text import as_text
from .documents import BrokenDocument, read_objects
from .files import READ_ERRORS, DumpFile, walk
from .host_captures import HostCaptures
from .shapes import as_the_api_gives_it
from .tails import TailKeeper

_GATHERED = re.compile(r"(?:^|/)(?:cluster-scoped-resources|namespaces/(?P<namespace>[^/]+))/(?P<rest>.+)")
_OBJECT_FILE = re.compile(r"\.(ya?ml|json)(\.gz)?$", re.IGNORECASE)
_OBJECT_TEXT = re.compile(r'^(- )?(apiVersion|kind|items):|^\s*[{\[][\s{]*"(apiVersion|kind|items)"', re.MULTILINE)
_BULKY_AND_UNUSED = ("sys/devices/system/cpu/", "sys/devices/system/memory/")
_Identity = tuple[str, str]  # Group and kind, or namespace and name.


class Dump(Source):
    live = False

    def __init__(
        self,
        path: str,
        kinds: Iterable[Kind],
        captures: Iterable[Capture[Any]] = (),
        progress: Callable[[str], None] = lambda message: None,
    ) -> None:
        """Reads the dump in one pass, keeping only these kinds and captures."""
        if not os.path.exists(path):
            raise NodecareError(
                f"There is no dump at {path}. Give the path of a must-gather or of saved oc get output."
            )
        self.broken: dict[str, str] = {}
        self._kinds: dict[_Identity, set[Kind]] = {}
        for kind in kinds:
            self._kinds.setdefault((kind.group, kind.kind), set()).add(kind)
        self._plurals = {kind.plural: identity for identity, alike in self._kinds.items() for kind in alike}
        self._objects: dict[Kind, dict[_Identity, Json]] = {}
        self._captures: dict[Capture[Any], list[Captured[Any]]] = {capture: [] for capture in captures}
        self._hosts = HostCaptures()
        self._namespaces: set[str] = set()
        self._taken_at: float | None = None
        self._recognised = False
        self._read_all(path, progress)

    def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> Objects:
        if kind not in self._kinds.get((kind.group, kind.kind), ()):
            raise LookupError(f"{kind.kind} is not among the area's kinds")
        if kind not in self._objects:
            raise NotInDump(f"The dump holds no {kind.plural if kind.group == ANY_GROUP else kind.resource}.")
        if namespace and not self.covers(namespace):
            raise NotInDump(f"The dump does not hold the namespace {namespace}.")
        selector = parse_selector(labels or "")
        return [
            obj
            for (its_namespace, _name), obj in sorted(self._objects[kind].items())
            if namespace in (None, its_namespace) and selects(selector, labels_of(obj)) and _has_fields(obj, fields)
        ]

    def get(self, kind: Kind, name: str, namespace: str | None = None) -> Json | None:
        return next((obj for obj in self.list(kind, namespace) if name_of(obj) == name), None)

    def text(self, path: str, query: Mapping[str, Any] | None = None, timeout: float = 20) -> str:
        raise NotInDump(f"A dump cannot answer for {path}.")

    def now(self) -> float:
        heartbeats = (
            parse_time(entry.get("lastHeartbeatTime"))
            for node in self._objects.get(NODE, {}).values()
            for entry in dig(node, "status", "conditions", default=[])
        )
        return self._taken_at or max(filter(None, heartbeats), default=time.time())

    def covers(self, namespace: str) -> bool:
        return not self.partial or namespace in self._namespaces

    def captured(self, capture: Capture[T]) -> Sequence[Captured[T]]:
        return [
            Captured(entry.path, entry.node or self._hosts.host_of(entry.path), entry.value)
            for entry in self._captures[capture]
        ]

    def hosts(self) -> Mapping[str, HostFiles]:
        return self._hosts.by_name()

    def _read_all(self, path: str, progress: Callable[[str], None]) -> None:
        reported = time.monotonic()
        for count, file in enumerate(walk(path, self._note_broken), 1):
            try:
                self._read_with_tail(file)
            except (BrokenDocument, *READ_ERRORS) as error:
                self._note_broken(file.path, error)
            if time.monotonic() - reported > 5:
                reported = time.monotonic()
                progress(f"read {count:,} files of the dump so far")
        if not (self._recognised or self.hosts() or any(self._captures.values())):
            cause = next((f"{name} is unreadable, as {why}" for name, why in self.broken.items()), None)
            raise NodecareError(
                f"{path} is no dump: {cause or 'it holds no Kubernetes objects'}. "
                "Give a must-gather, a sosreport, or the output of oc get -o yaml."
            )

    def _note_broken(self, path: str, why: object) -> None:
        self.broken[path] = str(why)

    def _read_with_tail(self, file: DumpFile) -> None:
        loose = file.path.count("/") <= 1 and not _OBJECT_FILE.search(file.path)
        tails = [capture for capture in self._captures if capture.tail]
        named = next(((one, match) for one in tails if (match := re.search(one.pattern, file.path))), None)
        if not (named or (loose and tails)):
            self._read(file)
            return
        with file.open() as stream:
            head = stream.peek(4096)[:4096].decode(errors="replace")
            by_content = (one for one in tails if one.content and re.search(one.content, head))
            capture, node = (named[0], named[1].groupdict().get("node")) if named else (next(by_content, None), None)
            keeper = TailKeeper(stream, (capture and capture.tail) or 0)
            objects = sum(map(len, self._objects.values()))
            try:
                self._read(replace(file, opener=lambda: keeper))
            except BrokenDocument as error:
                self._note_broken(file.path, error)  # A ticket may quote an object among its prose.
            if capture and objects == sum(map(len, self._objects.values())):
                value = capture.read(keeper.tail(), file.path)
                self._captures[capture] += [] if value is None else [Captured(file.path, node, value)]

    def _read(self, file: DumpFile) -> None:
        if any(folder in file.path for folder in _BULKY_AND_UNUSED):
            return
        gathered = _GATHERED.search(file.path)
        if gathered and gathered["namespace"]:
            self.partial = True
            self._namespaces.add(gathered["namespace"])
        for capture, results in self._captures.items():
            if not capture.tail and (match := re.search(capture.pattern, file.path)):
                with file.open() as stream:
                    results.append(Captured(file.path, match.groupdict().get("node"), capture.read(stream, file.path)))
                return
        if self._hosts.wants(file.path):
            with file.open() as stream:
                self._hosts.add(file.path, stream)
        elif os.path.basename(file.path) == "timestamp":
            with file.open() as stream:
                times = [parse_time(line) for line in as_text(stream).read(4096).splitlines()]
            self._taken_at = max(filter(None, [self._taken_at, *times]), default=None)
        elif self._may_hold_wanted(file.path, gathered):
            self._read_objects(file)

    def _may_hold_wanted(self, path: str, gathered: re.Match[str] | None) -> bool:
        if not gathered:
            return not re.search(r"(^|/)(proc|sys|etc|var|usr|run|monitoring|machine_config_ondisk)/", path)
        if not _OBJECT_FILE.search(path):
            return False
        self._recognised = True
        # A must-gather files objects under their plural, so most of it need not be parsed.
        return any(step.split(".")[0] in self._plurals for step in gathered["rest"].split("/"))

    def _read_objects(self, file: DumpFile) -> None:
        found: dict[Kind, dict[_Identity, Json]] = {}
        with file.open() as stream:
            head = stream.peek(4096)[:4096]
            text = head.decode(errors="replace")
            if not _OBJECT_TEXT.search(text) and (
                self._capture_by_content(file.path, text, stream) or not _OBJECT_FILE.search(file.path)
            ):
                return
            for obj in read_objects(as_text(stream)):
                self._sort(obj, file.path, found)
        # Only now, since half of a broken file would pass for all that there is.
        for kind, objects in found.items():
            self._objects.setdefault(kind, {}).update(objects)

    def _capture_by_content(self, path: str, head: str, stream: BinaryIO) -> bool:
        for capture, results in self._captures.items():
            if capture.content and not capture.tail and path.count("/") <= 1 and re.search(capture.content, head):
                results.append(Captured(path, None, capture.read(stream, path)))
                return True
        return False

    def _wanted(self, group: str, kind_name: str) -> set[Kind]:
        return self._kinds.get((group, kind_name), set()) | self._kinds.get((ANY_GROUP, kind_name), set())

    def _sort(self, obj: Json, path: str, found: dict[Kind, dict[_Identity, Json]]) -> None:
        kind_name, api_version = obj.get("kind"), obj.get("apiVersion")
        if not isinstance(kind_name, str) or not isinstance(api_version, str):
            if "items" in obj:
                raise BrokenDocument("it is cut short: the List does not end with its kind")
            return
        self._recognised = True
        group = api_version.rpartition("/")[0]
        if kind_name.endswith("List") and "items" in obj:
            named = self._plurals.get(os.path.basename(path).split(".")[0], ("", ""))
            listed = named if kind_name == "List" else (group, kind_name[: -len("List")])
            for kind in self._wanted(*listed):
                found.setdefault(kind, {})
            return
        for kind in self._wanted(group, kind_name):
            try:
                kept = kind.trimmed(as_the_api_gives_it(obj), api_version)
            except (AttributeError, TypeError, ValueError, RecursionError):
                raise BrokenDocument(f"a {kind_name} in it does not have the shape of one") from None
            found.setdefault(kind, {})[namespace_of(obj), name_of(obj)] = kept


def _has_fields(obj: Json, fields: str | None) -> bool:
    for term in filter(None, (fields or "").split(",")):
        path, _sign, value = term.replace("==", "=").partition("=")
        if (str(dig(obj, *path.rstrip("!").split("."), default="")) == value) == path.endswith("!"):
            return False
    return True
