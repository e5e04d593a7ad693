"""Collecting every host's node facts in Python: in Jinja it takes half a minute and a gigabyte at 2,000 hosts."""

from __future__ import annotations

import re

from ..module_utils._model.data import Json
from ._controller import Variables, plain

LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_OLD_PYTHON = re.compile(r"SyntaxError|requires a minimum of Python|requires Python|is not subscriptable")


def gathered_facts(variables: Variables, registered_as: str) -> dict[str, Json]:
    entries = {}
    for host in variables.task_vars["ansible_play_hosts_all"]:
        own = variables.of_host(host)
        if host in LOCAL_NAMES and "nodecare_node_name" not in own:
            continue
        result = plain(own.get(registered_as) or {})
        entry = result.get("ansible_facts") if not result.get("failed") and not result.get("unreachable") else None
        entries[host] = entry or {"error": _why_not(host, result)}
        for key, name in (("node_name", "nodecare_node_name"), ("address", "ansible_host")):
            if name in own:
                templated = "{" in str(own[name])
                entries[host][key] = str(variables.task_vars["hostvars"][host][name] if templated else own[name])
    return entries


def _why_not(host: str, result: Json) -> str:
    said = " ".join(str(result.get("msg", "")).split())[:400]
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
