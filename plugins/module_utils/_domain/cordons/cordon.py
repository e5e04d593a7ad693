"""Setting and lifting one node's cordon."""

from __future__ import annotations

from typing import Callable

from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._model.data import Json
from ..pools.phase import Phase, phase_of
from .foreign import AUTOSCALER_TAINT, has_taint, who_cordoned
from .record import ANNOTATION, ANY_OWNER, MAINTENANCE, OPERATOR, CordonRecord, cordon_record, written_record


def set_cordon(
    run: ClusterRun, node: Node, owner: str, reason: str | None, wanted: Callable[[Node], bool] = lambda node: True
) -> bool:
    """Cordons the node if, at the moment of the write, that is still `wanted`. True if it was schedulable."""
    was_schedulable = False

    def decide(raw: Json) -> Json | None:
        nonlocal was_schedulable
        current = Node(raw)
        # Once the operator has asked for the node back, a cordon would fight it.
        if not wanted(current) or phase_of(current) is Phase.RELEASING:
            return None
        record = _record_to_write(current, owner, reason, run.client.now())
        if record is None:
            return None
        was_schedulable = not current.cordoned
        return {"metadata": {"annotations": {ANNOTATION: record.to_annotation()}}, "spec": {"unschedulable": True}}

    changes = run.change_count
    run.update(NODE, node.name, decide, known=node.raw)
    return was_schedulable and run.change_count > changes


def _record_to_write(node: Node, owner: str, reason: str | None, now: float) -> CordonRecord | None:
    if not node.cordoned:
        return CordonRecord(OPERATOR if phase_of(node).needs_cordon else owner, reason or "", now)
    standing = cordon_record(node)
    if standing is None or standing.owner == OPERATOR:
        return None
    if standing.owner == owner:
        return CordonRecord(owner, reason, standing.time) if reason and reason != standing.reason else None
    # A repair lifts its own cordon by itself, which must not happen in the middle of someone's maintenance.
    return CordonRecord(owner, reason or "", now) if owner == MAINTENANCE else None


def vet_cordon(run: ClusterRun, node: Node, for_a_drain: bool = False, for_maintenance: bool = False) -> None:
    """A drain that is not for maintenance may help the operator's own along."""
    phase = phase_of(node)
    if phase is Phase.RELEASING:
        run.refuse(
            "mco-releasing",
            f"The Machine Config Operator is uncordoning {node.name} after an update. Run again in a minute.",
        )
    elif (phase is Phase.PICKED and for_a_drain) or (phase.updating and for_maintenance):
        run.refuse(
            "mco-updating",
            f"{node.name} is {phase.value}, so the Machine Config Operator will reboot it and lift any cordon. "
            "Wait until its update is done.",
        )
    elif phase.updating:
        run.warn(f"{node.name} is {phase.value}. When the update ends, the Machine Config Operator lifts any cordon.")


def may_lift(run: ClusterRun, node: Node, owner: str | None) -> bool:
    """With an owner, every other cordon is left alone. Without one, it is refused."""
    if not node.cordoned:
        return False
    record = cordon_record(node)
    phase = phase_of(node)
    ours = record is not None and not (record.owner == OPERATOR and phase.updating)
    if owner == ANY_OWNER and (ours or run.overrides("foreign-cordon")):
        owner = None
    if owner and (record is None or record.owner != owner):
        run.warn(f"{node.name} stays cordoned, as that was done by {who_cordoned(node)}.")
        return False
    if phase.needs_cordon or phase is Phase.BUSY:
        run.refuse(
            "mco-needs-cordon",
            f"{node.name} is {phase.value}, and the Machine Config Operator will uncordon it itself. Wait for that.",
        )
    elif has_taint(node, AUTOSCALER_TAINT):
        run.refuse("autoscaler-needs-cordon", f"The cluster autoscaler is removing {node.name}. Let it finish.")
    elif not ours:
        run.refuse("foreign-cordon", f"{node.name} was cordoned by {who_cordoned(node)}. Ask them to lift it.")
    return True


def lift_cordon(run: ClusterRun, node: Node, owner: str | None) -> None:
    def decide(raw: Json) -> Json | None:
        if not may_lift(run, Node(raw), owner):
            return None
        return {"metadata": {"annotations": {ANNOTATION: None}}, "spec": {"unschedulable": None}}

    run.update(NODE, node.name, decide, known=node.raw)


def forget_lifted_cordon(run: ClusterRun, node: Node, owner: str | None) -> None:
    """Whoever lifts a cordon of ours leaves its record behind."""

    def decide(raw: Json) -> Json | None:
        record = None if Node(raw).cordoned else written_record(Node(raw))
        return (
            {"metadata": {"annotations": {ANNOTATION: None}}}
            if record and owner in (None, ANY_OWNER, record.owner)
            else None
        )

    run.update(NODE, node.name, decide, known=node.raw)
