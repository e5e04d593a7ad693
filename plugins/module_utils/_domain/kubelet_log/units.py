"""The systemd units that a whole journal shows to have failed, each with its own last error."""

from __future__ import annotations

import re
from collections import deque

from ..._model.data import Json
from ..causes.errors import lines_of_note, most_telling

_LINE = re.compile(r" ([\w.@/()-]{1,64})\[\d{1,9}\]: (.*)")
_FAILED = re.compile(r"([\w@.\\:-]+\.(?:service|mount|socket)): Failed with result ")
_WELL = re.compile(
    r"(?:Started|Finished|Mounted) ([\w@.\\:-]+\.\w+)\b|([\w@.\\:-]+\.\w+): (?:Deactivated succ|Succeeded)"
)
_KUBELET_HELD = re.compile(
    r"Dependency failed for (?:kubelet\.service|Kubernetes Kubelet|kubelet: |MicroShift|microshift)"
)
_KUBELET_STARTED = re.compile(r"Started (?:kubelet|Kubernetes Kubelet|MicroShift|microshift)")
_NEVER_A_UNITS_OWN = ("kubelet", "kubenswrapper", "hyperkube", "crio", "containerd", "audit", "sshd", "chronyd", "sudo")
_LINES_BEFORE = 40
_MOST_UNITS = 10


def failed_units(journal: bytes) -> list[Json]:
    """A line names its program and not its unit, so a unit's own are taken to be those just before its failure."""
    if b"Failed with result" not in journal:
        return []
    failed: dict[str, Json] = {}
    before: deque[str] = deque(maxlen=_LINES_BEFORE)
    for found in filter(None, map(_LINE.search, journal.decode(errors="replace").splitlines())):
        program, text = found.groups()
        if program != "systemd":
            if program not in _NEVER_A_UNITS_OWN:
                before.append(text)
        elif unit := _FAILED.match(text):
            earlier = failed.pop(unit[1], {})
            line = most_telling(lines_of_note(before)) or earlier.get("line", "")
            failed[unit[1]] = {"name": unit[1], "state": "failed", "line": line}
            before.clear()
        elif well := _WELL.match(text):
            failed.pop(well[1] or well[2], None)
        elif _KUBELET_HELD.match(text) and failed:
            failed[list(failed)[-1]]["holds_the_kubelet"] = True
        if program == "systemd" and _KUBELET_STARTED.match(text):
            failed = {name: {**unit, "holds_the_kubelet": False} for name, unit in failed.items()}
    return list(failed.values())[-_MOST_UNITS:]
