"""The objects of a dump. Of one that is there twice the newer is kept, and two clusters are refused."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Callable, NamedTuple

from .._kube.kinds import ANY_GROUP, Kind
from .._kube.objects import is_masked, name_of, namespace_of
from .._model.data import Json, dig
from .._model.errors import NodecareError
from .._model.text import listed
from .limits import BrokenDocument
from .overruled import Overruled
from .related_objects import OPERATOR_LISTS
from .shapes import as_the_api_gives_it

Identity = tuple[str, str]  # Group and kind, or namespace and name.
_CLUSTER_MARKS = {
    ("ClusterVersion", "version"): ("spec", "clusterID"),
    ("Namespace", "kube-system"): ("metadata", "uid"),
    ("Infrastructure", "cluster"): ("status", "infrastructureName"),
}


class Copy(NamedTuple):
    kept: Json
    path: str
    created: str
    revision: int  # The resourceVersion, or 0.
    changed: str  # The latest time in its conditions.


@dataclass
class FileObjects:
    """They count only once the file has been read to its end, since half of it would pass for all that there is."""

    path: str
    copies: dict[Kind, list[Copy]] = field(default_factory=dict)
    other_kinds: Counter[str] = field(default_factory=Counter)
    marks: list[tuple[str, str]] = field(default_factory=list)
    has_list: bool = False


class Store:
    def __init__(self, kinds: Iterable[Kind]) -> None:
        self._kinds: dict[Identity, set[Kind]] = {}
        self._resources: dict[str, Kind] = {}
        for kind in kinds:
            self._kinds.setdefault((kind.group, kind.kind), set()).add(kind)
            self._resources.update({kind.plural: kind, kind.kind.lower(): kind})
        self._copies: dict[Kind, dict[Identity, Copy]] = {}
        self._rivals: dict[tuple[Kind, Identity], list[Copy]] = {}
        self._marks: dict[str, dict[str, str]] = {}
        self.other_kinds: Counter[str] = Counter()

    def wants(self, kind: Kind) -> bool:
        return kind in self._kinds.get((kind.group, kind.kind), ())

    def holds(self, kind: Kind) -> bool:
        return bool(self._copies.get(kind))

    def kind_named(self, resource: str) -> Kind | None:
        return self._resources.get(resource)

    def note_list(self, group: str, kind_name: str, file: FileObjects) -> None:
        """An empty list says that there are none."""
        for kind in self._wanted(group, kind_name):
            file.copies.setdefault(kind, [])

    def note_object(self, obj: Json, file: FileObjects) -> None:
        kind_name, api_version = obj["kind"], obj["apiVersion"]
        group = api_version.rpartition("/")[0]
        if not (wanted := self._wanted(group, kind_name)) and (meant := self.kind_named(_plain(kind_name))):
            kind_name, wanted = meant.kind, self._wanted(group, meant.kind)
        if not wanted:
            file.other_kinds[kind_name[:64]] += 1
            return
        try:
            age = _age_of(as_the_api_gives_it(obj))
            for kind in wanted:
                file.copies.setdefault(kind, []).append(Copy(kind.trimmed(obj, api_version), file.path, *age))
        except (AttributeError, TypeError, ValueError, RecursionError):
            fault = "has a field of the wrong type" if dig(obj, "metadata", "name") else "has no metadata.name"
            raise BrokenDocument(f"a {kind_name} in it {fault}") from None
        if field_path := _CLUSTER_MARKS.get((kind_name, name_of(obj))):
            mark = str(dig(obj, *field_path, default=""))
            if mark and not is_masked(mark):
                file.marks.append((kind_name, mark))

    def add(self, file: FileObjects) -> None:
        self.other_kinds.update(file.other_kinds)
        for kind_name, mark in file.marks:
            self._marks.setdefault(kind_name, {}).setdefault(mark, file.path)
        for kind, copies in file.copies.items():
            known = self._copies.setdefault(kind, {})
            for copy in copies:
                identity = namespace_of(copy.kept), name_of(copy.kept)
                first = known.setdefault(identity, copy)
                if first is not copy and (first.kept != copy.kept or (kind, identity) in self._rivals):
                    self._rivals.setdefault((kind, identity), [first]).append(copy)

    def refuse_two_clusters(self) -> None:
        for kind_name, _name in _CLUSTER_MARKS:
            if len(paths := self._marks.get(kind_name, {})) > 1:
                raise two_clusters(paths)

    def settle(self, taken_at: Callable[[str], float]) -> list[Overruled]:
        """Keeps the newest of each object's copies. `taken_at` gives the time of the snapshot that holds a file."""
        overruled: dict[Overruled, None] = {}
        for (kind, identity), copies in self._rivals.items():
            ranks = list(_ranks(copies, taken_at))
            best = max(reversed(range(len(copies))), key=ranks.__getitem__)
            used = self._copies[kind][identity] = copies[best]
            for copy, rank in zip(copies, ranks):
                if copy.kept != used.kept and kind != OPERATOR_LISTS:
                    name = "/".join(filter(None, identity))
                    overruled[Overruled(kind.kind, name, used.path, copy.path, rank != ranks[best])] = None
        return list(overruled)

    def objects(self) -> dict[Kind, list[Json]]:
        return {kind: [copies[key].kept for key in sorted(copies)] for kind, copies in self._copies.items()}

    def _wanted(self, group: str, kind_name: str) -> set[Kind]:
        return self._kinds.get((group, kind_name), set()) | self._kinds.get((ANY_GROUP, kind_name), set())


def two_clusters(paths: dict[str, str]) -> NodecareError:
    """`paths` has a file of each, by the cluster's id."""
    clusters = listed((f"{mark} (in {path})" for mark, path in paths.items()), 4)
    return NodecareError(f"The dump holds more than one cluster: {clusters}. Give the folder or file of one of them.")


def _plain(kind_name: str) -> str:
    """A kind that was typed by hand, such as `node`."""
    return unicodedata.normalize("NFKC", kind_name).strip(" .").lower()


def _age_of(obj: Json) -> tuple[str, int, str]:
    metadata = obj["metadata"]
    revision = str(metadata.get("resourceVersion"))
    times = [
        str(entry.get("lastHeartbeatTime") or entry.get("lastTransitionTime") or "")
        for entry in dig(obj, "status", "conditions", default=())
    ]
    created = str(metadata.get("creationTimestamp") or "")
    return created, int(revision) if revision.isdecimal() and len(revision) < 20 else 0, max(times, default="")


def _ranks(copies: list[Copy], taken_at: Callable[[str], float]) -> Iterator[tuple[object, ...]]:
    """By each measure that all the copies have. An object that was made again is newer, whatever its revision."""
    measures = [(copy.created, copy.revision, taken_at(copy.path), copy.changed) for copy in copies]
    return zip([0] * len(copies), *(values for values in zip(*measures) if all(values)))
