"""Choosing which of a diagnosis's changes this run may make, and handing them to the roles."""

from __future__ import annotations

from ..module_utils._model.data import Json
from ..module_utils._model.text import listed
from ._settings import AREA_ROLES

_TAKES_NODE_OUT = {"reboot", "restart_kubelet"}


def identity(finding: Json) -> tuple[str, ...]:
    subject = finding["subject"]
    return finding["id"], subject["kind"], subject.get("namespace", ""), subject["name"]


def make_plan(settings: Json, diagnosis: Json) -> Json:
    plan: Json = {"cluster": [], "hosts": {}, "attempted": [], "planned": [], "withheld": {}, "refused": []}
    earlier_keys = {identity(entry): entry["key"] for entry in settings["planned"]}
    for finding in (finding for area in AREA_ROLES for finding in diagnosis["findings"] if finding["area"] == area):
        changes = finding["remedy"]["changes"]
        if not changes or finding["drift"] != (settings["purpose"] == "apply") or finding.get("ignored"):
            continue
        if settings["approved"] is not None and finding["key"] not in settings["approved"]:
            plan["withheld"][finding["key"]] = "its key is not approved"
            if earlier_keys.get(identity(finding)) in settings["approved"]:
                plan["withheld"][finding["key"]] = "its change is no longer the one that was approved"
                plan["refused"].append(
                    f"The fix for {finding['id']} on {finding['subject']['name']} has changed since it was approved, "
                    "so it was not made. Plan again."
                )
            continue
        _plan_finding(plan, finding, settings, diagnosis)
    return plan


def _plan_finding(plan: Json, finding: Json, settings: Json, diagnosis: Json) -> None:
    changes = finding["remedy"]["changes"]
    cures = [change for change in changes if change["cures"]]
    obstacle = _obstacle(cures, settings, diagnosis)
    if obstacle:
        plan["withheld"][finding["key"]] = obstacle
    elif cures:
        plan["attempted"].append(finding["key"])
    chosen = [
        change for change in changes if not (obstacle if change["cures"] else _obstacle([change], settings, diagnosis))
    ]
    if chosen:
        plan["planned"].append({key: finding[key] for key in ("key", "id", "subject")})
    for change in chosen:
        stages = plan["cluster"]
        if change["on_node"]:
            host = diagnosis["node_hosts"][change["node"]]
            work = plan["hosts"].setdefault(host, {"node": change["node"], "disruptive": False, "stages": []})
            work["disruptive"] = work["disruptive"] or bool(_TAKES_NODE_OUT & set(change["needs"]))
            stages = work["stages"]
        _add_step(stages, AREA_ROLES[finding["area"]], change)


def _add_step(stages: list[Json], role: str, change: Json) -> None:
    if not stages or stages[-1]["role"] != role:
        stages.append({"role": role, "steps": {}})
    alike = stages[-1]["steps"].setdefault(change["action"], [])
    if change["arguments"] not in alike:
        alike.append(change["arguments"])


def _obstacle(changes: list[Json], settings: Json, diagnosis: Json) -> str | None:
    """Why these changes, which go together, cannot be made."""
    lacking = sorted({consent for change in changes for consent in change["needs"]} - set(settings["allow"]))
    # Writing a manifest harms no cluster, so it needs no consent.
    if lacking and not settings["manifests_dir"]:
        return f"it needs consent: add {listed(lacking)} to nodecare_allow"
    for change in changes:
        if diagnosis["scope"] is not None and change["node"] not in diagnosis["scope"]:
            return "it reaches beyond the nodes that this run is limited to"
        if change["on_node"] and settings["manifests_dir"]:
            return "it is made on the node, and has no manifest"
        if change["on_node"] and change["node"] not in diagnosis["node_hosts"]:
            return f"it is made on {change['node']}, which is no reachable host of the inventory"
    return None
