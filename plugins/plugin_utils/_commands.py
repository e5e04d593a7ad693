"""The command line that makes a finding's automatic fix, and no other change."""

from __future__ import annotations

import shlex

from ..module_utils._data import Json
from ._settings import AREA_ROLES


def with_command(finding: Json, settings: Json, live: bool) -> Json:
    remedy = finding["remedy"]
    if not remedy["automatic"] or remedy["command"]:
        return finding
    variables = {**settings["target"], "nodecare_allow": ",".join(remedy["needs"])}
    # A key from a dump may not be the live cluster's.
    if live:
        variables["nodecare_approved"] = finding["key"]
    elif finding["subject"]["kind"] == "Node":
        variables["nodecare_nodes"] = finding["subject"]["name"]
    words = ["ansible-playbook", f"nodecare.core.{'apply' if finding['drift'] else AREA_ROLES[finding['area']]}"]
    words += [word for source in settings["inventories"] for word in ("-i", source)]
    # Ansible splits the value of -e at spaces once more.
    words += [word for name, value in variables.items() if value for word in ("-e", f"{name}={shlex.quote(value)}")]
    return {**finding, "remedy": {**remedy, "command": shlex.join(words)}}
