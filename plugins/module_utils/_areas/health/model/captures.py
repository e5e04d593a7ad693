"""The files of a dump that hold no objects: nodes' logs, and whatever a person has pasted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

from ...._domain.ages import HOUR
from ...._domain.causes.quoting import excerpt
from ...._domain.kubelet_log.clock import Clock
from ...._domain.kubelet_log.ending import TAIL_BYTES, digest
from ...._domain.kubelet_log.units import failed_units
from ...._domain.pasted.text import Pasted, read_pasted
from ...._kube.source import Capture
from ...._model.data import Json
from ...._model.encoding import as_text
from .host_facts import kernel_lines

_LOG_LINE = re.compile(r'\]: |\b[IWEF]\d{4} \d\d:|^\{.*"(?:ts|MESSAGE)"|^time="')
_SHORTEST_LOG = 60  # Lines. Fewer are a quotation, picked because it matters.
_RUNTIME_FILE = re.compile(r"(?:crio|containerd|/cri\.log)[^/]*$")
# SELinux denies containers things on any healthy node.
_DENIAL = re.compile(r"avc: +denied (?!.*scontext=\S+:container_).*permissive=0")
_KERNEL = " kernel: "
_KUBELET_START = re.compile(r"Kubelet version|Started kubelet|SyncLoop")
_METRICS_OR_STACKS = re.compile(r"\s*(?:# (?:HELP|TYPE) |goroutine \d+ \[)")
_OF_A_GATHERER = re.compile(r"(?:^|/)(?:event-filter\.html|camgi\.html|must-gather\.logs?|gather[\w-]*\.logs?)$")


@dataclass(frozen=True)
class Text:
    logs: dict[str, dict[str, Json]]  # As `digest` gives them.
    pasted: Pasted
    failed_units: Sequence[Json] = ()
    kernel: Sequence[Json] = ()
    denials: Sequence[str] = ()


def _read_log(stream: BinaryIO, path: str) -> Text:
    return _as_log(as_text(stream).read(), path)


def _as_log(text: str, path: str) -> Text:
    logs = digest(text.encode(), "runtime" if _RUNTIME_FILE.search(path) else "kubelet")
    if len(logs.keys() - {""}) != 1:
        return Text(logs, Pasted())
    return Text(
        logs,
        Pasted(),
        failed_units(text.encode()),
        kernel_lines(_kernels_last_hour(text), None),
        [excerpt(line) for line in _DENIAL.findall(text)[-1:]],
    )


def _kernels_last_hour(journal: str) -> str:
    clock, lines = Clock(None), journal.splitlines()
    timed = [(clock.read(line.encode()), line) for line in (*(one for one in lines if _KERNEL in one), *lines[-1:])]
    end = max((time or 0 for time, _line in timed), default=0)
    return "\n".join(line.partition(_KERNEL)[2] for time, line in timed if time and end - time < HOUR)


def _read_kernel_log(stream: BinaryIO, path: str) -> Text:
    return Text({"": {}}, Pasted(), kernel=kernel_lines(as_text(stream).read(), None))


def _read_loose(stream: BinaryIO, path: str) -> Text | None:
    """A whole log is judged by how it ends, as a healthy one has errors too. None for text that says nothing."""
    text = as_text(stream).read()
    if _METRICS_OR_STACKS.match(text) or _OF_A_GATHERER.search(path):
        return None
    lines = [line for line in text.splitlines() if line.strip()]
    logged = sum(bool(_LOG_LINE.search(line, 0, 300)) for line in lines)
    of_a_node = bool(_KUBELET_START.search(text) or _RUNTIME_FILE.search(path) or "kubelet" in path)
    if of_a_node and logged >= 0.8 * len(lines) and (logged >= _SHORTEST_LOG or _KUBELET_START.search(text)):
        return _as_log(text, path)
    whole_log = logged >= max(_SHORTEST_LOG, 0.8 * len(lines))
    if whole_log and "autoscaler" in path:
        return None  # The autoscaling area judges it, with the groups.
    pasted = read_pasted(text, whole_log)
    return Text({}, pasted) if pasted.understood else None


_UNITS = r"(?:kubelet|crio?|containerd|microshift|k3s(?:-agent)?|rke2-(?:server|agent))"
KERNEL_LOG = Capture(
    r"/(?<!sos_commands/kernel/)(?:dmesg(?:\.log|\.current)?|kernel\.log)$", _read_kernel_log, tail=TAIL_BYTES
)
NODE_LOG = Capture(r"(?:^|/)nodes/(?P<node>[^/]+)/[^/]+_logs_(?:kubelet|crio)(?:\.gz)?$", _read_log, tail=TAIL_BYTES)
# These hold several hosts, or all of one host's programs.
SHARED_LOG = Capture(
    r"(?:^|/)host_service_logs/[^/]+/(?:kubelet|crio)_service\.log(?:\.gz)?$"
    rf"|(?:^|/)sos_commands/[^/]+/journalctl_--no-pager_--unit_{_UNITS}[^/]*$"
    r"|(?:^|/)sos_commands/logs/journalctl_--no-pager(?:_--catalog)?(?:_--boot)?$"
    # Where RKE2 writes them, and where the collectors of Rancher, Harvester, Talos and EKS put them.
    rf"|(?:^|/)(?:(?:agent-|service-)?logs|journald|kubelet|containerd)/{_UNITS}(?:\.log|-log\.txt)?$",
    _read_log,
    tail=8 * TAIL_BYTES,
)
LOOSE_TEXT: Capture[Any] = Capture(r"^(?!)", _read_loose, content=r"\A[^\x00]*\Z", tail=8 * TAIL_BYTES)
ALL = (NODE_LOG, SHARED_LOG, KERNEL_LOG, LOOSE_TEXT)
