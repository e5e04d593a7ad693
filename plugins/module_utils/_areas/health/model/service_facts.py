"""The state of the kubelet's and the runtime's units, and the end of their logs."""

from __future__ import annotations

import contextlib
import os
import re

from ...._domain.messages.logs import TAIL_BYTES, digest
from ...._host.files import HostFiles
from ...._model.data import Json
from .commands import output_of, saved_output

KUBELET_UNITS = (
    "kubelet",
    "k3s",
    "k3s-agent",
    "rke2-server",
    "rke2-agent",
    "k0sworker",
    "snap.microk8s.daemon-kubelite",
)
RUNTIME_UNITS = ("crio", "containerd", "docker")
_PROPERTIES = {
    "LoadState": "load",
    "ActiveState": "state",
    "SubState": "detail",
    "Result": "result",
    "UnitFileState": "enabled",
    "NRestarts": "restarts",
    "StateChangeTimestamp": "since",
}
_LISTED_UNIT = re.compile(r"^\W*([\w.-]+)\.service +(loaded|masked) +(\w+) +([\w-]+)", re.MULTILINE)
_LOG_FILES = {
    "kubelet": ("var/log/kubelet.log", "var/lib/rancher/rke2/agent/logs/kubelet.log"),
    "runtime": ("var/log/containerd.log", "var/log/crio.log", "var/lib/rancher/rke2/agent/containerd/containerd.log"),
}


def read_units(files: HostFiles) -> Json:
    """Of several installed units, the one that runs, or else one that is meant to."""
    units = unit_states(files, *KUBELET_UNITS, *RUNTIME_UNITS)

    def chosen(names: tuple[str, ...]) -> Json | None:
        present = [units[name] for name in names if name in units]
        return min(present, key=lambda unit: (is_stopped(unit), unit.get("enabled") == "disabled"), default=None)

    kubelet = chosen(KUBELET_UNITS)
    # The other distributions run a runtime of their own, whatever else is installed.
    return {
        "kubelet": kubelet,
        "runtime": chosen(RUNTIME_UNITS) if not kubelet or kubelet["name"] == "kubelet" else None,
    }


def is_stopped(unit: Json | None) -> bool:
    return unit is not None and unit["state"] in ("inactive", "failed")


def exits(unit: Json | None) -> bool:
    """It ended by itself with an error, as opposed to being stopped or killed."""
    return unit is not None and (
        unit["detail"] == "auto-restart" or (unit["state"] == "failed" and unit.get("result") != "signal")
    )


def unit_states(files: HostFiles, *names: str) -> dict[str, Json]:
    if listed := saved_output(files, "systemd", "systemctl_list-units_--all", "systemctl_list-units"):
        rows = (dict(zip(("name", "load", "state", "detail"), row)) for row in _LISTED_UNIT.findall(listed))
        return {row["name"]: row for row in rows if row["name"] in names}
    wanted = f"--property=Id,{','.join(_PROPERTIES)}"
    shown = output_of(files, "systemctl", "show", wanted, "--", *(f"{name}.service" for name in names)) or ""
    units = {}
    for block in shown.split("\n\n"):
        values = dict(line.partition("=")[::2] for line in block.splitlines())
        if values.get("LoadState") in ("loaded", "masked") and values.get("ActiveState") and values.get("Id"):
            name = values["Id"].removesuffix(".service")
            units[name] = {"name": name, **{ours: values.get(theirs, "") for theirs, ours in _PROPERTIES.items()}}
    return units


def read_logs(files: HostFiles) -> Json:
    logs = {}
    for program, units in (("kubelet", KUBELET_UNITS), ("runtime", RUNTIME_UNITS)):
        arguments = [*(f"--unit={unit}" for unit in units), "--lines=1000", "--output=short-unix", "--no-pager", "-q"]
        texts = (_tail(files, path) for path in _LOG_FILES[program])
        tail = (output_of(files, "journalctl", *arguments) or "").encode()
        stories = [one[program] for text in (tail, *texts) for one in digest(text, program).values() if program in one]
        logs[program] = max(stories, key=lambda story: story["ends"] or 0, default=None)
    return logs


def _tail(files: HostFiles, path: str) -> bytes:
    with contextlib.suppress(OSError), files.open(path) as stream:
        start = stream.seek(max(0, stream.seek(0, os.SEEK_END) - TAIL_BYTES))
        return stream.read(TAIL_BYTES).partition(b"\n")[2] if start else stream.read(TAIL_BYTES)
    return b""
