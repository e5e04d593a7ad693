"""Putting back the cordons that the Machine Config Operator needs."""

from __future__ import annotations

import math
import time

from ...._domain.cordons.cordon import set_cordon
from ...._domain.cordons.missing import CORDON_DUE_SECONDS, cordon_is_overdue
from ...._domain.cordons.record import OPERATOR
from ...._domain.pools.ages import request_age
from ...._domain.pools.phase import annotation, phase_of
from ...._kube.kinds import NODE
from ...._kube.nodes import Node, NodeIndex
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json, dig
from ...._model.errors import NodecareError

SUSPEND_ANNOTATION = "nodecare.core/suspend-guard"
_REASON = "Put back by cordon_guard: the Machine Config Operator is updating this node."


def lost_its_cordon(node: Node) -> bool:
    return not node.cordoned and phase_of(node).needs_cordon


def guard_is_suspended(node: Node) -> bool:
    return str(node.annotations.get(SUSPEND_ANNOTATION, "false")).lower() != "false"


def guard_cordons(run: ClusterRun) -> None:
    duration = run.params["duration"]
    if duration < -1:
        raise NodecareError(f"duration is {duration}. Give seconds, 0 for one pass, or -1 to watch until stopped.")
    deadline = time.monotonic() + (0 if run.check_mode else math.inf if duration == -1 else duration)
    run.result["recordoned"] = []
    with Watches(run.client) as watches:
        view = watches.add(NODE)
        index = NodeIndex(map(Node, view.values()))
        guarded = {index.require(name) for name in run.params["nodes"] or ()}
        judged: dict[str, Json] = {}
        grace, ending = _Grace(run), False
        while True:
            for name, raw in view.items():
                changed = judged.get(name) is not raw and (not guarded or name in guarded)
                # Past the deadline, only the nodes that were in their grace are followed to its end.
                if name in grace.ends or (changed and not ending):
                    judged[name] = raw
                    if not grace.covers(Node(raw)):
                        _guard(run, Node(raw))
            ending = time.monotonic() >= deadline
            grace.ends = {name: end for name, end in grace.ends.items() if name in view}
            if ending and not grace.ends:
                return
            wake = min([*grace.ends.values(), *([] if ending else [deadline])])
            watches.wait(min(wake - time.monotonic(), 60))
            judged = {name: raw for name, raw in judged.items() if name in view}


class _Grace:
    """The seconds after a drain request in which the operator has yet to set its own cordon."""

    def __init__(self, run: ClusterRun) -> None:
        self._run = run
        self._honoured: dict[str, str] = {}  # By node, the request under which it has been cordoned, or was due to be.
        self.ends: dict[str, float] = {}

    def covers(self, node: Node) -> bool:
        request, now = annotation(node, "desiredDrain"), self._run.client.now()
        fresh = self._honoured.get(node.name) != request and not cordon_is_overdue(node, now)
        if fresh and lost_its_cordon(node) and not guard_is_suspended(node):
            left = CORDON_DUE_SECONDS - (request_age(node, now) or 0)
            if time.monotonic() < self.ends.setdefault(node.name, time.monotonic() + left):
                return True
        self.ends.pop(node.name, None)
        self._honoured[node.name] = request
        return False


def _guard(run: ClusterRun, node: Node) -> None:
    if not lost_its_cordon(node) or dig(node.raw, "metadata", "deletionTimestamp"):
        return
    if guard_is_suspended(node):
        run.warn(f"{node.name} needs its cordon, but its annotation {SUSPEND_ANNOTATION} suspends the guard.")
        return
    try:
        restored = set_cordon(
            run, node, OPERATOR, _REASON, lambda now: lost_its_cordon(now) and not guard_is_suspended(now)
        )
    except NodecareError:
        if run.client.get(NODE, node.name) is not None:
            raise
        return
    if restored:
        run.progress(f"{'would cordon' if run.check_mode else 'cordoned'} {node.name}, which is {phase_of(node).value}")
        if node.name not in run.result["recordoned"]:
            run.result["recordoned"].append(node.name)
