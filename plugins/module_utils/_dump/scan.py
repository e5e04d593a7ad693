"""The one pass over a dump's files, which hands each to whoever reads it."""

from __future__ import annotations

import io
import json
import re
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, BinaryIO, Callable

from .._kube.kinds import Kind
from .._kube.objects import parse_time
from .._kube.source import Capture, Captured
from .._model.data import Json
from .._model.encoding import as_text
from .._model.text import counted
from . import layouts
from .collection import COLLECTION_FILE, Collection
from .described import objects_in
from .files import READ_ERRORS, DumpFile, Unfinished, walk
from .gathered_pods import GatheredPods
from .host_captures import HostCaptures
from .layouts import OBJECT_FILE, Place
from .limits import BrokenDocument
from .object_files import LOOKS_LIKE_OBJECTS, UNTYPED, ObjectFile
from .store import Store
from .tails import TailKeeper
from .text import CHUNK, PodLog

_HEAD = 4096
_LONGEST_POD_LOG = 32 * 2**20
_MOST_NAMED_UNUSED = 20


class Scan:
    def __init__(self, kinds: Sequence[Kind], captures: Iterable[Capture[Any]], reads_insights: bool) -> None:
        """`reads_insights` is about the Insights archives within a must-gather."""
        self._reads_insights = reads_insights
        self.passed_insights = False
        self.store, self.hosts = Store(kinds), HostCaptures()
        self.captured: dict[Capture[Any], list[Captured[Any]]] = {capture: [] for capture in captures}
        self.collections: dict[str, Collection] = {}
        self.broken: dict[str, str] = {}
        self.layouts: set[str] = set()
        self.namespaces: set[str] = set()
        self.times: dict[str, float] = {}  # Of the snapshots, by their folder.
        self.files = self.unused = 0
        self.first_unused: list[str] = []
        self._pods = GatheredPods(kinds)
        self._in_system_folders: list[ObjectFile] = []
        self._object_files = 0
        self._printed: list[tuple[str, float, list[Json]]] = []

    def read(self, path: str, progress: Callable[[str], None]) -> None:
        reported = time.monotonic()
        for file in walk(path, self._note_broken, self._is_passed):
            self.files += 1
            if self._is_passed(file.path):
                self.passed_insights = True
                self._note_unused(file.path)
            elif not self._used(file):
                self._note_unused(file.path)
            if time.monotonic() - reported > 5:
                reported = time.monotonic()
                progress(f"read {self.files:,} files of the dump so far")
        self._settle_system_folders()
        self._keep_printed()
        if self.layouts & {layouts.INSIGHTS, layouts.SUPPORT_BUNDLE, layouts.CLUSTER_INFO}:
            # These tools save much without its kind. What the checks need of it was known by its path.
            for name in [name for name, why in self.broken.items() if why == UNTYPED]:
                del self.broken[name]
                self._note_unused(name)

    def taken_at(self, path: str) -> float:
        """The time of the snapshot that holds this file, or 0."""
        return self.times.get(max(filter(path.startswith, self.times), key=len, default=""), 0)

    def _is_passed(self, path: str) -> bool:
        return not self._reads_insights and layouts.is_gathered_insights(path)

    def _note_broken(self, path: str, why: object) -> None:
        self.broken[path] = why if isinstance(why, str) else str(why)

    def _note_unused(self, path: str) -> None:
        self.unused += 1
        if len(self.first_unused) < _MOST_NAMED_UNUSED:
            self.first_unused.append(path)

    def _used(self, file: DumpFile) -> bool:
        try:
            return self._read_with_tail(file)
        except (BrokenDocument, *READ_ERRORS) as error:
            self._note_broken(file.path, error)
        except MemoryError:
            self._note_broken(file.path, "there is not enough memory to read it")
        return True

    def _read_with_tail(self, file: DumpFile) -> bool:
        if OBJECT_FILE.search(file.path) and "namespaces/" in file.path:
            return self._read(file)
        loose = layouts.is_near_the_top(file.path) and not OBJECT_FILE.search(file.path)
        tails, usual = [capture for capture in self.captured if capture.tail], layouts.usual_path(file.path)
        named = next(((one, match) for one in tails if (match := re.search(one.pattern, usual))), None)
        if not (named or (loose and tails)):
            return self._read(file)
        with file.open() as stream:
            head = _head_of(stream)
            by_content = (one for one in tails if one.content and re.search(one.content, head))
            capture, node = (named[0], named[1].groupdict().get("node")) if named else (next(by_content, None), None)
            keeper = TailKeeper(stream, (capture and capture.tail) or 0)
            before, used = self._object_files, True
            try:
                used = self._read(replace(file, opener=lambda: keeper))
            except BrokenDocument as error:
                self._note_broken(file.path, error)  # A ticket may quote an object among its prose.
            if capture and before == self._object_files:
                value = capture.read(keeper.tail(), usual)
                if not named:
                    used = self._read_printed(file.path, as_text(keeper.tail()).read()) or used
                self.captured[capture] += [] if value is None else [Captured(usual, node, value)]
                return used or value is not None
        return used

    def _read_printed(self, path: str, text: str) -> bool:
        if "Name:" not in text and "NAME" not in text and "LAST SEEN" not in text:
            return False
        printed, now = objects_in(text)
        self._printed += [(path, now, printed)] if printed else []
        return bool(printed)

    def _keep_printed(self) -> None:
        """Beside objects that were saved whole, they would be poorer copies."""
        if self._object_files:
            return
        for path, now, printed in self._printed:
            objects = ObjectFile(path, Place(layouts.PASTED), self.store)
            for obj in printed:
                objects.add(obj)
            self._keep(objects)
            self.times.setdefault("", now)

    def _read(self, file: DumpFile) -> bool:
        if layouts.is_never_read(file.path):
            return False
        place, name = layouts.place_of(file.path), file.path.rpartition("/")[2]
        if place.layout:
            self.layouts.add(place.layout)
        if place.namespace:
            self.namespaces.add(place.namespace)
        if place.layout == layouts.MUST_GATHER and place.resource == "pods" and name.endswith(".yaml"):
            return self._read_by_content(file, place)  # Most of a must-gather, so it skips the other tests.
        if self._capture_by_path(layouts.usual_path(file.path), file.open):
            return True
        if self.hosts.wants(file.path):
            with file.open() as stream:
                self.hosts.add(file.path, stream)
        elif name == "timestamp":
            self._read_timestamp(file)
        elif name == COLLECTION_FILE:
            self._object_files += 1
            with file.open() as stream:
                self.collections[file.path] = Collection.read(stream)
        elif place.layout == layouts.SUPPORT_BUNDLE and name.endswith("-errors.json"):
            self._read_bundle_errors(file)
        elif layouts.may_hold_objects(file.path) and (
            place.holds_one_of is None or any(map(self.store.kind_named, place.holds_one_of))
        ):
            return self._read_by_content(file, place)
        else:
            return False
        return True

    def _capture_by_path(self, path: str, open_stream: Callable[[], BinaryIO], tails: bool = False) -> bool:
        for capture, results in self.captured.items():
            if (tails or not capture.tail) and (match := re.search(capture.pattern, path)):
                with open_stream() as stream:
                    value = capture.read(TailKeeper(stream, capture.tail).tail() if capture.tail else stream, path)
                if value is not None or not capture.tail:
                    results.append(Captured(path, match.groupdict().get("node"), value))
                return True
        return False

    def _capture_by_content(self, path: str, head: str, stream: BinaryIO) -> bool:
        if layouts.is_near_the_top(path):
            for capture, results in self.captured.items():
                if capture.content and not capture.tail and re.search(capture.content, head):
                    results.append(Captured(path, None, capture.read(stream, path)))
                    return True
        return False

    def _read_timestamp(self, file: DumpFile) -> None:
        with file.open() as stream:
            if times := list(filter(None, map(parse_time, as_text(stream).read(_HEAD).splitlines()))):
                self.times[file.path.removesuffix("timestamp")] = max(times)

    def _read_bundle_errors(self, file: DumpFile) -> None:
        with file.open() as stream:
            try:
                errors = json.loads(stream.read(CHUNK) or "null")
            except (ValueError, RecursionError):
                errors = True
        if errors and self.store.kind_named(layouts.place_of(file.path.replace("-errors.json", ".json")).resource):
            name = file.path.removesuffix("-errors.json")
            self._note_broken(name, Unfinished(f"the support bundle could not collect all of it. See {file.path}"))

    def _read_by_content(self, file: DumpFile, place: Place) -> bool:
        of_pods = place.layout == layouts.MUST_GATHER and place.resource == "pods"
        with file.open() as stream:
            if of_pods and len(whole := stream.peek()) == file.size and self._read_own_pod(file.path, place, whole):
                return True
            head = _head_of(stream)
            if not LOOKS_LIKE_OBJECTS.search(head):
                if self._capture_by_content(file.path, head, stream):
                    return True
                if not OBJECT_FILE.search(file.path):
                    return False
            objects, kept = ObjectFile(file.path, place, self.store), False
            try:
                needed_part = self._pods.needed_part if of_pods else None
                objects.read(as_text(stream), lambda log: self._read_log(file.path, log), needed_part)
                kept = True
            except BrokenDocument as error:
                objects = ObjectFile(file.path, place, self.store)
                objects.problem = str(error)
            finally:
                self._pods.end_file(kept)
        if not head.strip() and self.store.kind_named(place.resource) and not place.layout:
            objects.problem = "it is empty. The command that wrote it may have failed"
        self._object_files += bool(objects.objects.copies)
        if not place.layout and not objects.objects.has_list and layouts.system_roots(file.path):
            self._in_system_folders.append(objects)
        else:
            self._keep(objects)
        return of_pods or objects.recognised or bool(objects.problem)

    def _read_own_pod(self, path: str, place: Place, content: bytes) -> bool:
        objects, kept = ObjectFile(path, place, self.store), False
        try:
            if (pods := self._pods.in_own_file(content)) is not None:
                for pod in pods:
                    objects.add(pod)
                self._keep(objects)
                kept = True
        finally:
            self._pods.end_file(kept)
        return kept

    def _read_log(self, path: str, log: PodLog) -> None:
        def end_of_log() -> BinaryIO:
            return io.BytesIO("".join(deque(log.chunks, _LONGEST_POD_LOG // CHUNK)).encode())

        self.layouts.add(layouts.CLUSTER_INFO)
        self._capture_by_path(layouts.log_path(log.namespace, log.pod, log.container), end_of_log, tails=True)
        deque(log.chunks, 0)
        if not log.complete:
            self._note_broken(path, Unfinished(f"it is cut short in the log of {log.namespace}/{log.pod}"))

    def _keep(self, file: ObjectFile) -> None:
        self.store.add(file.objects)
        if file.layout:
            self.layouts.add(file.layout)
        if file.problem:
            self._note_broken(file.objects.path, Unfinished(file.problem) if file.recognised else file.problem)

    def _settle_system_folders(self) -> None:
        """A folder named etc or var is anyone's. In a copy of a node's files it has manifests and cached configs."""
        roots, of_nodes = self.hosts.roots(), dict[str, list[str]]()
        for file in self._in_system_folders:
            root = next((root for root in layouts.system_roots(file.objects.path) if root in roots), None)
            if root is None or any(kind.kind == "Node" for kind in file.objects.copies):
                self._keep(file)
            elif file.objects.copies:
                of_nodes.setdefault(root, []).append(file.objects.path)
        for paths in of_nodes.values():
            others = f", like {counted(len(paths) - 1, 'other file')}" if paths[1:] else ""
            self._note_broken(paths[0], f"it is a node's own file and does not show the cluster's state{others}")


def _head_of(stream: io.BufferedReader) -> str:
    return stream.peek(_HEAD)[:_HEAD].decode(errors="replace")
