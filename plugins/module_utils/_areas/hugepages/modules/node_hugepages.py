"""The node_hugepages module: allocating pages on a running node, all or nothing."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Mapping
from typing import Any

from ...._domain.kubelet_config.memory_manager import STATIC, STATIC_ADVICE, MemoryManager
from ...._host.files import RootFiles
from ...._kube.quantities import parse_quantity
from ...._model.data import Json
from ...._model.errors import NodecareError, Unavailable
from ...._model.run import Run
from ...._model.text import listed
from ..model.command_line import split
from ..model.facts import NODES, pool_folder, read_hugepages, read_numa_nodes, read_sizes
from ..model.kernels import kernel_of
from ..model.layout import layout_of
from ..model.memory import TOO_LITTLE_MEMORY, room_per_node, shortage, spread
from ..model.sizes import memory_text, require_count, require_size, size_text

_ATTEMPTS = 4
_SECONDS_BETWEEN_ATTEMPTS = 0.5

Counts = dict[int, int]  # By NUMA node.


class PagePool:
    """The kernel's counters for one size."""

    def __init__(self, files: RootFiles, size_kb: int) -> None:
        self.files, self.size_kb = files, size_kb
        self._has_numa = bool(self.state()["per_node"])

    def state(self) -> Json:
        return next(size for size in read_sizes(self.files) if size["size_kb"] == self.size_kb)

    def counts(self) -> Counts:
        """Surplus pages are left out: they go as soon as they are free."""
        return {entry["node"]: entry["total"] - entry["surplus"] for entry in self._entries()}

    def in_use(self) -> Counts:
        return {entry["node"]: entry["total"] - max(entry["free"], entry["surplus"]) for entry in self._entries()}

    def ask_for(self, node: int, count: int) -> None:
        """The kernel reports success whatever it managed."""
        self._write(f"{pool_folder(self.size_kb, node if self._has_numa else None)}/nr_hugepages", count)

    def compact(self, node: int) -> None:
        with contextlib.suppress(NodecareError):
            self._write(f"{NODES}/node{node}/compact" if self._has_numa else "proc/sys/vm/compact_memory", 1)

    def _entries(self) -> list[Json]:
        state = self.state()
        return list(state["per_node"]) or [{**state, "node": 0}]

    def _write(self, path: str, number: int) -> None:
        try:
            with open(os.open(self.files.locate(path), os.O_WRONLY | os.O_TRUNC), "wb") as counter:
                counter.write(b"%d\n" % number)
        except OSError as error:
            raise NodecareError(
                f"Cannot write /{path}: {error.strerror}. Run as root (become: true), with /sys writable."
            ) from None


def set_node_hugepages(run: Run) -> None:
    if run.params["count"] is None and run.params["per_node"] is None:
        raise NodecareError("Give count, or per_node for a count on each NUMA node.")
    files = RootFiles(run.params["root"])
    facts = read_hugepages(files)
    if not facts["complete"]:
        raise NodecareError("This node has no hugepages in its /sys. Check root, and that its kernel supports them.")
    size = require_size("size", run.params["size"], [entry["size_kb"] for entry in facts["sizes"]], " on this node")
    pool = PagePool(files, size)
    before = pool.counts()
    wanted = _wanted(run, pool, facts)
    run.result.update(size_kb=size, **_described(before))
    if wanted != before:
        if facts["memory_manager_policy"] == STATIC and not MemoryManager(files).expects(size, wanted):
            run.refuse(
                "static-memory-manager",
                "The kubelet's memory manager has the Static policy, so it would not start again with other pages. "
                f"{STATIC_ADVICE}",
            )
        _refuse_shrinking_below_use(run, pool, before, wanted)
        _refuse_starving(run, facts, size, sum(wanted.values()) - sum(before.values()))
        if facts["memory_manager_policy"] is None:
            run.refuse(
                "memory-policy-unknown",
                "The policy of the kubelet's memory manager could not be read. If it is Static, the kubelet would not "
                "start again with other pages. Run as root (become: true), or set the pages at boot.",
            )
        if not run.check_mode:
            _apply(run, pool, before, wanted)
        _record(run, size, before, wanted)
    at_boot = layout_of(split(facts["cmdline"] or ""), kernel_of(facts["kernel"])).pages.get(size, 0)
    run.result["persistent"] = at_boot == sum(wanted.values())
    if run.changed and not run.result["persistent"]:
        run.warn(
            f"This change will not survive a reboot: the command line that the node booted with gives {at_boot} "
            f"pages of {size_text(size)}."
        )


