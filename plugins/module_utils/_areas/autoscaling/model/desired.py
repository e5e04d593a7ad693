"""The variables nodecare_cluster_autoscaler and nodecare_machine_autoscalers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._kube.objects import labels_of
from ...._kube.selectors import parse_selector, selects
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.options import checked, given
from .autoscalers import Bounds
from .groups import Group
from .settings import OPTIONS, UNSET_OPTION

STATE_OPTION = {"state": {"type": "str", "choices": ["present", "absent"], "default": "present"}}
_ENTRY = {
    "name": {"type": "str"},
    "machine_set": {"type": "str"},
    "selector": {"type": "raw"},
    "min_replicas": {"type": "int"},
    "max_replicas": {"type": "int"},
    **STATE_OPTION,
}
VARIABLE = "nodecare_machine_autoscalers"


def desired_settings(value: Any) -> Json:
    """As the module's options."""
    options = {**OPTIONS, **UNSET_OPTION, **STATE_OPTION}
    return dict(given(checked("nodecare_cluster_autoscaler", value, options), options))


def desired_entries(value: Any) -> list[Json]:
    if value is not None and not isinstance(value, list):
        raise NodecareError(f"{VARIABLE} must be a list, with an entry for each machine_set or selector.")
    entries = []
    for number, raw in enumerate(value or (), 1):
        where = f"Entry {number} of {VARIABLE}"
        entry = checked(where, raw, _ENTRY, mutually_exclusive=[("selector", "machine_set"), ("selector", "name")])
        entry["machine_set"] = entry["machine_set"] or entry["name"]
        entry["labels"] = None if entry["machine_set"] else _selector(where, entry["selector"])
        if entry["state"] == "present":
            if None in (entry["min_replicas"], entry["max_replicas"]):
                raise NodecareError(f"{where} needs both min_replicas and max_replicas. No bounds are guessed.")
            if fault := Bounds(entry["min_replicas"], entry["max_replicas"]).fault:
                raise NodecareError(f"{where} has bounds that the operator would ignore: {fault}. Correct them.")
        entries.append(entry)
    return entries


def _selector(where: str, value: Any) -> Json:
    if isinstance(value, str) and value.strip():
        return parse_selector(value)
    if isinstance(value, dict) and value and all(isinstance(text, str) for text in value.values()):
        return {"matchLabels": value}
    raise NodecareError(
        f"{where} needs a machine_set, or a selector such as role=worker or a mapping of quoted labels."
    )


def unmatched_entries(entries: Sequence[Json], groups: Sequence[Group]) -> list[Json]:
    return [one for one in entries if one["state"] == "present" and not any(_matches(one, group) for group in groups)]


def entries_by_group(entries: Sequence[Json], groups: Sequence[Group]) -> dict[Group, Json]:
    chosen: dict[Group, Json] = {}
    # An entry for one set takes precedence over a selector that matches it too.
    for entry in sorted(entries, key=lambda entry: bool(entry["machine_set"])):
        for group in (group for group in groups if _matches(entry, group)):
            earlier = chosen.get(group, entry)
            if _asks(earlier) != _asks(entry) and bool(earlier["machine_set"]) == bool(entry["machine_set"]):
                raise NodecareError(f"Two entries of {VARIABLE} disagree about {group.title}. Narrow or remove one.")
            chosen[group] = entry
    return chosen


def _matches(entry: Json, group: Group) -> bool:
    if entry["machine_set"]:
        return bool(entry["machine_set"] == group.name)
    # The installer puts a set's role only on its machine template.
    on_machines = dig(group.raw, "spec", "template", "metadata", "labels", default={})
    return selects(entry["labels"], {**on_machines, **labels_of(group.raw)})


def _asks(entry: Json) -> tuple[object, ...]:
    return entry["state"], entry["min_replicas"], entry["max_replicas"]
