"""The read methods that a live cluster and a dump have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, BinaryIO, Callable, Generic, TypeVar

from .._host.files import HostFiles
from .._model.data import Json, dig
from .._model.errors import Unavailable
from .kinds import CLUSTER_VERSION, INFRASTRUCTURE, NAMESPACE, Kind
from .objects import uid_of

T = TypeVar("T")
Objects = list[Json]


@dataclass(frozen=True, eq=False)
class Capture(Generic[T]):
    """Files of a dump that hold no objects, such as logs. Each is read once, as it streams past."""

    pattern: str  # Searched in the path. A group named `node` says which node the file is about.
    read: Callable[[BinaryIO, str], T]  # Gets the bytes, with any .gz already undone, and the path.
    # Searched in the first 4 KB of a file near the dump's top that holds no objects: people name their files freely.
    content: str | None = None
    # It gets only this many bytes from the end, and others still get the file. Where `read` gives None, it is dropped.
    tail: int | None = None
    # A dump that has only files for which this is false has nothing to judge.
    tells_something: Callable[[Any], bool] = field(default=lambda value: True)


@dataclass(frozen=True)
class Captured(Generic[T]):
    path: str
    node: str | None  # From the pattern, or the host of the sosreport that holds the file.
    value: T


@dataclass(frozen=True)
class LogWanted:
    namespace: str
    pod: str
    container: str
    previous: bool = False


class Source(ABC):
    """What cannot be had raises Unavailable, so an empty list always means that there are none."""

    live: bool  # Also true of a collection, which repeats a live cluster's answers.
    masked = False  # An Insights archive hides the values of most labels, and holds few healthy pods.
    pasted = False  # The objects were read from kubectl's text, which shows only some of their fields.
    partial = False  # A must-gather holds only some namespaces.

    @abstractmethod
    def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> Objects:
        """The objects, trimmed to the kind's shape."""

    @abstractmethod
    def get(self, kind: Kind, name: str, namespace: str | None = None) -> Json | None:
        """One object, or None. From a live cluster it is whole."""

    @abstractmethod
    def text(self, path: str, query: Mapping[str, Any] | None = None, timeout: float = 20) -> str:
        """Any other API path, such as a pod's log. It is tried once, and a dump has none."""

    @abstractmethod
    def now(self) -> float:
        """The API server's clock, or the moment of the dump."""

    def derived(self, name: str, compute: Callable[[], T]) -> T:
        """For JSON that comes from a wait, or from secret data. A collection saves it in place of what was read."""
        return compute()

    def covers(self, namespace: str) -> bool:
        """Whether this namespace's objects were gathered at all."""
        return True

    def captured(self, capture: Capture[T]) -> Sequence[Captured[T]]:
        return []

    def saved_logs(self, wanted: Set[LogWanted], most_bytes: int) -> Mapping[LogWanted, str]:
        """The end of each that a dump has. This reads the dump once more."""
        return {}

    def hosts(self) -> Mapping[str, HostFiles]:
        """The /proc and /sys files that a dump holds, by host name."""
        return {}

    def cluster_name(self) -> str | None:
        """What its people call it: OpenShift's own name for it, unless there is a context."""
        try:
            return dig(self.get(INFRASTRUCTURE, "cluster"), "status", "infrastructureName") or None
        except Unavailable:
            return None

    def cluster_id(self) -> str:
        """OpenShift's cluster id, else the UID of kube-system, else nothing."""
        try:
            version = self.get(CLUSTER_VERSION, "version")
        except Unavailable:
            version = None
        try:
            return str(dig(version, "spec", "clusterID") or uid_of(self.get(NAMESPACE, "kube-system") or {}))
        except Unavailable:
            return ""
