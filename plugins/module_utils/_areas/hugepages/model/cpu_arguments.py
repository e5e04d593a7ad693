"""Checking the CPU lists in kernel arguments."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from ...._domain.kubelet_config.cpu_lists import MOST_CPUS, cpus_text
from ...._model.errors import Objection
from .command_line import Word

_ISOLATING = ("isolcpus", "nohz_full", "rcu_nocbs")
_HOUSEKEEPING = ("irqaffinity", "systemd.cpu_affinity", "kthread_cpus", "workqueue.unbound_cpus")
_FLAGS = re.compile(r"^(?:(?:nohz|domain|managed_irq|io_queue),)*")
_RANGE = re.compile(r"(\d{1,9}|N)(?:-(\d{1,9}|N)(?::(\d{1,9})/([1-9]\d{0,8}))?)?", re.ASCII)


def unusable_cpu_lists(words: Sequence[Word], present: Collection[int], node: str) -> Iterator[Objection]:
    """The kernel discards the whole of a list that it cannot use."""
    if present:
        for word in _with_cpu_lists(words):
            cpus = _cpus_of(word, max(present))
            if cpus is None:
                yield Objection("cpu-list", f"{word.text} is not a list of CPUs. Write it like 2-15,18.")
            elif not cpus.issubset(present):
                yield Objection(
                    "cpu-list",
                    f"{word.text} names the CPUs {cpus_text(cpus.difference(present))}, but {node} has only "
                    f"{cpus_text(present)}, so its kernel would ignore the argument. "
                    "Name only CPUs that every node has.",
                )
            elif word.key in ("isolcpus", "nohz_full") and cpus.issuperset(present):
                yield Objection(
                    "cpu-list",
                    f"{word.text} isolates every CPU of {node}. Leave at least one for the system's own work.",
                )


def profile_conflicts(
    words: Sequence[Word], profile: str, reserved: Collection[int], isolated: Collection[int]
) -> Iterator[Objection]:
    for word in _with_cpu_lists(words):
        cpus = _cpus_of(word, max([0, *reserved, *isolated])) or set()
        part, others = ("reserved", reserved) if word.key in _ISOLATING else ("isolated", isolated)
        # Callbacks may be moved off any CPU, also off a reserved one.
        if word.key != "rcu_nocbs" and (shared := cpus.intersection(others)):
            yield Objection(
                "cpu-conflict",
                f"{word.text} includes the CPUs {cpus_text(shared)}, which the PerformanceProfile {profile} has as "
                f"{part}. The profile sets this argument from spec.cpu, so change that instead.",
            )


def _with_cpu_lists(words: Sequence[Word]) -> Iterator[Word]:
    """Tuned fills in a ${variable} later."""
    return (
        word for word in words if word.key in (*_ISOLATING, *_HOUSEKEEPING) and word.value and "$" not in word.value
    )


def _cpus_of(word: Word, last: int) -> set[int] | None:
    """N is the last CPU, and 0-15:2/4 is the first two of every four."""
    cpus: set[int] = set()
    for part in re.split(r"[, ]+", _FLAGS.sub("", word.value or "").replace("all", "0-N").strip(",")):
        found = _RANGE.fullmatch(part)
        if not found:
            return None
        first, end = (last if text == "N" else int(text) for text in (found[1], found[2] or found[1]))
        if first > end:
            return None
        used, group = int(found[3] or 1), int(found[4] or 1)
        cpus.update(cpu for cpu in range(first, end + 1)[:MOST_CPUS] if (cpu - first) % group < used)
    return cpus
