"""The command line that makes a finding's automatic fix."""

from __future__ import annotations

import shlex

from ..module_utils._model.data import Json
from ._settings import AREA_ROLES


def with_command(finding: Json, settings: Json, live: bool) -> Json:
    """A check knows neither the inventory nor the kubeconfig of the run, so they are added here."""
    remedy = finding["remedy"]
    if remedy["automatic"] and not remedy["command"]:
        words = _playbook_command(finding, live)
    elif (remedy["command"] or "").startswith("ansible-playbook "):
        words = shlex.split(remedy["command"])
    else:
        return finding
    if "-i" not in words:
        words += [word for source in settings["inventories"] for word in ("-i", source)]
    return {**finding, "remedy": {**remedy, "command": shlex.join([*words, *_extra_vars(settings["target"])])}}


def _playbook_command(finding: Json, live: bool) -> list[str]:
    variables = {"nodecare_allow": ",".join(finding["remedy"]["needs"])}
    # A key from a dump may not be the live cluster's.
    if live:
        variables["nodecare_approved"] = finding["key"]
    elif finding["subject"]["kind"] == "Node":
        variables["nodecare_nodes"] = finding["subject"]["name"]
    playbook = "apply" if finding["drift"] else AREA_ROLES[finding["area"]]
    return ["ansible-playbook", f"nodecare.core.{playbook}", *_extra_vars(variables)]


def _extra_vars(variables: Json) -> list[str]:
    # Ansible splits the value of -e at spaces once more.
    return [word for name, value in variables.items() if value for word in ("-e", f"{name}={shlex.quote(value)}")]
