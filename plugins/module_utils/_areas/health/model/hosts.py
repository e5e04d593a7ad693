"""What is known of a node from the inside: its facts, and the ends of its logs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ...._domain.ages import latest
from ...._domain.causes.catalogue import CAUSES, recognise_again
from ...._domain.kubelet_log.ending import weight_of
from ...._dump.files import ARCHIVE
from ...._kube.nodes import Node, NodeIndex
from ...._kube.objects import condition, parse_time
from ...._kube.source import Captured
from ...._model.cause import Cause
from ...._model.data import Json, dig
from .captures import Text
from .service_facts import exits

_RESTART_SECONDS = 120  # A kubelet that is going to exit again has done so by then.
_LASTING_SECONDS = 300
_SPARE_DISK_PERCENT = 70  # Below any eviction threshold in use. The default ones are 85 to 95.


@dataclass
class Host:
    node: Node
    fact: Json = field(default_factory=dict)
    logs: dict[str, Json] = field(default_factory=dict)  # By "kubelet" or "runtime".
    saved_units: list[Json] = field(default_factory=list)  # The failed ones, by a saved journal.
    saved_kernel: list[Json] = field(default_factory=list)
    denials: list[str] = field(default_factory=list)  # By SELinux, of the host's own programs.

    def unit(self, program: str) -> Json | None:
        unit: Json | None = dig(self.fact, "units", program)
        return unit

    def fatal(self, program: str) -> Json | None:
        """The line with which it last died, unless it is known to have run since."""
        fatal: Json | None = dig(self.logs, program, "fatal")
        if not fatal and exits(self.unit(program)):
            fatal = dig(self.logs, program, "last_fatal")
        ready = condition(self.node.raw, "Ready") if self.node.ready else {}
        running = dig(self.unit(program), "state") == "active"
        alive_at = self.fact.get("time") if running else None if self.unit(program) else _heartbeat(ready)
        return None if fatal and alive_at and alive_at - (fatal["time"] or 0) > _RESTART_SECONDS else fatal

    def complaints(self, program: str = "kubelet") -> list[tuple[Cause, Json]]:
        """Those with a known cause that are still made, the most telling first."""
        return _most_telling_first(self.errors(program))

    def errors(self, program: str) -> list[Json]:
        log = self.logs.get(program) or {}
        ends = self.fact.get("time") or log.get("ends") or 0
        # What only an earlier process said is over.
        start = dig(self.unit(program), "started", default=0)
        lines = (*log.get("complaints", ()), *log.get("other_complaints", ()))
        current = [one for one in lines if ends - (one["last"] or 0) < _LASTING_SECONDS]
        return [one for one in current if (one["last"] or start) >= start]

    def kernel_faults(self) -> list[tuple[Cause, Json]]:
        own = (*(self.fact.get("kernel_faults") or ()), *(self.fact.get("kernel_lines") or ()))
        return _most_telling_first([*self.saved_kernel, *own])

    def failed_units(self) -> list[Json]:
        """systemd's own list says which have failed. A saved journal may add their last errors."""
        saved = {unit["name"]: unit for unit in self.saved_units}
        if self.fact.get("failed_units") is None:
            return list(saved.values())
        listed_now = self.fact["failed_units"]
        return [
            {**saved.get(unit["name"], {}), **{key: part for key, part in unit.items() if part}} for unit in listed_now
        ]

    def holder(self) -> Json | None:
        """The unit that keeps its kubelet from starting."""
        held_by: Json | None = dig(self.unit("kubelet"), "held_by")
        return held_by or next((unit for unit in self.failed_units() if unit.get("holds_the_kubelet")), None)

    def last_sign_of_life(self) -> float | None:
        return latest(self.fact.get("time"), *(log.get("ends") for log in self.logs.values()))

    def last_start(self) -> float | None:
        """Of the kubelet or the runtime, whichever is later."""
        return latest(*(dig(self.unit(program), "started") for program in ("kubelet", "runtime")))

    def has_disk_to_spare(self) -> bool:
        disks = self.fact.get("filesystems") or ()
        use = (disk.get(name, 100) for disk in disks for name in ("used_percent", "inodes_used_percent"))
        return bool(disks) and max(use) < _SPARE_DISK_PERCENT

    def lasting_complaints(self) -> list[tuple[Cause, Json]]:
        """A Ready condition would show a runtime that is still down, so on a Ready node a short outage is over."""
        return [
            (known, one)
            for known, one in self.complaints()
            if not (known.passing or (self.node.ready and known.id in ("runtime-down", "pleg")))
            or (one["last"] or 0) - (one["first"] or 0) >= _LASTING_SECONDS
        ]


def _most_telling_first(lines: Iterable[Json]) -> list[tuple[Cause, Json]]:
    found = {known.id: one for one in lines if (known := recognise_again(one.get("id"), one["line"]))}
    return [(known, found[known.id]) for known in CAUSES if known.id in found]


def _heartbeat(ready: Json) -> float | None:
    return parse_time(ready.get("lastHeartbeatTime"))


def hosts_of(
    nodes: Sequence[Node], facts: Mapping[str, Json], files: Iterable[Captured[Text]], homes: Mapping[str, str]
) -> dict[str, Host]:
    """A log of a host that never became a Node counts too. `homes` has the node of each pod, by its name."""
    hosts = {
        node.name: Host(node, fact, {name: log for name, log in (fact.get("logs") or {}).items() if log})
        for node in nodes
        if (fact := facts.get(node.name))
    }
    by_name, index = {node.name: node for node in nodes}, None
    for file in files:
        for own_name, logs in file.value.logs.items():
            if not own_name and len(file.value.logs) > 1:
                continue  # The lines that another line runs on into.
            index = index or NodeIndex(nodes)
            name = homes.get(file.path.split("/")[-2:][0]) or _node_name(file, own_name, index, by_name)
            if name not in by_name:
                name = _former_name(logs, nodes) or name
            if name not in by_name and not logs:
                continue  # A kernel's log that names no node.
            host = hosts.setdefault(name, Host(by_name.get(name) or Node({"kind": "Node", "metadata": {"name": name}})))
            host.saved_units += file.value.failed_units
            host.saved_kernel += file.value.kernel
            host.denials += file.value.denials
            for program, log in logs.items():
                host.logs[program] = max(log, host.logs.get(program, log), key=weight_of)
    return hosts


def _former_name(logs: Mapping[str, Json], nodes: Sequence[Node]) -> str | None:
    """A host whose name has changed still logs the name in its certificate."""
    said = " ".join(
        one["line"] for one in dig(logs, "kubelet", "complaints", default=()) if one["id"] == "name-changed"
    )
    return next((node.name for node in nodes if node.down and re.search(rf'[":]{re.escape(node.name)}"', said)), None)


def _node_name(file: Captured[Text], own_name: str, index: NodeIndex, nodes: Mapping[str, Node]) -> str:
    if given := [name for name in (file.node, own_name) if name]:
        return next(filter(None, map(index.match, given)), given[0].lower())
    *folders, base = file.path.split("/")
    stems = [base[: end.start()] for end in re.finditer(r"[._-]", base)]
    by_path = next(
        filter(None, map(index.match, [*reversed(stems), *(ARCHIVE.sub("", folder) for folder in folders)])), None
    )
    return by_path or (min(nodes) if len(nodes) == 1 else "unnamed-node")