def _wanted(run: Run, pool: PagePool, facts: Json) -> Counts:
    present = pool.counts()
    room: dict[int, int | None] = dict.fromkeys(present)
    with contextlib.suppress(Unavailable):
        with_memory = room_per_node(read_numa_nodes(pool.files), facts["sizes"], pool.size_kb)
        room = {node: fits for node, fits in with_memory.items() if node in present} or room
    if run.params["per_node"] is None:
        return {**present, **spread(require_count("count", run.params["count"]), room, pool.in_use(), present)}
    given = _per_node(run.params["per_node"])
    for node, count in given.items():
        if node not in room and (count or node not in present):
            fault = "has no memory" if node in present else "does not exist"
            raise NodecareError(f"NUMA node {node} {fault}. The choices are {listed(map(str, room), 16)}.")
    return {**present, **given}


def _per_node(given: Any) -> Counts:
    if isinstance(given, str):
        given = [dict(zip(("node", "count"), pair.split(":", 1))) for pair in given.split(",")]
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, list):
        pairs = [
            (entry.get("node"), entry.get("count")) if isinstance(entry, Mapping) else (index, entry)
            for index, entry in enumerate(given)
        ]
    else:
        pairs = []
    nodes = [str(node).strip().removeprefix("node") for node, _count in pairs]
    if not pairs or len(set(nodes)) < len(nodes) or not all(node.isdecimal() and len(node) < 5 for node in nodes):
        raise NodecareError("per_node must give each NUMA node's number once, with its count, like {0: 10, 1: 10}.")
    return {int(node): require_count(f"The count for NUMA node {node}", pair[1]) for node, pair in zip(nodes, pairs)}


def _refuse_shrinking_below_use(run: Run, pool: PagePool, before: Counts, wanted: Counts) -> None:
    in_use = pool.in_use()
    promised = sum(in_use.values()) + pool.state()["reserved"]
    short = [f"{in_use[node]} on NUMA node {node}" for node in wanted if wanted[node] < in_use[node]]
    if sum(wanted.values()) < min(promised, sum(before.values())):
        short = [f"{promised} in all"]
    if short:
        run.refuse(
            "pages-in-use",
            f"More {size_text(pool.size_kb)} pages are in use or reserved than would be left: {listed(short)}. "
            "Stop what uses them first.",
        )


def _refuse_starving(run: Run, facts: Json, size: int, more: int) -> None:
    keep = parse_quantity(run.params["keep_memory"])
    if keep is None or keep < 0:
        raise NodecareError(f"keep_memory is {run.params['keep_memory']!r}. Give a quantity such as 64Gi.")
    if more <= 0 or not facts["memory_kb"]:
        return
    after = sum(entry["size_kb"] * entry["total"] for entry in facts["sizes"]) + more * size
    fault = shortage(facts["memory_kb"], after, int(keep) // 1024)
    if not fault and facts["available_kb"] is not None and more * size > facts["available_kb"]:
        fault = f"{memory_text(more * size)} more is asked for, and {memory_text(facts['available_kb'])} is available"
    if fault:
        run.refuse(TOO_LITTLE_MEMORY, f"The node has too little memory: {fault}. Ask for fewer pages, or drain it.")


def _apply(run: Run, pool: PagePool, before: Counts, wanted: Counts) -> None:
    """Grows first: pages that were given back may be impossible to get again."""
    changing = sorted((node for node in wanted if wanted[node] != before[node]), key=lambda n: before[n] > wanted[n])
    try:
        for node in changing:
            if (got := _reach(pool, node, wanted[node])) != wanted[node]:
                raise NodecareError(
                    f"NUMA node {node} has {got} pages of {size_text(pool.size_kb)} instead of {wanted[node]}, even "
                    "after compaction. Its memory is in use or fragmented: ask for fewer, or allocate them at boot."
                )
    except NodecareError as error:
        for node, count in pool.counts().items():
            if count != before[node]:
                with contextlib.suppress(NodecareError):
                    _reach(pool, node, before[node])
        if (left := pool.counts()) == before:
            raise NodecareError(f"{error} The allocation was rolled back.") from None
        _record(run, pool.size_kb, before, left)
        raise NodecareError(f"{error} Rolling back failed too: by NUMA node, {left} is left of {before}.") from None


def _reach(pool: PagePool, node: int, count: int) -> int:
    for attempt in range(_ATTEMPTS):
        if attempt:
            pool.compact(node)
            time.sleep(_SECONDS_BETWEEN_ATTEMPTS * (attempt - 1))
        pool.ask_for(node, count)
        if pool.counts()[node] == count:
            break
    return pool.counts()[node]


def _record(run: Run, size: int, before: Counts, after: Counts) -> None:
    run.record(f"{size_text(size)} hugepages", _described(before), _described(after))
    run.result.update(_described(after))


def _described(counts: Counts) -> Json:
    return {"total": sum(counts.values()), "per_node": [{"node": node, "total": counts[node]} for node in counts]}
