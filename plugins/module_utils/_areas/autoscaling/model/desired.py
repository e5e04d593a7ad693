"""The variable nodecare_machine_autoscalers."""

from __future__ import annotations

from typing import Any

from ...._kube.selectors import parse_selector
from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.options import checked
from .autoscalers import Bounds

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
