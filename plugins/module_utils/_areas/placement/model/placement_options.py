"""A placement as a user gives it. The CRDs check little, and a fault would show only when a pod cannot be made."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...._domain.scheduling.constraints import PREFERRED, REQUIRED, is_label_key, is_label_value, requirements_of
from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.options import with_known_keys
from ...._model.text import listed

PLACEMENT_OPTIONS: Json = {
    "node_selector": {"type": "dict", "aliases": ["nodeSelector"]},
    "affinity": {"type": "dict"},
    "tolerations": {
        "type": "list",
        "elements": "dict",
        "options": {
            "key": {"type": "str", "no_log": False},
            "operator": {"type": "str", "choices": ["Equal", "Exists"]},
            "value": {"type": "raw"},  # As str, an unquoted true would silently become "True".
            "effect": {"type": "str", "choices": ["NoSchedule", "PreferNoSchedule", "NoExecute", ""]},
            "toleration_seconds": {"type": "int", "aliases": ["tolerationSeconds"]},
        },
    },
}
SHARED_OPTIONS: Json = {
    "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
    "namespace": {"type": "str"},
    "components": {"type": "dict"},
    "planned_labels": {
        "type": "list",
        "elements": "dict",
        "options": {"name": {"type": "str", "required": True}, "labels": {"type": "dict", "required": True}},
    },
    "wait": {"type": "bool", "default": True},
    "timeout": {"type": "int", "default": 600},
}

_REQUIREMENTS = [{"key": str, "operator": str, "values": [str]}]
_TERM = {"matchExpressions": _REQUIREMENTS, "matchFields": _REQUIREMENTS}
_POD_AFFINITY = {REQUIRED: [dict], PREFERRED: [{"weight": int, "podAffinityTerm": dict}]}
_AFFINITY = {
    "nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [_TERM]}, PREFERRED: [{"weight": int, "preference": _TERM}]},
    "podAffinity": _POD_AFFINITY,
    "podAntiAffinity": _POD_AFFINITY,
}
_VALUE_COUNTS = {"In": None, "NotIn": None, "Exists": 0, "DoesNotExist": 0, "Gt": 1, "Lt": 1}
_TYPE_NAMES = {dict: "a mapping", list: "a list", str: "text in quotes", int: "a whole number"}


def read_placement(where: str, options: Mapping[str, Any]) -> Json:
    """The checked options, as the API writes them. Empty where nothing was given."""
    placement = {
        "nodeSelector": read_labels(f"{where}node_selector", options.get("node_selector")),
        "affinity": _affinity(f"{where}affinity", options.get("affinity") or {}),
        "tolerations": [_toleration(f"{where}tolerations", entry) for entry in options.get("tolerations") or ()],
    }
    return {field: value for field, value in placement.items() if value}


def require_something(what: str, placement: Json, how_to_clear: str) -> None:
    if not placement:
        raise NodecareError(
            f"{what} is empty, which a missing variable can cause. Give a node_selector, an affinity or tolerations. "
            f"To clear the placement, {how_to_clear}."
        )


def read_labels(where: str, labels: Mapping[str, Any] | None) -> dict[str, str]:
    for key, value in (labels or {}).items():
        if not is_label_key(key):
            raise NodecareError(
                f"{where} has {key!r}, which is not a valid label key. Write it like example.com/name: value."
            )
        # A null would delete the key, and YAML has turned an unquoted yes or 1.10 into something else.
        if type(value) not in (str, int) or not is_label_value(str(value)):
            raise NodecareError(f'{where} has {value!r} for {key}. Give a label value in quotes, or "" for none.')
    return {key: str(value) for key, value in (labels or {}).items()}


def _toleration(where: str, entry: Json) -> Json:
    if entry.get("value") is not None and type(entry["value"]) not in (str, int):
        raise NodecareError(f"{where} has the value {entry['value']!r}. Put it in quotes, as the taint spells it.")
    texts = ("key", "operator", "value", "effect")
    kept: Json = {field: str(entry[field]) for field in texts if entry.get(field) not in (None, "")}
    if entry.get("toleration_seconds") is not None:
        kept["tolerationSeconds"] = entry["toleration_seconds"]
    exists = kept.get("operator") == "Exists"
    rules = {
        "without a key, its operator must be Exists": "key" not in kept and not exists,
        "with the operator Exists, it takes no value": exists and "value" in kept,
        "its key or value is not valid for a taint": not (
            is_label_key(kept.get("key", "any")) and is_label_value(kept.get("value", ""))
        ),
        "toleration_seconds needs the effect NoExecute": "tolerationSeconds" in kept
        and kept.get("effect") != "NoExecute",
    }
    if broken := [rule for rule, applies in rules.items() if applies]:
        raise NodecareError(f"{where} has {kept}, which no pod could carry: {broken[0]}. Correct it.")
    return kept


def _affinity(where: str, affinity: Json) -> Json:
    _require_shape(where, affinity, _AFFINITY)
    node_affinity = affinity.get("nodeAffinity", {})
    required = node_affinity.get(REQUIRED, {}).get("nodeSelectorTerms", [])
    if REQUIRED in node_affinity and not (required and all(map(requirements_of, required))):
        raise NodecareError(
            f"{where} has an empty nodeSelectorTerms or term, which matches no node. Fill it in or remove it."
        )
    preferred = node_affinity.get(PREFERRED, [])
    if any(not 1 <= entry.get("weight", 0) <= 100 for entry in preferred):
        raise NodecareError(f"{where} has a preferred term without a weight from 1 to 100. Give it one.")
    for term in (*required, *(entry.get("preference", {}) for entry in preferred)):
        for requirement in requirements_of(term):
            if fault := _fault_in(requirement, requirement in term.get("matchFields", ())):
                raise NodecareError(f"{where} has {requirement}, which no pod could carry: {fault}. Correct it.")
    return affinity


def _fault_in(requirement: Json, on_field: bool) -> str | None:
    operator, values = requirement.get("operator"), requirement.get("values", [])
    if operator not in _VALUE_COUNTS:
        return f"the operators are {listed(_VALUE_COUNTS)}"
    count = _VALUE_COUNTS[operator]
    if on_field:
        named = requirement.get("key") == "metadata.name" and count is None and len(values) == 1
        return None if named else "matchFields takes metadata.name, In or NotIn, and one value"
    if not values if count is None else len(values) != count:
        return f"{operator} takes {'at least one value' if count is None else 'one value' if count else 'no values'}"
    valid = is_label_key(requirement.get("key", "")) and all(map(is_label_value, values))
    return None if valid else "its key or a value is not valid for a label"


def _require_shape(where: str, value: Any, shape: Any) -> None:
    expected: Any = shape if isinstance(shape, type) else type(shape)
    if not isinstance(value, expected) or isinstance(value, bool) != (expected is bool):
        raise NodecareError(f"{where} is {value!r}, and must be {_TYPE_NAMES[expected]}. Correct it.")
    if isinstance(shape, list):
        for index, entry in enumerate(value):
            _require_shape(f"{where}[{index}]", entry, shape[0])
    elif isinstance(shape, dict):
        for key, entry in with_known_keys(where, value, shape).items():
            _require_shape(f"{where}.{key}", entry, shape[key])
