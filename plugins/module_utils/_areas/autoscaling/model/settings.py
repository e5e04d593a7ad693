"""The ClusterAutoscaler's spec: the options that make it, and the operator's rules for it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...._kube.quantities import parse_duration
from ...._model.data import Json, dig, merged, replacing_patch
from ...._model.errors import NodecareError
from ...._model.options import given
from ...._model.text import suggestion

_SCALE_DOWN_DELAYS = ("delay_after_add", "delay_after_delete", "delay_after_failure", "unneeded_time")
_SWITCH = {"type": "str", "choices": ["Enabled", "Disabled"]}
_RANGE = {"min": {"type": "int"}, "max": {"type": "int"}}
_GPU = {"type": {"type": "str", "required": True}, "min": {"type": "int"}, "max": {"type": "int", "required": True}}

OPTIONS: Json = {
    "resource_limits": {
        "type": "dict",
        "options": {
            "max_nodes_total": {"type": "int", "aliases": ["maxNodesTotal"]},
            "cores": {"type": "dict", "options": _RANGE},
            "memory": {"type": "dict", "options": _RANGE},
            "gpus": {"type": "list", "elements": "dict", "options": _GPU},
        },
    },
    "scale_down": {
        "type": "dict",
        "options": {
            "enabled": {"type": "bool"},
            "delay_after_add": {"type": "str", "aliases": ["delayAfterAdd"]},
            "delay_after_delete": {"type": "str", "aliases": ["delayAfterDelete"]},
            "delay_after_failure": {"type": "str", "aliases": ["delayAfterFailure"]},
            "unneeded_time": {"type": "str", "aliases": ["unneededTime"]},
            "utilization_threshold": {"type": "str", "aliases": ["utilizationThreshold"]},
            "cordon_node_before_terminating": {**_SWITCH, "aliases": ["cordonNodeBeforeTerminating"]},
        },
    },
    "scale_up": {
        "type": "dict",
        "options": {"new_pod_scale_up_delay": {"type": "str", "aliases": ["newPodScaleUpDelay"]}},
    },
    "max_pod_grace_period": {"type": "int"},
    "max_node_provision_time": {"type": "str"},
    "pod_priority_threshold": {"type": "int"},
    "balance_similar_node_groups": {"type": "bool"},
    "balancing_ignored_labels": {"type": "list", "elements": "str"},
    "ignore_daemonsets_utilization": {"type": "bool"},
    "skip_nodes_with_local_storage": {"type": "bool"},
    "log_verbosity": {"type": "int"},
    "expanders": {"type": "list", "elements": "str", "choices": ["LeastWaste", "Priority", "Random"]},
    "enforce_node_group_min_size": _SWITCH,
    "startup_taints": {"type": "list", "elements": "str"},
}


UNSET_OPTION = {"unset": {"type": "list", "elements": "str"}}


def spec_patch(options: Json, current: Json | None) -> Json:
    """The given options as a patch of the spec, with the fields that the schema requires beside them."""
    patch: Json = _in_camel_case(given(options, OPTIONS))
    spec = dig(current, "spec", default={})
    if current is None or "scaleDown" in patch:
        # Without scaleDown the autoscaler removes nodes. A new one must not, and an old one must go on as it did.
        enabled = current is not None and dig(spec, "scaleDown", "enabled", default=True)
        patch["scaleDown"] = {"enabled": enabled, **patch.get("scaleDown", {})}
    limits = patch.get("resourceLimits", {})
    for name in ("cores", "memory"):
        if name in limits:
            limits[name] = {"min": 0, **dig(spec, "resourceLimits", name, default={}), **limits[name]}
    if "gpus" in limits:
        limits["gpus"] = [{"min": 0, **gpu} for gpu in limits["gpus"]]
    if options.get("unset"):
        patch = _also_unsetting(options["unset"], given(options, OPTIONS), spec, patch)
    if found := list(faults(merged(spec, patch))):
        raise NodecareError(
            f"The operator would ignore this ClusterAutoscaler: {'; '.join(found)}. Correct that and run again."
        )
    return patch


def _also_unsetting(paths: Sequence[str], asked: Json, spec: Json, patch: Json) -> Json:
    after = merged(spec, patch)
    for path in paths:
        if path not in _PATHS:
            raise NodecareError(f"unset has {path!r}, which is no option.{suggestion(path, _PATHS)}")
        if dig(asked, *path.split(".")) is not None:
            raise NodecareError(f"{path} is both given and in unset. Leave one of the two out.")
        after = merged(after, _in_camel_case(nested({path: None})))
    after = _without_empty_parts(after)
    return {
        field: value for field, value in replacing_patch(spec, after).items() if after.get(field) != spec.get(field)
    }


def _without_empty_parts(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    parts = {name: _without_empty_parts(part) for name, part in value.items()}
    return {name: part for name, part in parts.items() if part != {}}


def _paths(options: Json, leaves_only: bool) -> Iterator[str]:
    for name, option in options.items():
        has_parts = option["type"] == "dict"
        if not (has_parts and leaves_only):
            yield name
        if has_parts:
            yield from (f"{name}.{path}" for path in _paths(option["options"], leaves_only))


_PATHS, _LEAVES = list(_paths(OPTIONS, False)), list(_paths(OPTIONS, True))


def settings_parts(autoscaler: Json) -> Json:
    """By the dotted path of its option, each value that is set."""
    values = {path: dig(autoscaler, "spec", *map(_camel_case, path.split("."))) for path in _LEAVES}
    return {path: value for path, value in values.items() if value is not None}


def nested(values: Json) -> Json:
    """Options, from their dotted paths."""
    options: Json = {}
    for path, value in values.items():
        *parents, name = path.split(".")
        holder = options
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder[name] = value
    return options


def faults(spec: Json) -> Iterator[str]:
    """The operator's webhook lets everything through while it is down. Its controller then skips such an object."""
    limits = spec.get("resourceLimits") or {}
    ranges = {f"resourceLimits.{name}": limits[name] for name in ("cores", "memory") if limits.get(name) is not None}
    ranges.update({f"resourceLimits.gpus ({gpu.get('type')})": gpu for gpu in limits.get("gpus") or ()})
    for path, limit in ranges.items():
        if limit.get("max") is None:
            yield f"{path} has no max"
        elif not 0 <= limit.get("min", 0) <= limit["max"]:
            yield f"{path} has min {limit.get('min', 0)} and max {limit['max']}, where 0 <= min <= max must hold"
    for path in ("resourceLimits.maxNodesTotal", "logVerbosity"):
        if dig(spec, *path.split("."), default=0) < 0:
            yield f"{path} is negative"
    delays = [f"scaleDown.{_camel_case(name)}" for name in _SCALE_DOWN_DELAYS]
    for path in (*delays, "scaleUp.newPodScaleUpDelay", "maxNodeProvisionTime"):
        if (text := dig(spec, *path.split("."))) is not None and parse_duration(text) is None:
            yield f"{path} is {text!r}, not a duration such as 90s, 10m or 1h30m"
    threshold = dig(spec, "scaleDown", "utilizationThreshold")
    if threshold is not None and not _is_share(threshold):
        yield f"scaleDown.utilizationThreshold is {threshold!r}, not a number above 0 and below 1"
    if len(set(expanders := spec.get("expanders") or ())) < len(expanders):
        yield "expanders names one twice"


def _is_share(text: object) -> bool:
    try:
        return 0 < float(str(text)) < 1 and not re.search(r"[\s_]", str(text))
    except ValueError:
        return False


def _camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda letter: letter[1].upper(), name)


def _in_camel_case(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    renamed = {_camel_case(name): _in_camel_case(entry) for name, entry in value.items()}
    return {name: entry for name, entry in renamed.items() if entry != {}}
