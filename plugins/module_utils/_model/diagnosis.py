"""The result of a diagnosis, as diagnosis_info returns it and reports hold it."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .codec import Record
from .commands import offerable
from .data import Json, without_none
from .errors import SkipCause
from .findings import Finding, Remedy, Skipped, Subject, approval_key
from .forecast import ForecastSummary, NodeForecast, WorkloadImpact
from .scope import Member, Scope

Identity = tuple[str, Subject]


@dataclass(frozen=True)
class Reported(Record):
    """A finding, with what only the whole diagnosis knows of it."""

    id: str
    key: str
    area: str
    severity: str
    confidence: str
    subject: Subject
    summary: str
    evidence: Sequence[str]
    remedy: Remedy
    drift: bool
    chart: Json | None = None
    ignored: str | None = None  # The reason for which a team accepts it.
    withheld: str | None = None  # Why its fix was not tried.
    cause: Json | None = None  # The id and the source of the catalogue's entry.
    new: bool | None = None  # This and the next only with a baseline.
    first_seen: str | None = None

    @classmethod
    def of(cls, finding: Finding, area: str, cluster_id: str) -> Reported:
        own = {name: value for name, value in vars(finding).items() if name not in ("type", "links")}
        # A name in a dump has passed no validation, and must not pass for an option.
        has_an_odd_name = any((name or "").startswith("-") for name in vars(finding.subject).values())
        own["remedy"] = replace(finding.remedy, command=None if has_an_odd_name else offerable(finding.remedy.command))
        if cause := finding.cause:
            own["cause"] = {"id": cause.id, "source": cause.source}
            if cause.versions:
                own["evidence"] = (*finding.evidence, f"This cause is known in: {cause.versions}")
        return cls(finding.id, finding.key(cluster_id), area, drift=finding.type.drift, **own)

    @property
    def identity(self) -> Identity:
        """The same in two diagnoses, also where its changes, and so its key, are not."""
        return self.id, self.subject

    @property
    def keys(self) -> set[str]:
        """Those that approve it: its own, and the one that it has in a dump that does not name its cluster."""
        return {self.key, approval_key("", self.id, self.subject, self.remedy)}

    def to_json(self) -> Json:
        return {**super().to_json(), "cause": self.cause}


@dataclass(frozen=True)
class SkippedCheck(Record):
    check: str
    area: str
    reason: str
    subject: Subject | None = None
    cause: SkipCause | None = None  # Reports of 0.1.0 have none.

    @classmethod
    def of(cls, skipped: Skipped, area: str, check: str) -> SkippedCheck:
        return cls(check, area, **vars(skipped))


@dataclass(frozen=True)
class NodeStates(Record):
    """How many nodes are in each state. A node can be in several."""

    ready: int
    not_ready: int
    cordoned: int
    updating: int

    def describe(self) -> str:
        counts = {
            "Ready": self.ready,
            "not Ready": self.not_ready,
            "cordoned": self.cordoned,
            "updating": self.updating,
        }
        return ", ".join(f"{count:,} {state}" for state, count in counts.items())


@dataclass(frozen=True)
class ClusterSummary(Record):
    id: str
    nodes: int
    observed_at: str
    live: bool
    states: NodeStates | None = None  # None where no Node was read.
    dump: Json | None = None  # What the dump held.
    name: str | None = None


@dataclass(frozen=True)
class Place(Record):
    """The nodes of one pool in one zone."""

    pool: str
    zone: str | None = None
    nodes: Mapping[str, str] = dataclasses.field(default_factory=dict)  # By name, its state.


@dataclass(frozen=True)
class Diagnosis:
    cluster: ClusterSummary
    findings: Sequence[Reported] = ()
    skipped_checks: Sequence[SkippedCheck] = ()
    scope: Scope = dataclasses.field(default_factory=Scope)
    forecast: Sequence[ForecastSummary] = ()
    forecast_in_full: Sequence[NodeForecast] = ()  # With every pod, which is too much to hand from task to task.
    workloads: Sequence[WorkloadImpact] = ()
    node_map: Sequence[Place] = ()

    def to_json(self) -> Json:
        return {
            "findings": [finding.to_json() for finding in self.findings],
            "skipped_checks": [skipped.to_json() for skipped in self.skipped_checks],
            "cluster": self.cluster.to_json(),
            "scope": None if self.scope.nodes is None else self.scope.names,
            "node_hosts": dict(self.scope.reachable),
            "nodes": [without_none(vars(member)) for member in self.scope.members.values()],
            "node_map": [place.to_json() for place in self.node_map],
            "forecast": [node.to_json() for node in self.forecast],
            **({"workloads": [one.to_json() for one in self.workloads]} if self.forecast else {}),
            **({"gone": list(self.scope.gone)} if self.scope.gone else {}),
        }

    @classmethod
    def from_json(cls, data: Json) -> Diagnosis:
        members = {member["name"]: Member(**member) for member in data["nodes"]}
        names = None if data["scope"] is None else frozenset(data["scope"])
        return cls(
            ClusterSummary.from_json(data["cluster"]),
            [Reported.from_json(finding) for finding in data["findings"]],
            [SkippedCheck.from_json(skipped) for skipped in data["skipped_checks"]],
            Scope(members, names, data["node_hosts"], data.get("gone", ())),
            [ForecastSummary.from_json(node) for node in data["forecast"]],
            workloads=[WorkloadImpact.from_json(one) for one in data.get("workloads", ())],
            node_map=[Place.from_json(place) for place in data["node_map"]],
        )
