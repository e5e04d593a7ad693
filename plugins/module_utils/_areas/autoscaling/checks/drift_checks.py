"""Drift from nodecare_cluster_autoscaler and nodecare_machine_autoscalers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...._domain.observation import Cluster, check
from ...._model.data import Json, dig, merged
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import listed, suggestion
from ..actions import SetClusterAutoscaler, SetMachineAutoscaler
from ..model.autoscalers import Bounds
from ..model.desired import VARIABLE, desired_entries, desired_settings, entries_by_group, unmatched_entries
from ..model.edits import bounds_edit, settings_edits
from ..model.groups import Group, scales_down
from ..model.kinds import MACHINE_SET, NAMESPACE, SETTINGS_SUBJECT
from ..model.settings import spec_patch
from .findings import BOUNDS_DRIFT, DESIRED_UNMATCHED, SETTINGS_DRIFT
from .inputs import AUTOSCALERS, MACHINE_SETS, SETTINGS
from .remedies import automatic, exposure, oc, reaching, unless_hive_keeps


@check(SETTINGS_DRIFT, needs=[SETTINGS, MACHINE_SETS])
def cluster_autoscaler_drift(cluster: Cluster) -> Iterator[Finding]:
    if cluster.desired.get("cluster_autoscaler") is None:
        return
    wanted = desired_settings(cluster.desired["cluster_autoscaler"])
    current, field, after = cluster[SETTINGS], [], None
    if wanted["state"] == "absent":
        step, effects = "Delete it", ["All autoscaling stops, and every set keeps its size."]
        differences = ["It exists, and should not."] if current else []
    else:
        spec = dig(current, "spec", default={})
        after = merged(spec, spec_patch(wanted, current))
        differences = list(_differences(spec, after, "spec")) if current else ["It does not exist."]
        field = next((["spec", name] for name in {**spec, **after} if after.get(name) != spec.get(name)), [])
        step = "Set the fields that differ" if current else "Create it"
        effects = [
            str(group.exposure(group.bounds, group.replicas or 0, scales_down({"spec": after})))
            for group in cluster.optional(MACHINE_SETS) or ()
            if group.bounds and not group.why_hidden
        ]
    if differences:
        change = SetClusterAutoscaler(wanted).change()
        yield SETTINGS_DRIFT.about(
            SETTINGS_SUBJECT,
            f"The ClusterAutoscaler is not as desired. {differences[0]}",
            evidence=[*differences, *effects],
            remedy=automatic(
                step, " ".join(effects[:3]) or "No set is autoscaled yet.", change, current, *field
            ).editing(*settings_edits(current, after)),
        )


@check(BOUNDS_DRIFT, DESIRED_UNMATCHED, needs=[MACHINE_SETS, AUTOSCALERS, SETTINGS])
def machine_autoscaler_drift(cluster: Cluster) -> Iterator[Finding]:
    entries = desired_entries(cluster.desired.get("machine_autoscalers"))
    if not entries:
        return
    groups, taken = cluster[MACHINE_SETS], {one.name: one.target for one in cluster[AUTOSCALERS] if one.watched}
    yield from (_unmatched(entry, groups) for entry in unmatched_entries(entries, groups))
    for group, entry in entries_by_group(entries, groups).items():
        yield from _drift(cluster, group, entry, taken)


def _drift(cluster: Cluster, group: Group, entry: Json, taken: dict[str, str]) -> Iterator[Finding]:
    existing = group.autoscalers
    present = [f"MachineAutoscaler {one.name} has the bounds {one.bounds}." for one in existing]
    if entry["state"] == "absent":
        remedies = [
            automatic(
                f"Delete {one.name}",
                "The set keeps its size.",
                SetMachineAutoscaler(one.name, state="absent").change(),
                one.raw,
            )
            for one in existing
        ]
        if remedies:
            changes = tuple(change for remedy in remedies for change in remedy.changes)
            remedy = Remedy(" ".join(one.summary for one in remedies), changes if len(changes) == len(remedies) else ())
            remedy = unless_hive_keeps(remedy, *(one.raw for one in existing))
            yield BOUNDS_DRIFT.about(
                group.subject,
                f"{group.title} is autoscaled, and should not be.",
                evidence=present,
                remedy=reaching(group, remedy).editing(*(bounds_edit(one.bounds, None) for one in existing)),
            )
        return
    bounds = Bounds(entry["min_replicas"], entry["max_replicas"])
    if any(one.bounds == bounds for one in existing):
        return
    name = existing[0].name if existing else entry["name"] or group.name
    if len(existing) > 1 or taken.get(name, group.name) != group.name or group.why_paused:
        obstacle = group.why_paused or (f"the name {name} is taken" if not existing else "it has several autoscalers")
        remedy = Remedy(f"The bounds cannot be set while {obstacle}. Fix that first.")
    else:
        change = SetMachineAutoscaler(name, group.name, bounds.least, bounds.most).change()
        step = f"{'Set' if existing else 'Create'} MachineAutoscaler {name} with the bounds {bounds}"
        remedy = automatic(
            step, exposure(cluster, group, bounds), change, existing[0].raw if existing else None, "spec"
        )
    yield BOUNDS_DRIFT.about(
        group.subject,
        f"{group.title} should scale from {bounds}, and has {existing[0].bounds if existing else 'no autoscaler'}.",
        evidence=[f"{VARIABLE} asks for {bounds}, by {_describe(entry)}.", *present],
        remedy=unless_hive_keeps(remedy, group.raw, *(one.raw for one in existing)).editing(
            bounds_edit(existing[0].bounds if existing else None, bounds)
        ),
    )


def _describe(entry: Json) -> str:
    return f"the name {entry['machine_set']}" if entry["machine_set"] else f"the selector {entry['selector']}"


def _unmatched(entry: Json, groups: Sequence[Group]) -> Finding:
    names = sorted(group.name for group in groups)
    return DESIRED_UNMATCHED.about(
        Subject(MACHINE_SET.kind, str(entry["machine_set"] or entry["selector"]), NAMESPACE),
        f"No MachineSet matches {_describe(entry)} of {VARIABLE}.",
        evidence=[f"The sets are: {listed(names) or 'none'}."],
        remedy=Remedy(
            f"Correct the entry.{suggestion(entry['machine_set'] or '', names)}",
            command=oc("get", MACHINE_SET.resource, "--show-labels"),
        ),
    )


def _differences(present: Any, wanted: Any, path: str) -> Iterator[str]:
    if isinstance(wanted, dict):
        for key in {**(present or {}), **wanted}:
            yield from _differences(dig(present, key), wanted.get(key), f"{path}.{key}")
    elif present != wanted:
        old, new = ("not set" if value is None else value for value in (present, wanted))
        yield f"{path} is {old}, and should be {new}."
