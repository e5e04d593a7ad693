"""The state of the kubelet's and the runtime's units, and the end of their logs."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Sequence

from ...._domain.causes.catalogue import CAUSES
from ...._domain.causes.errors import lines_of_note, most_telling
from ...._domain.causes.quoting import excerpt
from ...._domain.kubelet_log.ending import TAIL_BYTES, digest, weight_of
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
    "microshift",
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
_NEEDS = ("Requires", "Requisite", "BindsTo")
_MORE_PROPERTIES = ("Id", "MainPID", "ExecMainStartTimestampMonotonic", "Job", "After", *_NEEDS)
_DEEPEST_NEED = 4
_STEADY_SECONDS = 3  # A kubelet that rejects its settings has exited by then.
_LISTED_UNIT = re.compile(r"^\W*([\w.-]+)\.service +(loaded|masked) +(\w+) +([\w-]+)", re.MULTILINE)
_FAILED_UNIT = re.compile(r"^\W*([\w@.\\:-]+\.(?:service|mount|socket)) +loaded +failed ", re.MULTILINE)
_MOST_FAILED_UNITS = 10
_LOG_FILES = {
    "kubelet": ("var/log/kubelet.log", "var/lib/rancher/rke2/agent/logs/kubelet.log"),
    "runtime": (
        "var/log/containerd.log",
        "var/log/crio.log",
        *(f"var/lib/rancher/{name}/agent/containerd/containerd.log" for name in ("k3s", "rke2")),
    ),
}


def read_units(files: HostFiles) -> Json:
    """Of several installed units, the one that runs, or else one that is meant to."""
    units = unit_states(files, *KUBELET_UNITS, *RUNTIME_UNITS)
    if any(map(_may_exit_again, units.values())):
        time.sleep(_STEADY_SECONDS)
        units = unit_states(files, *KUBELET_UNITS, *RUNTIME_UNITS)

    def chosen(names: tuple[str, ...]) -> Json | None:
        present = [units[name] for name in names if name in units]
        return min(present, key=lambda unit: (is_stopped(unit), unit.get("enabled") == "disabled"), default=None)

    kubelet = chosen(KUBELET_UNITS)
    if kubelet and is_stopped(kubelet):
        kubelet["held_by"] = _holding_unit(files, f"{kubelet['name']}.service")
    # The other distributions run a runtime of their own, whatever else is installed.
    return {
        "kubelet": kubelet,
        "runtime": chosen(RUNTIME_UNITS) if not kubelet or kubelet["name"] in ("kubelet", "microshift") else None,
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
    units = {}
    for values in _shown(files, [f"{name}.service" for name in names]):
        name = values["Id"].removesuffix(".service")
        own = {ours: values.get(theirs, "") for theirs, ours in _PROPERTIES.items()}
        units[name] = {"name": name, **own, **_process_of(files, values)}
    return units


def _shown(files: HostFiles, units: Sequence[str]) -> list[dict[str, str]]:
    wanted = f"--property={','.join((*_MORE_PROPERTIES, *_PROPERTIES))}"
    shown = (output_of(files, "systemctl", "show", wanted, "--", *units) or "") if units else ""
    blocks = (dict(line.partition("=")[::2] for line in block.splitlines()) for block in shown.split("\n\n"))
    return [
        one
        for one in blocks
        if one.get("LoadState") in ("loaded", "masked") and one.get("ActiveState") and one.get("Id")
    ]


def _process_of(files: HostFiles, values: dict[str, str]) -> Json:
    pid, start = values.get("MainPID", "0"), values.get("ExecMainStartTimestampMonotonic", "")
    if pid == "0" or not (files.live and start.isdecimal()):
        return {}
    state = (files.read(f"proc/{pid}/stat") or "").rpartition(")")[2].split()[:1]
    return {"started": time.time() - time.monotonic() + int(start) / 1e6, "frozen": state == ["T"]}


def _may_exit_again(unit: Json) -> bool:
    """One that keeps exiting is up for a moment each time."""
    return unit.get("restarts") not in ("", "0") and time.time() - unit.get("started", 0) < _STEADY_SECONDS


def _holding_unit(files: HostFiles, name: str) -> Json | None:
    """The unit that keeps this one from starting: it has failed, or it is still starting and must end first."""
    waiting = _shown(files, [name])
    for _depth in range(_DEEPEST_NEED):
        needed = {one for values in waiting for key in _NEEDS for one in values.get(key, "").split()}
        awaited = {one for values in waiting if values.get("Job") for one in values.get("After", "").split()}
        others = [one for one in _shown(files, sorted(needed | awaited)) if one["Id"] in needed | awaited]
        for one in others:
            if one["ActiveState"] == "activating" or (one["ActiveState"] == "failed" and one["Id"] in needed):
                return {"name": one["Id"], "state": one["ActiveState"], "line": _last_line(files, one["Id"])}
        waiting = [one for one in others if one["ActiveState"] == "inactive"]
    return None


def _last_line(files: HostFiles, unit: str) -> str:
    """Its own, not systemd's about it."""
    arguments = (f"--unit={unit}", "--boot", "--lines=50", "--output=short-unix", "--no-pager", "-q")
    lines = (output_of(files, "journalctl", *arguments) or "").splitlines()
    own = [line for line in lines if " systemd[1]: " not in line] or lines
    texts = [line.partition(": ")[2] for line in own]
    return most_telling(lines_of_note(texts)) or excerpt("".join(texts[-1:]))


def read_failed_units(files: HostFiles) -> list[Json] | None:
    """None where systemd's list is not to be had."""
    listing = saved_output(files, "systemd", "systemctl_list-units_--all", "systemctl_list-units")
    listing = listing or output_of(files, "systemctl", "list-units", "--failed", "--plain", "--no-legend", "--full")
    if listing is None:
        return None
    names = _FAILED_UNIT.findall(listing)[:_MOST_FAILED_UNITS]
    return [{"name": name, "state": "failed", "line": _last_line(files, name)} for name in names]


def read_logs(files: HostFiles) -> Json:
    logs = {}
    for program, units in (("kubelet", KUBELET_UNITS), ("runtime", RUNTIME_UNITS)):
        arguments = [*(f"--unit={unit}" for unit in units), "--lines=1000", "--output=short-unix", "--no-pager", "-q"]
        texts = (_tail(files, path) for path in _LOG_FILES[program])
        tail = (output_of(files, "journalctl", *arguments) or "").encode()
        found = [one[program] for text in (tail, *texts) for one in digest(text, program).values() if program in one]
        logs[program] = max(found, key=weight_of, default=None)
    if files.live and (log := logs["kubelet"]):
        log["complaints"] = [one for one in log["complaints"] if not _is_of_a_changed_manifest(one)]
    return logs


def _is_of_a_changed_manifest(complaint: Json) -> bool:
    path = CAUSES["bad-manifest"].detail_in(complaint["line"]) if complaint["id"] == CAUSES["bad-manifest"].id else None
    return path is not None and (not os.path.exists(path) or os.path.getmtime(path) > (complaint["last"] or 0))


def _tail(files: HostFiles, path: str) -> bytes:
    with contextlib.suppress(OSError), files.open(path) as stream:
        start = stream.seek(max(0, stream.seek(0, os.SEEK_END) - TAIL_BYTES))
        return stream.read(TAIL_BYTES).partition(b"\n")[2] if start else stream.read(TAIL_BYTES)
    return b""
