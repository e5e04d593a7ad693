"""How an area describes itself: what it observes, and the checks that judge it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Callable, Generic, TypeVar, Union

from .._kube.kinds import POD, Kind
from .._kube.nodes import Node
from .._kube.pods import node_name_of
from .._kube.source import Capture, Source
from .._model.data import Json
from .._model.errors import NotInDump, NotServed, Unavailable
from .._model.findings import Finding, FindingType, Skipped
from .._model.forecast import NodeForecast
from .._model.settings import NodeSettings, Settings

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Input(Generic[T]):
    """Something observed, at most once in a diagnosis. All I/O happens here, before any check runs."""

    read: Callable[[Observer], T]


@dataclass
class Cluster:
    """What a check sees. `cluster[INPUT]` raises Unavailable where the input was, which skips the check."""

    nodes: Sequence[Node]
    now: float = 0.0
    live: bool = True
    scope: frozenset[str] | None = None  # Findings about other Nodes are dropped, so reads for them can be skipped.
    facts: Mapping[str, Json] = field(default_factory=dict)  # By Node name, then by fact name.
    desired: Json = field(default_factory=dict)  # The inventory's desired state, by variable name less its prefix.
    observed: dict[Input[Any], Any] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    hosts: Mapping[str, str] = field(default_factory=dict)  # By Node name.

    def __getitem__(self, wanted: Input[T]) -> T:
        value = self.observed[wanted]
        if isinstance(value, Unavailable):
            raise value
        return value  # type: ignore[no-any-return]

    def optional(self, wanted: Input[T]) -> T | None:
        """For evidence that a check can do without."""
        try:
            return self[wanted]
        except Unavailable:
            return None

    def unread(self, *inputs: Input[Any]) -> Iterator[Skipped]:
        """For optional inputs. A cluster without the API, or a dump without such objects, has nothing to report."""
        for wanted in inputs:
            try:
                self[wanted]
            except (NotServed, NotInDump):
                continue
            except Unavailable as reason:
                yield Skipped.because(reason)

    def fact(self, node: Node, name: str) -> Json | None:
        """A fact gathered on the node. Where there is none, the diagnosis itself reports that as skipped."""
        return self.facts.get(node.name, {}).get(name)

    def settings_of(self, node_name: str) -> NodeSettings:
        return self.settings.of_host(self.hosts.get(node_name))

    def in_scope(self, node_name: str) -> bool:
        return self.scope is None or node_name in self.scope


@dataclass
class Observer(Cluster):
    """What an input sees: the same, with the source, and with other inputs read on demand."""

    source: Source = None  # type: ignore[assignment]

    def __getitem__(self, wanted: Input[T]) -> T:
        if wanted not in self.observed:
            try:
                self.observed[wanted] = wanted.read(self)
            except Unavailable as reason:
                self.observed[wanted] = reason
        return super().__getitem__(wanted)

    def cluster(self) -> Cluster:
        return Cluster(**{name: value for name, value in vars(self).items() if name != "source"})


Check = Callable[[Cluster], Iterable[Union[Finding, Skipped]]]


@dataclass(frozen=True)
class Area:
    name: str
    checks: Sequence[Check]
    findings: Sequence[FindingType]
    inputs: Sequence[Input[Any]]
    kinds: Sequence[Kind] = ()  # All that the inputs read, so that one pass over a dump keeps them.
    captures: Sequence[Capture[Any]] = ()
    forecast: Input[list[NodeForecast]] | None = None  # The input whose verdicts the diagnosis also returns.


def listing(kind: Kind, namespace: str | None = None) -> Input[list[Json]]:
    return Input(lambda observer: observer.source.list(kind, namespace))


def _by_node(observer: Observer) -> dict[str, list[Json]]:
    pods: dict[str, list[Json]] = {}
    for pod in observer[PODS]:
        pods.setdefault(node_name_of(pod), []).append(pod)
    return pods


PODS = listing(POD)
PODS_BY_NODE = Input(_by_node)  # Pods that are not yet scheduled are under "".
