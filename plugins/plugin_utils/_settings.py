"""Reading the nodecare_ variables, however they were typed: AWX surveys and -e send only strings."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

import yaml

from ..module_utils._data import Json, without_none
from ..module_utils._errors import NodecareError
from ..module_utils._findings import CONSENTS
from ..module_utils._text import listed, suggestion
from ._controller import Variables
from ._gathered import LOCAL_NAMES

# In the order in which they are repaired: a lost cordon first, since the other repairs may evict pods.
AREA_ROLES = {
    "drain": "fix_drains",
    "hugepages": "fix_hugepages",
    "startup": "fix_startup",
    "autoscaling": "fix_autoscaling",
    "placement": "fix_placement",
}
AREAS_WITH_NODE_FACTS = ("hugepages", "startup")
DESIRED_STATE = ("pool_kernel_arguments", "cluster_autoscaler", "machine_autoscalers", "placement")
FAIL_ON = ("error", "warning", "drift", "skipped")


def read_settings(variables: Variables, purpose: str, only_areas: Sequence[str]) -> Json:
    def words(name: str, choices: Sequence[str] = ()) -> list[str]:
        return as_list(f"nodecare_{name}", variables.get(f"nodecare_{name}"), choices)

    def path(name: str) -> str | None:
        text = str(variables.get(f"nodecare_{name}") or "").strip()
        return os.path.abspath(os.path.expanduser(text)) if text else None

    def structure(name: str) -> Any:
        return as_structure(f"nodecare_{name}", variables.get(f"nodecare_{name}"))

    if purpose != "diagnose" and path("must_gather"):
        raise NodecareError("nodecare_must_gather is set, and a dump cannot be changed. Unset it, or run diagnose.")
    wanted = words("areas", list(AREA_ROLES))
    areas = [area for area in AREA_ROLES if area in (only_areas or wanted or AREA_ROLES)]
    if wanted and not set(areas) & set(wanted):
        raise NodecareError(f"nodecare_areas leaves out {listed(areas)}, which this playbook is for. Unset it.")
    nodes = words("nodes")
    limited = bool(variables.task_vars.get("ansible_limit")) and any(
        host not in LOCAL_NAMES for host in variables.task_vars["ansible_play_hosts_all"]
    )
    if purpose == "maintain" and not nodes and not limited:
        raise NodecareError("No node is named. Set nodecare_nodes, or pick the inventory's hosts with --limit.")
    settings: Json = {
        "purpose": purpose,
        "areas": areas,
        "nodes": nodes,
        "limited": limited,
        "allow": words("allow", CONSENTS),
        "approved": words("approved") if "nodecare_approved" in variables.task_vars else None,
        "planned": structure("planned") or [],
        "fail_on": words("fail_on", FAIL_ON),
        "override": words("override"),
        "must_gather": path("must_gather"),
        "report_dir": path("report_dir"),
        "manifests_dir": path("manifests_dir"),
        "max_unavailable": _max_unavailable(variables.get("nodecare_max_unavailable")),
        "desired": without_none({name: structure(name) for name in DESIRED_STATE}),
        "rules": structure("rules") or [],
        "ignore": structure("ignore") or [],
        "gather": not path("must_gather") and any(area in AREAS_WITH_NODE_FACTS for area in areas),
    }
    if purpose == "apply" and not settings["desired"]:
        names = listed(f"nodecare_{name}" for name in DESIRED_STATE)
        raise NodecareError(f"There is no desired state to apply. Set at least one of {names}.")
    _require_writable(settings["report_dir"])
    return settings


def as_list(name: str, value: Any, choices: Sequence[str] = ()) -> list[str]:
    if isinstance(value, (dict, bool)):
        raise NodecareError(f"{name} must be a list, or words separated by commas.")
    parts = value if isinstance(value, list) else [] if value is None else [value]
    # Brackets and quotes are dropped too: -e name=[a,b] arrives as that text.
    found = [word for part in parts for word in re.split(r"""[\s,;\[\]'"\ufeff]+""", str(part)) if word]
    for word in found:
        if choices and word not in choices:
            raise NodecareError(
                f"{name} has {word!r}, but its choices are {listed(choices, 12)}.{suggestion(word, choices)}"
            )
    return list(dict.fromkeys(found))


def as_structure(name: str, value: Any) -> Any:
    """A survey's text area gives YAML as one string."""
    if not isinstance(value, str):
        return value
    try:
        return yaml.safe_load(value)
    except yaml.YAMLError:
        raise NodecareError(
            f"{name} is text that is neither YAML nor JSON. Check its indentation and quotes."
        ) from None


def _max_unavailable(value: Any) -> str:
    text = "1" if value in (None, "") else str(value).strip()
    if not re.fullmatch(r"[1-9]\d*%?", text):
        raise NodecareError(f"nodecare_max_unavailable is {text!r}. Give a number from 1 up, or a share such as 10%.")
    return text


def _require_writable(folder: str | None) -> None:
    """Found out before anything is changed, not when the report is due."""
    existing = folder
    while existing and not os.path.exists(existing):
        existing = os.path.dirname(existing)
    if existing and not (os.path.isdir(existing) and os.access(existing, os.W_OK)):
        raise NodecareError(f"Cannot write a report into {folder}. Set nodecare_report_dir to a folder of yours.")
