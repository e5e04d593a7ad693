"""What a campaign of maintenance keeps on each Node: its record, and a taint that keeps new pods away."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.objects import format_time, parse_time
from ..._kube.quantities import parse_quantity
from ..._kube.records import is_name, is_text, is_time, list_of, mapping_of, one_of, optional, read_record
from ..._kube.run import ClusterRun
from ..._model.campaign import STEPS, Step
from ..._model.data import Json, without_none
from ..._model.errors import NodecareError
from ..disruption.awaited import Counts, counts_from, entries_of, is_a_count_of_a_workload

PREFIX = "campaign.nodecare.core/"
FORMAT_VERSION = 1
_OWNER = "campaign "
# What lies between the steps, and is recorded once it has passed.
Check = Literal["tasks_before", "recovery", "return"]
_SWITCHES = ("failed", "tried", "running", "reboot_due", "is_repair")
_TEXTS = ("holder", "work", "boot", "handler_due")


def _is_a_full_name(name: Any) -> bool:
    return is_text(name) and all(map(is_name, name.split("/")))


def _is_a_baseline(before: Any) -> bool:
    rules = {
        "allocatable": mapping_of(is_text, lambda amount: parse_quantity(amount) is not None),
        **dict.fromkeys(("daemon_sets", "static_pods", "members"), list_of(_is_a_full_name)),
        **dict.fromkeys(("workloads", "waiting"), list_of(is_a_count_of_a_workload)),
        "unhealthy": is_text,
    }
    return isinstance(before, dict) and all(optional(rule)(before.get(name)) for name, rule in rules.items())


_RULES = {
    "version": one_of(FORMAT_VERSION),
    "times": mapping_of(one_of(*STEPS), is_time),
    "passed": optional(list_of(one_of(*get_args(Check)))),
    "old_boots": optional(list_of(optional(is_text))),
    "last_start": optional(is_time),
    "before": optional(_is_a_baseline),
    **dict.fromkeys(_TEXTS, optional(is_text)),
}


@dataclass(frozen=True)
class Baseline:
    """What must be back after the work. None stands for what 0.2.0 did not record."""

    allocatable: Mapping[str, str] = field(default_factory=dict)
    daemon_sets: Sequence[str] = ()
    static_pods: Sequence[str] = ()
    members: Sequence[str] = ()  # The pods of etcd and the API server on the other control-plane nodes.
    workloads: Counts = field(default_factory=dict)  # Those that the drain moved, with their Ready pods.
    waiting: Counts | None = None  # How many of those pods cannot run until the node is back.
    unhealthy: frozenset[str] | None = None  # Digests of what was unhealthy before the campaign.

    def to_json(self) -> Json:
        return without_none(
            {
                **vars(self),
                "workloads": entries_of(self.workloads),
                "waiting": None if self.waiting is None else entries_of(self.waiting),
                "unhealthy": None if self.unhealthy is None else " ".join(sorted(self.unhealthy)),
            }
        )

    @classmethod
    def from_json(cls, data: Json) -> Baseline:
        data = without_none(data)
        return cls(
            data.get("allocatable", {}),
            daemon_sets=tuple(data.get("daemon_sets", ())),
            static_pods=tuple(data.get("static_pods", ())),
            members=tuple(data.get("members", ())),
            workloads=counts_from(data.get("workloads", [])),
            waiting=counts_from(data["waiting"]) if "waiting" in data else None,
            unhealthy=frozenset(data["unhealthy"].split()) if "unhealthy" in data else None,
        )


@dataclass(frozen=True)
class CampaignRecord:
    times: Mapping[Step, float]  # When each step was reached.
    before: Baseline = field(default_factory=Baseline)
    passed: frozenset[Check] = frozenset()
    holder: str = ""  # The run that may write it.
    work: str = ""  # A digest of the files of tasks.
    failed: bool = False
    tried: bool = False  # nodecare_tasks were begun.
    running: bool = False  # A file of tasks was begun, and its end was not seen.
    reboot_due: bool = False  # The tasks asked for a reboot, or may have needed one, and then did not pass.
    handler_due: str = ""  # A digest of the name of a handler that failed. Run again, the tasks would not notify it.
    old_boots: tuple[str, ...] = ()  # With a reboot to follow the work: the host's boot id, and the Node's.
    boot: str = ""  # The Node's boot id before the work.
    last_start: float = 0.0  # When the newest container of that boot started, by the node's own clock.
    is_repair: bool = False

    @property
    def step(self) -> Step:
        return max(self.times, key=STEPS.index)

    @property
    def keeps_it_out(self) -> bool:
        """The node must be cordoned."""
        return self.has_reached("drained") and "return" not in self.passed and not self.has_reached("returned")

    def has_reached(self, step: Step) -> bool:
        return STEPS.index(self.step) >= STEPS.index(step)

    def is_half_done(self, node: Node) -> bool:
        """One that was begun and never cordoned is as good as new."""
        return self.step != "done" and (node.cordoned or self.step != "begun")

    def at(self, step: Step, now: float) -> CampaignRecord:
        times = {step: now, **self.times}
        return CampaignRecord(times, work=self.work) if step == "done" else replace(self, times=times)

    def passing(self, check: Check) -> CampaignRecord:
        return replace(self, passed=self.passed | {check})

    def to_annotation(self) -> str:
        parts = {
            **vars(self),
            "times": {step: format_time(self.times[step]) for step in STEPS if step in self.times},
            "before": self.step != "done" and self.before.to_json(),
            "passed": sorted(self.passed),
            "last_start": self.last_start and format_time(self.last_start),
        }
        given = {name: value for name, value in parts.items() if value}
        return json.dumps({"version": FORMAT_VERSION, "step": self.step, **given})

    @classmethod
    def from_json(cls, data: Json) -> CampaignRecord:
        plain: Json = {name: bool(data.get(name)) for name in _SWITCHES}
        plain.update({name: data.get(name) or "" for name in _TEXTS})
        record = cls(
            {step: parse_time(time) or 0.0 for step, time in data["times"].items()},
            Baseline.from_json(data.get("before") or {}),
            frozenset(data.get("passed") or ()),
            old_boots=tuple(data.get("old_boots") or ()),
            last_start=parse_time(data.get("last_start")) or 0.0,
            **plain,
        )
        if record.holder or record.step == "done":
            return record
        # 0.2.0 named no holder. It began the tasks right after "drained", and the reboot right after "worked".
        return replace(record, tried=record.has_reached("drained"), last_start=record.times.get("worked", 0.0))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def heartbeat_of(campaign: str) -> str:
    """What a live run claims with a Lease, beside its nodes."""
    return f"campaign-{digest(campaign)}.heartbeat.nodecare.core"


def work_mark(campaign: str, node_name: str) -> str:
    """The value of NODECARE_WORK in the environment of the tasks, by which their processes can be found."""
    return digest(f"{campaign}/{node_name}")


def cordon_owner(campaign: str) -> str:
    return _OWNER + campaign


def is_campaign_owner(owner: str) -> bool:
    return owner.startswith(_OWNER)


def campaign_of(owner: str | None) -> str | None:
    return owner.removeprefix(_OWNER) if owner and is_campaign_owner(owner) else None


def campaign_record(node: Node, campaign: str) -> CampaignRecord | None:
    """One that cannot be read is an error: a guess could skip the node, or reboot it twice."""
    if PREFIX + campaign not in node.annotations:
        return None
    fields = read_record(node.raw, PREFIX + campaign, _RULES)
    if fields and fields["times"]:
        return CampaignRecord.from_json(fields)
    raise NodecareError(
        f"The annotation {PREFIX}{campaign} of {node.name} is not a record that this version can read. "
        "Use the version that wrote it, or remove it to do the node again."
    )


def campaigns_on(node: Node) -> dict[str, CampaignRecord]:
    """Those whose records can be read."""
    found = {}
    for name in (key.removeprefix(PREFIX) for key in node.annotations if key.startswith(PREFIX)):
        try:
            found[name] = campaign_record(node, name)
        except NodecareError:
            continue
    return {name: record for name, record in found.items() if record}


def awaited_campaigns(node: Node) -> list[str]:
    keys = (str(taint.get("key")) for taint in node.taints)
    return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]


def taints_with(node: Node, campaign: str, awaited: bool) -> Json:
    """A patch. PreferNoSchedule sends moved pods to nodes that are done, so that they move only once."""
    if (campaign in awaited_campaigns(node)) == awaited:
        return {}
    taints = [taint for taint in node.taints if taint.get("key") != PREFIX + campaign]
    ours = [{"key": PREFIX + campaign, "effect": "PreferNoSchedule"}] if awaited else []
    return {"spec": {"taints": [*taints, *ours] or None}}


def unfinished_on(node: Node, owner: str | None = None) -> dict[str, CampaignRecord]:
    """With an owner of cordons, only that one's. A repair's record has the name of its role."""
    return {
        name: record
        for name, record in campaigns_on(node).items()
        if record.step != "done" and owner in (None, name if record.is_repair else cordon_owner(name))
    }


def give_up_campaigns(run: ClusterRun, node: Node, owner: str | None) -> None:
    """Removes the records of unfinished work, and the taints."""

    def decide(raw: Json) -> Json:
        current = Node(raw)
        unfinished = {PREFIX + name: None for name in unfinished_on(current, owner)}
        keys = [PREFIX + name for name in awaited_campaigns(current) if owner in (None, cordon_owner(name))]
        taints = [taint for taint in current.taints if taint.get("key") not in keys]
        return {
            **({"metadata": {"annotations": unfinished}} if unfinished else {}),
            **({"spec": {"taints": taints or None}} if keys else {}),
        }

    run.update(NODE, node.name, decide, known=node.raw)
