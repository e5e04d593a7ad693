"""A node's clock, certificates, swap, kernel faults, limits on processes, and the memory of its system services."""

from __future__ import annotations

import base64
import calendar
import re
import time

from ...._domain.causes.catalogue import recognise
from ...._domain.causes.quoting import excerpt
from ...._host.files import HostFiles
from ...._model.cause import Cause, Topic
from ...._model.data import Json
from .commands import output_of, saved_output

_CERTIFICATES = {
    "client": ("var/lib/kubelet/pki/kubelet-client-current.pem", "var/lib/rancher/k3s/agent/client-kubelet.crt"),
    "serving": ("var/lib/kubelet/pki/kubelet-server-current.pem", "var/lib/rancher/k3s/agent/serving-kubelet.crt"),
}
_PEM = re.compile(r"-----BEGIN CERTIFICATE-----([\w+/=\s]+)-----END")
# In DER, the validity is the one sequence of exactly two times. Python on a node has no X.509 parser.
_VALIDITY = re.compile(rb"\x30[\x1e\x20\x22][\x17\x18][\x0d\x0f](\d{12,14})Z[\x17\x18][\x0d\x0f](\d{12,14})Z")
_OFFSET = re.compile(r"System time *: (\d+\.\d+) seconds (slow|fast)")
_UPTIME = re.compile(r"\[ *(\d+)\.\d+\]")
_MOST_KERNEL_LINES = 5000
_MOST_OTHER_LINES = 30
# What all pods of a node, or of a QoS class, share. A pod's own limit is its own affair.
_SHARED_CGROUPS = (
    *(f"kubepods.slice/{name}" for name in ("", "kubepods-burstable.slice", "kubepods-besteffort.slice")),
    *(f"kubepods/{name}" for name in ("", "burstable", "besteffort")),
    *(f"system.slice/{name}" for name in ("", "containerd.service", "crio.service", "kubelet.service")),
)
_TASKS_TO_START_A_POD = 20


def read_clock(files: HostFiles) -> Json:
    tracking = saved_output(files, "chrony", "chronyc_tracking", "chronyc_-n_tracking")
    tracking = tracking or output_of(files, "chronyc", "-n", "tracking") or ""
    offset = _OFFSET.search(tracking)
    status = saved_output(files, "systemd", "timedatectl") or output_of(files, "timedatectl", "status") or ""
    said = re.search(r"synchronized: (yes|no)", status)
    leap = re.search(r"Leap status *: (.+)", tracking)
    return {
        "synchronized": said[1] == "yes" if said else leap[1] != "Not synchronised" if leap else None,
        "offset_seconds": float(offset[1]) * (-1 if offset[2] == "slow" else 1) if offset else None,
        "daemon": bool(leap) or "NTP service: active" in status,
        "ptp": any(files.read(f"proc/{pid}/comm") == "phc2sys" for pid in files.names_in("proc") if pid.isdecimal()),
    }


def read_certificates(files: HostFiles) -> Json:
    """Only their dates leave the node: the same files hold the keys."""
    found = {}
    for use, paths in _CERTIFICATES.items():
        for path in paths:
            pem = _PEM.search(files.read(path) or "")
            if validity := pem and _VALIDITY.search(base64.b64decode(pem[1])):
                found[use] = {"path": f"/{path}", "from": _moment(validity[1]), "until": _moment(validity[2])}
                break
    return found


def _moment(digits: bytes) -> int:
    century = "" if len(digits) == 14 else "20" if digits < b"50" else "19"
    return calendar.timegm(time.strptime(century + digits.decode(), "%Y%m%d%H%M%S"))


def read_swap(files: HostFiles) -> list[Json]:
    rows = (line.split() for line in (files.read("proc/swaps") or "").splitlines()[1:])
    return [{"path": row[0], "size_kb": int(row[2])} for row in rows if len(row) > 3 and row[2].isdecimal()]


def read_kernel_faults(files: HostFiles) -> list[Json]:
    """Since this boot, the last line of each known kind."""
    return [line for line in _kernel_warnings(files) if line["id"]]


def read_other_kernel_lines(files: HostFiles) -> list[Json]:
    """The latest of the rest, which a team's own causes may know."""
    return [line for line in _kernel_warnings(files) if not line["id"]][-_MOST_OTHER_LINES:]


def _kernel_warnings(files: HostFiles) -> list[Json]:
    text = saved_output(files, "kernel", "dmesg") or output_of(files, "dmesg", "--level=emerg,alert,crit,err,warn")
    return kernel_lines(text or "", _uptime(files))


def kernel_lines(text: str, uptime: int | None) -> list[Json]:
    """The last line of each known cause, and of each other shape."""
    kinds: dict[str, tuple[Cause | None, str, int]] = {}
    for line in text.splitlines()[-_MOST_KERNEL_LINES:]:
        known = recognise(line, Topic.KERNEL)
        kind = known.id if known else re.sub(r"\d+", "", line)
        _known, _line, count = kinds.pop(kind, (None, "", 0))
        kinds[kind] = known, line, count + 1
    return [
        {
            "id": known.id if known else None,
            "line": excerpt(line, known),
            "count": count,
            "seconds_ago": max(0, uptime - int(stamp[1])) if (stamp := _UPTIME.match(line)) and uptime else None,
        }
        for known, line, count in kinds.values()
    ]


def read_system_memory(files: HostFiles) -> int | None:
    for path, field in (("system.slice", "anon"), ("memory/system.slice", "total_rss")):
        if found := re.search(rf"^{field} (\d+)", files.read(f"sys/fs/cgroup/{path}/memory.stat") or "", re.MULTILINE):
            return int(found[1])
    return None


def read_full_process_limits(files: HostFiles) -> list[Json]:
    full = []
    for folder in (f"sys/fs/cgroup/{top}{group}".rstrip("/") for top in ("", "pids/") for group in _SHARED_CGROUPS):
        used, limit = (files.read(f"{folder}/pids.{name}") or "" for name in ("current", "max"))
        if used.isdecimal() and limit.isdecimal() and int(limit) - int(used) < _TASKS_TO_START_A_POD:
            full.append({"path": f"/{folder}", "used": int(used), "limit": int(limit)})
    return full


def read_boot_time(files: HostFiles) -> float | None:
    uptime = _uptime(files)
    return time.time() - uptime if uptime is not None and files.live else None


def _uptime(files: HostFiles) -> int | None:
    seconds = re.match(r"\d+", files.read("proc/uptime") or "")
    return int(seconds[0]) if seconds else None


def is_set_up_by_kubeadm(files: HostFiles) -> bool:
    return "kubeadm-flags.env" in files.names_in("var/lib/kubelet")
