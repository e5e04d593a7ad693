"""Drift from nodecare_cluster_autoscaler and nodecare_machine_autoscalers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...._domain.observation import Cluster, check
from ...._kube.objects import labels_of
from ...._kube.selectors import selects
from ...._model.data import Json, dig, merged
from ...._model.errors import NodecareError
from ...._model.findings import Finding, Remedy, Subject
from ...._model.options import checked, given
from ...._model.text import listed, suggestion
from ..actions import SetClusterAutoscaler, SetMachineAutoscaler
from ..model.autoscalers import Bounds
from ..model.desired import STATE_OPTION, VARIABLE, desired_entries
from ..model.groups import Group, scales_down
from ..model.kinds import MACHINE_SET, NAMESPACE, SETTINGS_SUBJECT
from ..model.settings import OPTIONS, spec_patch
from .findings import BOUNDS_DRIFT, DESIRED_UNMATCHED, SETTINGS_DRIFT
from .inputs import AUTOSCALERS, MACHINE_SETS, SETTINGS
from .remedies import automatic, exposure, oc, reaching, unless_hive_keeps


@check(SETTINGS_DRIFT, needs=[SETTINGS, MACHINE_SETS])
def cluster_autoscaler_drift(cluster: Cluster) -> Iterator[Finding]:
    if cluster.desired.get("cluster_autoscaler") is None:
        return
    wanted = checked("nodecare_cluster_autoscaler", cluster.desired["cluster_autoscaler"], {**OPTIONS, **STATE_OPTION})
    current, field = cluster[SETTINGS], []
    if wanted["state"] == "absent":
        step, effects = "Delete it", ["All autoscaling stops, and every set keeps its size."]
        differences = ["It exists, and should not."] if current else []
    else:
        spec = dig(current, "spec", default={})
        after = merged(spec, spec_patch(wanted, current))
        differences = list(_differences(spec, after, "spec")) if current else ["It does not exist."]
        field = next((["spec", name] for name in after if after[name] != spec.get(name)), [])
        step = "Set the fields that differ" if current else "Create it"
        effects = [
            str(group.exposure(group.bounds, group.replicas or 0, scales_down({"spec": after})))
            for group in cluster.optional(MACHINE_SETS) or ()
            if group.bounds and not group.why_hidden
        ]
    if differences:
        change = SetClusterAutoscaler(given(wanted, {**OPTIONS, **STATE_OPTION})).change()
        yield SETTINGS_DRIFT.about(
            SETTINGS_SUBJECT,
            f"The ClusterAutoscaler is not as desired. {differences[0]}",
            evidence=[*differences, *effects],
            remedy=automatic(step, " ".join(effects[:3]) or "No set is autoscaled yet.", change, current, *field),
        )


@check(BOUNDS_DRIFT, DESIRED_UNMATCHED, needs=[MACHINE_SETS, AUTOSCALERS, SETTINGS])
def machine_autoscaler_drift(cluster: Cluster) -> Iterator[Finding]:
    entries = desired_entries(cluster.desired.get("machine_autoscalers"))
    if not entries:
        return
    groups, taken = cluster[MACHINE_SETS], {one.name: one.target for one in cluster[AUTOSCALERS] if one.watched}
    chosen: dict[Group, Json] = {}
    # An entry for one set takes precedence over a selector that matches it too.
    for entry in sorted(entries, key=lambda entry: bool(entry["machine_set"])):
        matched = [group for group in groups if _matches(entry, group)]
        if not matched and entry["state"] == "present":
            yield _unmatched(entry, groups)
        for group in matched:
            earlier = chosen.get(group, entry)
            if _asks(earlier) != _asks(entry) and bool(earlier["machine_set"]) == bool(entry["machine_set"]):
                raise NodecareError(f"Two entries of {VARIABLE} disagree about {group.title}. Narrow or remove one.")
            chosen[group] = entry
    for group, entry in chosen.items():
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
                remedy=reaching(group, remedy),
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
        remedy=unless_hive_keeps(remedy, group.raw, *(one.raw for one in existing)),
    )


def _matches(entry: Json, group: Group) -> bool:
    if entry["machine_set"]:
        return bool(entry["machine_set"] == group.name)
    # The installer puts a set's role only on its machine template.
    on_machines = dig(group.raw, "spec", "template", "metadata", "labels", default={})
    return selects(entry["labels"], {**on_machines, **labels_of(group.raw)})


def _asks(entry: Json) -> tuple[object, ...]:
    return entry["state"], entry["min_replicas"], entry["max_replicas"]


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
        for key, value in wanted.items():
            yield from _differences(dig(present, key), value, f"{path}.{key}")
    elif present != wanted:
        yield f"{path} is {'not set' if present is None else present}, and should be {wanted}."
