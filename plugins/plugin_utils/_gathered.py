"""Collecting every host's node facts in Python: in Jinja it takes half a minute and a gigabyte at 2,000 hosts."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from ..module_utils._engine.registry import MANIFESTS
from ..module_utils._model.data import Json, without_none
from ..module_utils._model.settings import Settings
from ..module_utils._model.untrusted import shortened
from ._controller import plain
from ._variables.play import LOCAL_NAMES, PlayHosts

_OLD_PYTHON = re.compile(r"SyntaxError|requires a minimum of Python|requires Python|is not subscriptable")


def gathering(play: PlayHosts, settings: Settings) -> Json:
    """How each host gives its facts. Every host's task reads this, so only those that differ are listed."""
    wanted = not settings.must_gather and any(MANIFESTS[area].node_facts for area in settings.areas)
    ways: dict[str, tuple[bool, str, int]] = {}
    for host in play.now:
        own = settings.hosts[host.name].own if host.stands_for_a_node else settings.without_host
        gathers = wanted and host.stands_for_a_node and settings.hosts[host.name].connects
        ways[host.name] = gathers, own.root, own.facts_timeout
    usual = Counter(ways.values()).most_common(1)[0][0]
    keys = ("gather", "root", "timeout")
    return {
        "usual": dict(zip(keys, usual)),
        "unusual": {name: dict(zip(keys, way)) for name, way in ways.items() if way != usual},
    }


def gathered_facts(task_vars: Json, registered_as: str, hosts: Json | None = None) -> dict[str, Json]:
    """`hosts` are those of a role's settings. Without them, all hosts of the play count."""
    hostvars, entries = task_vars["hostvars"], {}
    names = task_vars["ansible_play_hosts_all"] if hosts is None else [n for n in hosts if hosts[n]["turn"] == "now"]
    for host in names:
        own = hostvars.raw_get(host)
        if hosts is None and host in LOCAL_NAMES and "nodecare_node_name" not in own:
            continue
        result = plain(own.get(registered_as) or {})
        facts = result.get("ansible_facts") if not result.get("failed") and not result.get("unreachable") else None
        known = hosts[host] if hosts else _identity(hostvars, host, own)
        identity = without_none({key: known.get(key) for key in ("node_name", "address")})
        entries[host] = {**(facts or _gap(host, result, known.get("connects", True))), **identity}
    return entries


def _identity(hostvars: Any, host: str, own: Json) -> Json:
    variables = {"node_name": "nodecare_node_name", "address": "ansible_host"}
    return {
        key: str(hostvars[host][name] if "{" in str(own[name]) else own[name])
        for key, name in variables.items()
        if name in own
    }


def _gap(host: str, result: Json, connects: bool) -> Json:
    was_asked = result.get("failed") or result.get("unreachable")
    cause = "unreachable" if was_asked else "missing" if connects else "not_applicable"
    return {"error": _why_not(host, result), "cause": cause}


def _why_not(host: str, result: Json) -> str:
    said = shortened(result.get("msg", ""), 400)
    output = " ".join(str(result.get(key, "")) for key in ("msg", "module_stdout", "module_stderr", "exception"))
    if result.get("unreachable"):
        return f"{host} is unreachable. {said}"
    if not result.get("failed"):
        return f"no facts were gathered on {host}."
    if _OLD_PYTHON.search(output):
        return f"the Python on {host} is older than 3.9. Set ansible_python_interpreter to a newer one."
    if result.get("rc") == 127:
        return f"{host} has no Python where Ansible looked. Set ansible_python_interpreter."
    return f"gathering facts on {host} failed. {said}"
