"""Between batches: everything is as healthy as before, and has been so for a while."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..._domain.disruption.recovery import Recovery
from ..._domain.leases.lease import Leases
from ..._domain.pools.phase import phase_of
from ..._kube.kinds import DISRUPTION_BUDGET, NODE
from ..._kube.nodes import Node
from ..._kube.watch import Watches
from ..._model.errors import NodecareError
from ..._model.findings import Subject
from ..._model.text import duration, listed
from .context import Context
from .health import closed_guards, label, new_findings

_DIAGNOSE_EVERY_SECONDS = 10
_PROGRESS_EVERY_SECONDS = 30


def pass_gate(context: Context) -> None:
    """`passed` is what lets the next batch begin."""
    run, batch = context.run, context.batch
    records = {node: record for node in context.read(batch.nodes) if (record := context.record(node))}
    unfinished = [node for node, record in records.items() if not record.has_reached("returned")]
    waiting = [node for node, record in records.items() if record.step == "returned"]
    try:
        if waiting and not unfinished:
            with Watches(context.client) as watches:
                _Gate(context, watches, waiting).wait()
    except NodecareError:
        unfinished = waiting
        raise
    finally:
        for node in unfinished:
            context.write(node, lambda record: replace(record, failed=True))
    if unfinished or len(records) < len(batch.nodes):
        return
    for node in waiting:
        context.mark(node, "done")
    leases = Leases(context.client, run.params["holder"])
    for name in batch.nodes:
        leases.release(name)
    context.say(batch.nodes, "done")
    run.result["passed"] = batch.number


class _Gate:
    def __init__(self, context: Context, watches: Watches, nodes: Sequence[Node]) -> None:
        self._context, self._watches, self._names = context, watches, [node.name for node in nodes]
        self._unhealthy = set(json.loads(context.run.params["unhealthy"]))
        before: dict[Subject, int] = {}
        for record in filter(None, map(context.record, nodes)):
            for *workload, count in record.before.get("workloads", ()):
                before[Subject(*workload)] = max(count, before.get(Subject(*workload), 0))
        self._recovery = Recovery(context.client, watches, before)
        self._nodes, self._budgets = watches.add(NODE), watches.add(DISRUPTION_BUDGET)

    def wait(self) -> None:
        settings = self._context.settings
        deadline, reported = time.monotonic() + settings.gate_timeout, time.monotonic() - _PROGRESS_EVERY_SECONDS + 1
        while problems := list(self._problems()) or self._after_settling():
            now = time.monotonic()
            if now >= deadline:
                raise NodecareError(
                    f"{listed(self._names)} is back in service, but after {duration(settings.gate_timeout)} "
                    f"{listed(problems, 4)}. Fix that, or raise nodecare_gate_timeout."
                )
            if now - reported >= _PROGRESS_EVERY_SECONDS:
                reported = now
                self._context.say(self._names, f"waiting, as {listed(problems, 2)}")
            if any(self._problems()):
                self._watches.wait(min(deadline - now, 1))
            else:
                time.sleep(min(deadline - now, _DIAGNOSE_EVERY_SECONDS))

    def _after_settling(self) -> list[str]:
        """What has gone wrong by the end of nodecare_settle."""
        if settle := self._context.settings.settle:
            self._context.say(self._names, f"everything is healthy, and must stay so for {duration(settle)}")
            self._watches.until(lambda: any(self._problems()), settle)
        return list(self._problems()) or list(new_findings(self._context, self._unhealthy))

    def _problems(self) -> Iterator[str]:
        for node in map(Node, self._nodes.values()):
            # A node that is cordoned or updating is someone else's work, and one that never was Ready is just joining.
            is_excused = node.cordoned or phase_of(node).updating or label(node.subject) in self._unhealthy
            if node.down and (node.name in self._names or (node.silent and not is_excused)):
                yield f"{node.name} is not Ready"
        yield from self._recovery.shortfalls()
        yield from (why for name, why in closed_guards(self._budgets.values()).items() if name not in self._unhealthy)
