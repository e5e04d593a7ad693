"""Checks, the inputs that they need, and the area that follows from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Callable, Generic, TypeVar, Union

from .._kube.client import ApiError
from .._kube.kinds import POD, Kind
from .._kube.nodes import Node
from .._kube.pods import node_name_of
from .._kube.source import Capture, Source
from .._model.data import Json
from .._model.errors import NotInDump, NotServed, Unanswered, Unavailable
from .._model.findings import Finding, FindingType, Skipped
from .._model.settings import NodeSettings, Settings

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Input(Generic[T]):
    """Something observed, at most once in a diagnosis. All I/O happens here, before any check runs."""

    read: Callable[[Observer], T]
    # What `read` may use. A dump is read once, and keeps only the kinds and files that some input names.
    needs: Sequence[Input[Any] | Kind | Capture[Any]] = ()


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
        if wanted not in self.observed:
            raise LookupError("A check reads an input that is not among its needs.")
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
            except ApiError as error:
                # One broken API, such as a CRD whose conversion webhook is down, must not hide the other findings.
                self.observed[wanted] = Unanswered(str(error))
        return super().__getitem__(wanted)

    def as_seen_by(self, check: Check) -> Cluster:
        given = {name: value for name, value in vars(self).items() if name != "source"}
        return Cluster(**{**given, "observed": {wanted: self.observed[wanted] for wanted in check.needs}})


Results = Iterable[Union[Finding, Skipped]]


@dataclass(frozen=True)
class Check:
    name: str
    judge: Callable[[Cluster], Results]
    finds: Sequence[FindingType]
    needs: Sequence[Input[Any]]


def check(*finds: FindingType, needs: Sequence[Input[Any]] = ()) -> Callable[[Callable[[Cluster], Results]], Check]:
    """Makes a function in an area's folder `checks` one of its checks. Nothing else lists it."""
    return lambda judge: Check(judge.__name__, judge, finds, needs)


@dataclass(frozen=True)
class Area:
    name: str
    checks: Sequence[Check]
    findings: Sequence[FindingType]

    @property
    def inputs(self) -> list[Input[Any]]:
        return list(dict.fromkeys(wanted for check in self.checks for wanted in check.needs))

    @property
    def kinds(self) -> list[Kind]:
        return [need for need in _with_their_needs(self.inputs) if isinstance(need, Kind)]

    @property
    def captures(self) -> list[Capture[Any]]:
        return [need for need in _with_their_needs(self.inputs) if isinstance(need, Capture)]


def _with_their_needs(inputs: Sequence[Input[Any]]) -> list[object]:
    found: list[object] = list(inputs)
    for need in found:
        if isinstance(need, Input):
            found += [deeper for deeper in need.needs if deeper not in found]
    return found


def listing(kind: Kind, namespace: str | None = None) -> Input[list[Json]]:
    return Input(lambda observer: observer.source.list(kind, namespace), needs=[kind])


def fields(kind: Kind, *paths: str) -> Input[None]:
    """The need for fields that are otherwise trimmed away, such as spec.containers.image."""
    for path in paths:
        kind.also_keep(path.split("."))
    return Input(lambda observer: None, needs=[kind])


def _by_node(observer: Observer) -> dict[str, list[Json]]:
    pods: dict[str, list[Json]] = {}
    for pod in observer[PODS]:
        pods.setdefault(node_name_of(pod), []).append(pod)
    return pods


PODS = listing(POD)
PODS_BY_NODE = Input(_by_node, needs=[PODS])  # Pods that are not yet scheduled are under "".
