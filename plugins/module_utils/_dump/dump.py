"""A must-gather, a support bundle, a sosreport or saved `oc get` output, read like a cluster."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, BinaryIO, Callable

from .._host.files import HostFiles
from .._kube.kinds import ANY_GROUP, NODE, Kind
from .._kube.objects import name_of, namespace_of, parse_time
from .._kube.source import Capture, Captured, LogWanted, Objects, T
from .._model.data import Json, dig
from .._model.encoding import as_text
from .._model.errors import NodecareError, NotInDump
from .._model.findings import Skipped, Subject
from .._model.text import listed
from . import layouts
from .collection import Collection
from .files import READ_ERRORS, Unfinished, walk
from .overruled import Overruled, describe_overruled
from .related_objects import OPERATOR_LISTS, gathered_in_full
from .saved import Saved, count_by_kind, selected
from .scan import Scan
from .store import two_clusters
from .tails import TailKeeper

_MOST_LISTED_OVERRULED = 1000


def read_dump(
    path: str,
    kinds: Sequence[Kind],
    captures: Iterable[Capture[Any]] = (),
    progress: Callable[[str], None] = lambda message: None,
) -> Saved:
    """Reads the dump in one pass, keeping only these kinds and captures."""
    if not os.path.exists(path):
        raise NodecareError(f"There is no dump at {path}. Give the path of a must-gather or of saved oc get output.")
    kinds = [*kinds, OPERATOR_LISTS]
    scan = Scan(kinds, captures, reads_insights=False)
    scan.read(path, progress)
    if scan.passed_insights and not scan.store.holds(NODE):
        # Nothing outranks them, as after: oc adm must-gather -- gather_insights
        scan = Scan(kinds, scan.captured, reads_insights=True)
        scan.read(path, progress)
    scan.store.refuse_two_clusters()
    dump = Dump(scan, path)
    if scan.collections:
        return _newest_collection(scan, dump)
    told = any(capture.tells_something(file.value) for capture, files in scan.captured.items() for file in files)
    if not (dump.has_subjects or dump.hosts() or told):
        raise NodecareError(
            f"{path} gives no dump to diagnose: {_why_useless(scan, dump)}. "
            "Give a must-gather, a sosreport, or the output of oc get -o yaml. For an unhealthy node, collect: "
            "kubectl get nodes,pods,events,csr -A -o yaml, and that node's journalctl -u kubelet."
        )
    return dump


class Dump(Saved):
    def __init__(self, scan: Scan, path: str) -> None:
        self._path, self._has_inline_logs = path, layouts.CLUSTER_INFO in scan.layouts
        self.pasted = layouts.PASTED in scan.layouts
        self._wants, self._captured, self._hosts = scan.store.wants, scan.captured, scan.hosts
        self._overruled = [*scan.store.settle(scan.taken_at), *scan.hosts.settle(scan.taken_at)]
        self._objects = scan.store.objects()
        operators = self._objects.pop(OPERATOR_LISTS, [])
        self._gathered_in_full = gathered_in_full(operators) if layouts.MUST_GATHER in _formats(scan, False) else set()
        self.has_subjects = any(objects and not kind.only_context for kind, objects in self._objects.items())
        self._taken_at = max(scan.times.values(), default=None)
        self._namespaces = set(scan.namespaces)
        self.partial = bool(self._namespaces or scan.layouts & (layouts.PARTIAL - {layouts.MUST_GATHER}))
        self.masked = layouts.INSIGHTS in scan.layouts
        if self.partial:
            self._namespaces.update(namespace_of(obj) for obj in self._outside_a_must_gather(scan))
        self.gaps = [
            *_left_out(scan.broken),
            *describe_overruled([one for one in self._overruled if not _of_one_gathering(one, scan)]),
        ]
        self.contents = {
            "formats": _formats(scan, bool(self.hosts())),
            "files": scan.files,
            "objects": count_by_kind(self._objects.values()),
            "namespaces": sorted(filter(None, self._namespaces)) if self.partial else None,
            "hosts": sorted(self.hosts()),
            "unused_objects": dict(sorted(scan.store.other_kinds.items())),
            "unused_files": scan.unused,
            "first_unused_files": scan.first_unused,
            "overruled": [entry._asdict() for entry in self._overruled[:_MOST_LISTED_OVERRULED]],
        }

    def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> Objects:
        if not self._wants(kind):
            raise LookupError(f"{kind.kind} is not among the area's kinds")
        if kind not in self._objects and (kind.group, kind.plural) not in self._gathered_in_full:
            raise NotInDump(f"The dump holds no {kind.plural if kind.group == ANY_GROUP else kind.resource}.")
        if namespace and not self.covers(namespace):
            raise NotInDump(f"The dump does not hold the namespace {namespace}.")
        return selected(self._objects.get(kind, ()), namespace, labels, fields)

    def get(self, kind: Kind, name: str, namespace: str | None = None) -> Json | None:
        return next((obj for obj in self.list(kind, namespace) if name_of(obj) == name), None)

    def text(self, path: str, query: Mapping[str, Any] | None = None, timeout: float = 20) -> str:
        raise NotInDump(f"A dump cannot answer for {path}.")

    def now(self) -> float:
        if self._taken_at and not self._overruled:
            return self._taken_at
        # Of several snapshots, the newest may have no timestamp file.
        heartbeats = (
            parse_time(entry.get("lastHeartbeatTime"))
            for node in self._objects.get(NODE, ())
            for entry in dig(node, "status", "conditions", default=[])
        )
        return max(filter(None, [self._taken_at, *heartbeats]), default=time.time())

    def covers(self, namespace: str) -> bool:
        return not self.partial or namespace in self._namespaces

    def captured(self, capture: Capture[T]) -> Sequence[Captured[T]]:
        return [
            Captured(entry.path, entry.node or self._hosts.host_of(entry.path), entry.value)
            for entry in self._captured[capture]
        ]

    def saved_logs(self, wanted: Set[LogWanted], most_bytes: int) -> Mapping[LogWanted, str]:
        found: dict[LogWanted, str] = {}

        def keep(stream: BinaryIO, path: str) -> None:
            if (log := layouts.log_in(path)) in wanted and log:
                found[log] = as_text(stream).read()

        if self._has_inline_logs:
            Scan([], [Capture(r"/logs/current\.log$", keep, tail=most_bytes)], False).read(
                self._path, lambda _said: None
            )
            return found
        for file in walk(self._path, lambda _path, _why: None, layouts.is_gathered_insights):
            if layouts.log_in(file.path) in wanted:
                with contextlib.suppress(*READ_ERRORS), file.open() as stream:
                    keep(TailKeeper(stream, most_bytes).tail(), file.path)
        return found

    def hosts(self) -> Mapping[str, HostFiles]:
        return self._hosts.by_name()

    def _outside_a_must_gather(self, scan: Scan) -> Iterator[Json]:
        """Only a must-gather has a folder for each namespace that it covers."""
        if scan.layouts != {layouts.MUST_GATHER}:
            yield from (obj for objects in self._objects.values() for obj in objects)


def _newest_collection(scan: Scan, rest: Dump) -> Collection:
    """A collection is one whole diagnosis. Mixed with other data, it would be of no single moment."""
    (path, newest), *older = sorted(scan.collections.items(), key=lambda entry: -entry[1].now())
    clusters = {one.cluster_id(): name for name, one in scan.collections.items() if one.cluster_id()}
    if len(clusters) > 1:
        raise two_clusters(clusters)
    if rest.contents["objects"] or rest.hosts() or any(scan.captured.values()):
        raise NodecareError(
            f"The dump holds both the collection {path} and other objects or logs, which cannot be combined. "
            "Give the collection by itself, or move it out of the folder."
        )
    newest.gaps = [*rest.gaps, *_left_out({name: f"{path} is newer" for name, _one in older})]
    return newest


def _of_one_gathering(entry: Overruled, scan: Scan) -> bool:
    """A must-gather saves some objects twice, minutes apart, and that is no second snapshot."""
    in_one_folder = any(entry.used.startswith(folder) and entry.ignored.startswith(folder) for folder in scan.times)
    is_gathered = any(layouts.place_of(path).layout == layouts.MUST_GATHER for path in (entry.used, entry.ignored))
    return entry.certain and in_one_folder and is_gathered


def _why_useless(scan: Scan, dump: Dump) -> str:
    for name, why in scan.broken.items():
        return f"{name} cannot be used, as {why}"
    if kinds := [*scan.store.other_kinds, *dump.contents["objects"]]:
        return f"its objects are only of kinds that these checks do not read ({listed(kinds, 4)})"
    return "it holds no Kubernetes objects, and no message that is known"


def _formats(scan: Scan, has_hosts: bool) -> list[str]:
    found = set(scan.layouts)
    if layouts.INSIGHTS in found:
        found.discard(layouts.MUST_GATHER)  # It files a few things in the same way.
    if found - {layouts.SAVED_OUTPUT}:
        found.discard(layouts.SAVED_OUTPUT)
    return [*sorted(found), *([layouts.NODE_FILES] if has_hosts else [])] or ["logs or text"]


def _left_out(broken: Mapping[str, str]) -> Iterator[Skipped]:
    for path, why in broken.items():
        fate = "was read only in part" if isinstance(why, Unfinished) else "was left out"
        yield Skipped(f"{path} {fate}, as {why}.", Subject("File", path))
