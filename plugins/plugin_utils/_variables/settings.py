"""Reading a run's settings from all the hosts of its play."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...module_utils._engine.campaign.vetting import vet_name, vet_settings
from ...module_utils._engine.planning import earlier_plan
from ...module_utils._engine.registry import DEFAULT_NAMES, DESIRED_STATE, NAMES
from ...module_utils._model.data import Json, without_none
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.options import checked_state_name
from ...module_utils._model.settings import (
    NODE_SETTINGS,
    PREFIX,
    RUN_SETTINGS,
    Holds,
    Host,
    NodeSettings,
    Purpose,
    Setting,
    Settings,
    Turn,
)
from ...module_utils._model.text import listed
from .clusters import refuse_many_clusters
from .collecting import desired_state, given, joined, the_one
from .forms import is_blank, parsed
from .invocation import invocation_of
from .near_misses import refuse_near_misses
from .play import LOCAL_NAMES, HostVariables, PlayHosts

_BY_NAME = {one.name: one for one in RUN_SETTINGS}
_BY_NAME["areas"] = replace(_BY_NAME["areas"], choices=NAMES)
_OF_NO_AREA = (Purpose.FORECAST, Purpose.MAINTAIN, Purpose.FENCE_NODES)
INVENTORY = "nodecare_inventory"


def read_settings(play: PlayHosts, purpose: Purpose, only_areas: Sequence[str] = ()) -> Settings:
    for host in (*play.now, *play.later):
        refuse_near_misses(host)
    refuse_many_clusters(play)
    if purpose.writes:
        play.refuse_settings_that_defeat_guards(purpose.runs_users_tasks)
    values = without_none({one.name: run_value(play, one.name) for one in RUN_SETTINGS if one.holds is Holds.RUN})
    if not isinstance(values.get("kubeconfig"), str):
        values.pop("kubeconfig", None)
    if purpose.writes and values.get("areas") == ():
        raise NodecareError("nodecare_areas is an empty list. Name at least one area, or unset it to mean all.")
    limit = _limit(play, purpose)
    nodes = _nodes(play.now, purpose)
    local = _node_settings(play.localhost)
    settings = Settings(
        **{**values, "areas": _areas(() if purpose in _OF_NO_AREA else values.get("areas", ()), only_areas)},
        purpose=purpose,
        nodes=nodes,
        nodes_span_batches=bool(nodes and play.later) and _name_the_same(play.later, nodes),
        rules=tuple(joined(f"{PREFIX}rules", given(_BY_NAME["rules"], play.now), _by_id)),
        causes=tuple(joined(f"{PREFIX}causes", given(_BY_NAME["causes"], play.now), _by_id)),
        ignore=tuple(joined(f"{PREFIX}ignore", given(_BY_NAME["ignore"], play.now), _by_content)),
        desired=without_none({name: desired_state(variable, play.now) for name, variable in DESIRED_STATE.items()}),
        hosts=dict(_hosts(play, purpose, limit)),
        without_host=play.task_files.resolved(local) if purpose is Purpose.FENCE_NODES else local,
        limit=limit,
        left_out=play.names_left_out if purpose.writes and limit is not None else (),
    )
    _require_what_the_purpose_needs(settings)
    require_writable(settings.report_dir)
    earlier_plan(settings)
    return replace(settings, invocation=invocation_of(play, settings))


def run_value(play: PlayHosts, name: str) -> Any:
    found = _holder(play, _BY_NAME[name])
    return found[1] if found else None


def login_hosts(play: PlayHosts) -> Json:
    """Which host has each variable that may hold credentials. Their values must not be registered."""
    kubeconfig = _holder(play, _BY_NAME["kubeconfig"])
    clusters = {host.raw[INVENTORY]["cluster_id"]: host.name for host in reversed(play.now) if INVENTORY in host.raw}
    if len(clusters) > 1 and not (kubeconfig or run_value(play, "context")):
        raise NodecareError(
            f"The hosts {listed(clusters.values())} are from the inventories of different clusters. "
            "Give one inventory, or pick one cluster's hosts with --limit."
        )
    return without_none({"kubeconfig": kubeconfig and kubeconfig[0], "inventory": next(iter(clusters.values()), None)})


def _holder(play: PlayHosts, setting: Setting) -> tuple[str, Any] | None:
    """Batches may differ, as each is a run of its own. But an approval is for the whole play, and blank means none."""
    if setting.name == "approved":
        return the_one(setting, given(setting, (*play.now, *play.later), blank_counts=True))
    return the_one(setting, given(setting, play.now) or given(setting, play.later))


def _areas(wanted: Sequence[str], only_areas: Sequence[str]) -> tuple[str, ...]:
    areas = tuple(area for area in NAMES if area in (only_areas or wanted or DEFAULT_NAMES))
    if wanted and not set(areas) & set(wanted):
        raise NodecareError(f"nodecare_areas leaves out {listed(areas)}, which this playbook is for. Unset it.")
    return areas


def _nodes(hosts: Sequence[HostVariables], purpose: Purpose) -> tuple[str, ...]:
    lists = [names for _host, names in given(_BY_NAME["nodes"], hosts)]
    # With "{{ inventory_hostname }}", localhost names itself.
    controllers = {host.name for host in hosts if not host.stands_for_a_node and _names_only_itself(host)}
    names = tuple(dict.fromkeys(name for names in lists for name in names))
    nodes = tuple(name for name in names if name not in controllers) or names
    if lists and not nodes and purpose.writes:
        raise NodecareError("nodecare_nodes is an empty list. Name at least one node, or unset it to mean all.")
    return nodes


def _names_only_itself(host: HostVariables) -> bool:
    return [names for _host, names in given(_BY_NAME["nodes"], [host])] == [(host.name,)]


def _name_the_same(hosts: Sequence[HostVariables], nodes: Sequence[str]) -> bool:
    return [set(names) for _host, names in given(_BY_NAME["nodes"], hosts)] == [set(nodes)]


def _limit(play: PlayHosts, purpose: Purpose) -> tuple[str, ...] | None:
    patterns = play.limit
    if not play.task_vars.get("ansible_limit") or (patterns and set(patterns) <= set(LOCAL_NAMES)):
        return None
    hosts = [host.name for host in play.now if host.stands_for_a_node]
    if not hosts and not any(host.stands_for_a_node for host in play.later):
        hosts = [host.name for host in play.outside(everywhere=False) if host.stands_for_a_node]
    if not hosts and not play.later and patterns == ["all"]:
        return None  # ansible-rulebook always passes it, also for an inventory of only localhost.
    unmatched = [
        pattern for pattern in patterns if not pattern.startswith("!") and not play.matches_a_host(pattern.lstrip("&"))
    ]
    if purpose.writes and (unmatched or not (hosts or play.later)):
        raise NodecareError(
            f"--limit {listed(unmatched or patterns)} matches no node's host, so it is unclear what may be changed. "
            "Give the inventory with -i, or name the nodes in nodecare_nodes instead."
        )
    return tuple(hosts) if hosts or purpose.writes else None


def _hosts(play: PlayHosts, purpose: Purpose, limit: Sequence[str] | None) -> Iterator[tuple[str, Host]]:
    turns: list[tuple[Turn, Sequence[HostVariables]]] = [("now", play.now), ("later", play.later)]
    if purpose.writes or limit is not None:
        turns.append(("outside", list(play.outside(everywhere=limit is None))))
    for turn, hosts in turns:
        for host in (host for host in hosts if host.stands_for_a_node):
            if turn == "outside":
                refuse_near_misses(host)
            # A play on localhost alone may have set facts there, which are meant for these nodes.
            own = _node_settings(host, play.localhost if turn == "outside" else None)
            node_name, address = (host.get(name) for name in (f"{PREFIX}node_name", "ansible_host"))
            connects, work = host.get("ansible_connection") != "none", ""
            if purpose.runs_users_tasks and turn == "now":
                own = play.task_files.resolved(own)
                work = play.task_files.digest_of(own)
            yield host.name, Host(_text(node_name), _text(address), own, turn, connects, work)


def _text(value: Any) -> str | None:
    return None if is_blank(value) else str(value).strip()


def _node_settings(host: HostVariables, fallback: HostVariables | None = None) -> NodeSettings:
    values = {}
    for setting in NODE_SETTINGS:
        source = fallback if fallback and not host.has(setting.variable) else host
        if not is_blank(value := source.get(setting.variable)):
            values[setting.name] = parsed(setting, value)
    return NodeSettings(**values)


def _by_id(entries: Sequence[Json]) -> list[tuple[str, Json]]:
    return [(str(entry.get("id")), entry) for entry in entries]


def _by_content(entries: Sequence[Json]) -> list[tuple[str, Json]]:
    return [(json.dumps(entry, sort_keys=True), entry) for entry in entries]


def _require_what_the_purpose_needs(settings: Settings) -> None:
    purpose = settings.purpose
    if settings.state_name:
        checked_state_name("nodecare_state_name", settings.state_name)
    if purpose.writes and settings.must_gather:
        raise NodecareError("nodecare_must_gather is set, and a dump cannot be changed. Unset it, or run diagnose.")
    if purpose is Purpose.APPLY and not settings.desired:
        names = listed(PREFIX + name for name in DESIRED_STATE)
        raise NodecareError(f"There is no desired state to apply. Set at least one of {names}.")
    whole_play = settings.limit is None and all(host.turn != "later" for host in settings.hosts.values())
    if settings.fail_on == ("drift",) and not settings.desired and whole_play:
        names = listed(PREFIX + name for name in DESIRED_STATE)
        raise NodecareError(f"nodecare_fail_on is drift, but there is no desired state. Set at least one of {names}.")
    if "new" in settings.fail_on and not settings.baseline:
        raise NodecareError("nodecare_fail_on has new, but there is no nodecare_baseline. Name an earlier report.json.")
    names_a_campaign = purpose is Purpose.RELEASE_NODES and settings.campaign
    if names_a_campaign:
        vet_name(str(settings.campaign))
    elif purpose.maintains and not settings.narrowed:
        raise NodecareError("No node is named. Set nodecare_nodes or nodecare_selector, or pick hosts with --limit.")
    if purpose is Purpose.MAINTAIN:
        vet_settings(settings)
    if purpose.maintains and settings.approved is not None:
        raise NodecareError(f"nodecare_approved is set, and {purpose.value} has no keys to approve. Unset it.")


def require_writable(folder: str | None) -> None:
    """Found out before anything is changed, not when the report is due."""
    existing = folder
    while existing and not os.path.exists(existing):
        existing = os.path.dirname(existing)
    if existing and not (os.path.isdir(existing) and os.access(existing, os.W_OK)):
        raise NodecareError(f"Cannot write a report into {folder}. Set nodecare_report_dir to a directory of yours.")
