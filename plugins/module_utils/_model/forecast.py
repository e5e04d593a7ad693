"""What a drain is expected to do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from .codec import Record
from .data import Json, without_none
from .findings import Subject
from .text import counted, listed

Scenario = Literal["drain", "upgrade", "loss"]
SCENARIOS: tuple[Scenario, ...] = ("drain", "upgrade", "loss")
Impact = Literal["reduced", "interrupted", "down"]
IMPACTS: tuple[Impact, ...] = ("down", "interrupted", "reduced")
Verdict = Literal["safe", "tight", "unknown", "outage", "blocked"]
Outcome = Literal[
    "stays", "ends", "moves", "migrates", "waits", "lost", "at_risk", "unknown", "stranded", "destroyed", "blocked"
]
VERDICTS: tuple[Verdict, ...] = ("safe", "tight", "unknown", "outage", "blocked")  # The worst last.
_VERDICT_OF: dict[Outcome, Verdict] = {
    "at_risk": "tight",
    "unknown": "unknown",
    "stranded": "outage",
    "destroyed": "outage",
    "blocked": "blocked",
}


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=VERDICTS.index, default="safe")


@dataclass(frozen=True)
class Prediction:
    """What becomes of a pod."""

    outcome: Outcome
    reason: str
    cure: str = ""
    culprit: Subject | None = None  # What must be changed, if not the pod's own workload.
    refusal: str | None = None  # With which the drain would not even begin.
    passing: bool = False  # It is expected to clear up by itself.
    more_nodes: tuple[int, str] | None = None  # How many would cure it, and of which pool.

    @property
    def advice(self) -> str:
        if self.more_nodes is None:
            return self.cure
        count, pool = self.more_nodes
        return f"Add {counted(count, 'node')} to {pool}, free up room, or relax what it requires."

    @property
    def verdict(self) -> Verdict:
        return _VERDICT_OF.get(self.outcome, "safe")


@dataclass(frozen=True)
class PodForecast:
    namespace: str
    name: str
    workload: Subject
    prediction: Prediction
    to: str | None = None
    outage_allowed: bool | None = None  # By its workload's annotations. None where they say nothing.

    @property
    def full_name(self) -> str:
        return f"{self.namespace}/{self.name}"

    def to_json(self) -> Json:
        said = {"outcome": self.prediction.outcome, "reason": self.prediction.reason}
        return without_none({"namespace": self.namespace, "name": self.name, **said, "to": self.to})


@dataclass(frozen=True)
class WorkloadImpact(Record):
    kind: str
    namespace: str
    name: str
    ready: int
    lowest: int  # The fewest of its pods that would serve.
    impact: Impact

    @property
    def title(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}"


def worst_impacts(nodes: Iterable[NodeForecast]) -> list[WorkloadImpact]:
    """Each workload once, with the worst that any of these drains does to it, and the worst first."""
    found = (one for node in nodes for one in node.workloads)
    worst_first = sorted(found, key=lambda one: (IMPACTS.index(one.impact), one.lowest, one.title))
    first: dict[str, WorkloadImpact] = {}
    for one in worst_first:
        first.setdefault(one.title, one)
    return list(first.values())


@dataclass(frozen=True)
class Landing(Record):
    """A node that would take some of the pods. The shares are percent of its scarcest resource."""

    node: str
    pods: int
    resource: str
    before: float
    after: float


@dataclass(frozen=True)
class NodeForecast:
    name: str
    pods: Sequence[PodForecast] = ()
    unread: str | None = None  # What is missing for any verdict of safe.
    landings: Sequence[Landing] = ()
    migration_seconds: int | None = None
    scenario: Scenario = "drain"
    along_with: Sequence[str] = ()  # The other nodes that are out at the same time.
    is_drained: bool = True  # An upgrade reboots a single-node cluster with its pods.
    workloads: Sequence[WorkloadImpact] = ()  # Of those that have a pod here.
    unchecked: Sequence[str] = ()  # What was not checked of its pods' replacements.
    lost_quorum: str | None = None

    @property
    def verdict(self) -> Verdict:
        own: Verdict = "outage" if self.lost_quorum else "unknown" if self.unread else "safe"
        return worst([own, *(pod.prediction.verdict for pod in self.pods)])

    def with_outcome(self, *outcomes: Outcome) -> list[PodForecast]:
        return [pod for pod in self.pods if pod.prediction.outcome in outcomes]

    @property
    def reason(self) -> str:
        """One sentence for the verdict."""
        verdict = self.verdict
        if not self.is_drained:
            return "It is the only control-plane node, which an upgrade reboots without a drain."
        if self.lost_quorum:
            return self.lost_quorum
        if verdict == "safe":
            moving, waiting = len(self.with_outcome("moves", "migrates")), len(self.with_outcome("waits"))
            waits = f" Another {waiting:,} would wait until the node is back." if waiting else ""
            stopped = [one.title for one in self._stopped]
            stops = f" For a time, no pod of {listed(stopped, 3)} would serve." if stopped else ""
            return (
                f"{moving:,} of its {counted(len(self.pods), 'pod')} would move, and each finds a node.{waits}{stops}"
            )
        deciding = [pod for pod in self.pods if pod.prediction.verdict == verdict]
        if not deciding:
            return str(self.unread)
        first = deciding[0]
        alike = sum(pod.prediction.reason == first.prediction.reason for pod in deciding)
        more = f" and {alike - 1:,} more" if alike > 1 else ""
        others = f" The findings give the reason for {counted(len(deciding) - alike, 'other pod')}."
        return f"{first.full_name}{more}: {first.prediction.reason}.{others if alike < len(deciding) else ''}"

    @property
    def _stopped(self) -> list[WorkloadImpact]:
        return [one for one in self.workloads if one.ready and not one.lowest]

    def summary(self) -> ForecastSummary:
        stops = [one.title for one in self._stopped]
        return ForecastSummary(
            self.name, self.verdict, self.reason, self.landings, self.scenario, stops, len(self.along_with)
        )

    def to_json(self) -> Json:
        own = {"name": self.name, "verdict": self.verdict, "reason": self.reason}
        pods = [pod.to_json() for pod in self.pods]
        return without_none({**own, "pods": pods, "migration_seconds": self.migration_seconds})


@dataclass(frozen=True)
class ForecastSummary(Record):
    """A forecast as reports hold it. The findings name the pods."""

    name: str
    verdict: Verdict
    reason: str
    landings: Sequence[Landing] = ()
    scenario: Scenario = "drain"
    stops: Sequence[str] = ()  # The workloads of which no pod would serve.
    others_out: int = 0  # How many nodes are out along with it.
