"""What a campaign of maintenance keeps on each Node: its record, and a taint that keeps new pods away."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from typing import Any

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.objects import format_time, parse_time
from ..._kube.quantities import parse_quantity
from ..._kube.records import is_count, is_name, is_text, is_time, list_of, mapping_of, one_of, optional, read_record
from ..._kube.run import ClusterRun
from ..._model.campaign import STEPS, Step
from ..._model.data import Json
from ..._model.errors import NodecareError

PREFIX = "campaign.nodecare.core/"
FORMAT_VERSION = 1
_OWNER = "campaign "


def _is_a_workload(entry: Any) -> bool:
    """Its kind, name and namespace, and how many of its pods were Ready."""
    return isinstance(entry, list) and len(entry) == 4 and all(map(is_text, entry[:3])) and is_count(entry[3])


def _is_a_baseline(before: Any) -> bool:
    rules = {
        "allocatable": mapping_of(is_text, lambda amount: parse_quantity(amount) is not None),
        "daemon_sets": list_of(lambda name: is_text(name) and all(map(is_name, name.split("/")))),
        "workloads": list_of(_is_a_workload),
    }
    return isinstance(before, dict) and all(optional(rule)(before.get(name)) for name, rule in rules.items())


_RULES = {
    "version": one_of(FORMAT_VERSION),
    "times": mapping_of(one_of(*STEPS), is_time),
    "old_boots": optional(list_of(optional(is_text))),
    "before": optional(_is_a_baseline),
}


@dataclass(frozen=True)
class CampaignRecord:
    times: dict[Step, float]  # When each step was reached.
    failed: bool = False
    old_boots: tuple[str, ...] = ()  # With a reboot due: the boot id of the host, and that which the Node reported.
    before: Json = field(default_factory=dict)  # What must be back: `allocatable`, `daemon_sets` and `workloads`.

    @property
    def step(self) -> Step:
        return max(self.times, key=STEPS.index)

    def has_reached(self, step: Step) -> bool:
        return STEPS.index(self.step) >= STEPS.index(step)

    def at(self, step: Step, now: float) -> CampaignRecord:
        times = {step: now, **self.times}
        return CampaignRecord(times) if step == "done" else replace(self, times=times, failed=False)

    def to_annotation(self) -> str:
        times = {step: format_time(self.times[step]) for step in STEPS if step in self.times}
        given = {name: value for name, value in vars(self).items() if value}
        return json.dumps({"version": FORMAT_VERSION, "step": self.step, **given, "times": times})


def cordon_owner(campaign: str) -> str:
    return _OWNER + campaign


def is_campaign_owner(owner: str) -> bool:
    return owner.startswith(_OWNER)


def campaign_record(node: Node, campaign: str) -> CampaignRecord | None:
    """One that cannot be read is an error: a guess could skip the node, or reboot it twice."""
    if PREFIX + campaign not in node.annotations:
        return None
    fields = read_record(node.raw, PREFIX + campaign, _RULES)
    if fields and fields["times"]:
        times = {step: parse_time(time) or 0.0 for step, time in fields["times"].items()}
        boots = tuple(fields.get("old_boots") or ())
        return CampaignRecord(times, bool(fields.get("failed")), boots, fields.get("before") or {})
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


def give_up_campaigns(run: ClusterRun, node: Node) -> None:
    """Removes the records of unfinished work, and the taints."""

    def decide(raw: Json) -> Json:
        current = Node(raw)
        unfinished = {PREFIX + name: None for name, one in campaigns_on(current).items() if one.step != "done"}
        taints = [taint for taint in current.taints if not str(taint.get("key")).startswith(PREFIX)]
        return {
            **({"metadata": {"annotations": unfinished}} if unfinished else {}),
            **({"spec": {"taints": taints or None}} if awaited_campaigns(current) else {}),
        }

    run.update(NODE, node.name, decide, known=node.raw)
