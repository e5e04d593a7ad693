"""Reading the nodecare_ variables, however they were typed: AWX surveys and -e send only strings."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

import yaml

from ..module_utils._domain.leases.admission import checked_limit
from ..module_utils._model.actions import CONSENTS
from ..module_utils._model.data import Json, without_none
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.text import as_text, listed, suggestion
from ._controller import Variables, plain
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
REPAIRS = ("remediate", "apply")
MAINTENANCE = ("drain_nodes", "release_nodes")
# The modules that these are handed to check them. Left blank, as in a survey, they are as good as unset.
PASSED_ON = (
    "reason",
    "drain_timeout",
    "room_timeout",
    "force",
    "delete_emptydir_data",
    "terminate_grace_period",
    "skip_wait_for_delete_timeout",
    "pod_selectors",
)
TIMEOUTS = ("facts", "drain", "room", "restart", "reboot", "rollout")
FAIL_ON = ("error", "warning", "drift", "skipped")


def read_settings(variables: Variables, purpose: str, only_areas: Sequence[str]) -> Json:
    def words(name: str, choices: Sequence[str] = ()) -> list[str]:
        return as_list(f"nodecare_{name}", variables.get(f"nodecare_{name}"), choices)

    def path(name: str) -> str | None:
        text = str(variables.get(f"nodecare_{name}") or "").strip()
        return os.path.abspath(os.path.expanduser(text)) if text else None

    def given(name: str, default: Any = None) -> Any:
        value = variables.get(f"nodecare_{name}")
        return default if value is None or not str(value).strip() else value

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
    for name in (f"{what}_timeout" for what in TIMEOUTS):
        # Found out now, and not between a restart and its wait.
        if not re.fullmatch(r"\d{1,9}", str(given(name, 0)).strip()):
            raise NodecareError(f"nodecare_{name} is {given(name)!r}. Give whole seconds, such as 300.")
    sources = plain(variables.task_vars.get("ansible_inventory_sources") or [])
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
        "max_unavailable": checked_limit("nodecare_max_unavailable", given("max_unavailable", 1)),
        "desired": without_none({name: structure(name) for name in DESIRED_STATE}),
        "rules": structure("rules") or [],
        "ignore": structure("ignore") or [],
        "gather": not path("must_gather") and any(area in AREAS_WITH_NODE_FACTS for area in areas),
        "inventories": [source for source in sources if os.path.exists(source) or "," in source],
        "target": {
            f"nodecare_{name}": given(name) for name in ("kubeconfig", "context") if isinstance(given(name), str)
        },
        **without_none({name: given(name) for name in PASSED_ON}),
    }
    _require_what_the_purpose_needs(settings)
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
    """Text is YAML, as a survey's text area gives it, or the path of a file that holds it."""
    if not isinstance(value, str):
        return value
    try:
        if not re.fullmatch(r"[^\n{\[]+\.(ya?ml|json)", value.strip(), re.IGNORECASE) or ": " in value:
            return _unwrapped(name, yaml.safe_load(value))
        with open(os.path.expanduser(value.strip()), "rb") as file:
            documents = [_unwrapped(name, one) for one in yaml.safe_load_all(as_text(file)) if one is not None]
        if all(isinstance(one, list) for one in documents):
            return [entry for one in documents for entry in one] or None
        return documents[0] if len(documents) == 1 else documents
    except OSError as error:
        raise NodecareError(f"Cannot read {value}, which {name} names: {error.strerror}. Correct the path.") from None
    except (yaml.YAMLError, RecursionError):
        raise NodecareError(f"{name} is neither YAML nor JSON. Check its indentation and quotes.") from None


def _unwrapped(name: str, data: Any) -> Any:
    """A variables file can be named too."""
    return plain(data[name] if isinstance(data, dict) and name in data else data)


def _require_what_the_purpose_needs(settings: Json) -> None:
    purpose = settings["purpose"]
    if purpose == "apply" and not settings["desired"]:
        names = listed(f"nodecare_{name}" for name in DESIRED_STATE)
        raise NodecareError(f"There is no desired state to apply. Set at least one of {names}.")
    if purpose in MAINTENANCE and not settings["nodes"] and not settings["limited"]:
        raise NodecareError("No node is named. Set nodecare_nodes, or pick the inventory's hosts with --limit.")
    if purpose in MAINTENANCE and settings["approved"] is not None:
        raise NodecareError(f"nodecare_approved is set, and {purpose} has no keys that could be approved. Unset it.")


def _require_writable(folder: str | None) -> None:
    """Found out before anything is changed, not when the report is due."""
    existing = folder
    while existing and not os.path.exists(existing):
        existing = os.path.dirname(existing)
    if existing and not (os.path.isdir(existing) and os.access(existing, os.W_OK)):
        raise NodecareError(f"Cannot write a report into {folder}. Set nodecare_report_dir to a folder of yours.")
