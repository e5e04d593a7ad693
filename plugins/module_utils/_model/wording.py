"""Modules name their options. Whoever runs a playbook has variables instead, so its messages name those."""

from __future__ import annotations

import re

from .settings import NODE_SETTINGS, PREFIX, RUN_SETTINGS

_VARIABLES = {
    **{one.name: one.variable for one in (*NODE_SETTINGS, *RUN_SETTINGS)},
    "service": f"{PREFIX}kubelet_service",
}
_ADVICE = re.compile(rf"\b([Ss]et|[Rr]aise|add [\w-]+ to) ({'|'.join(_VARIABLES)})(?![\w=-])")
_CONSENT = re.compile(r"\bconsent with (stop_vms|surge)\b")


def in_variables(message: str) -> str:
    message = _ADVICE.sub(lambda found: f"{found[1]} {_VARIABLES[found[2]]}", message)
    return _CONSENT.sub(rf"add \1 to {PREFIX}allow", message)
