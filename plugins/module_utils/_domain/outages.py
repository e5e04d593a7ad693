"""Whether a node is out on purpose, and how long it may be down before that is a fault."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from .._kube.nodes import Node
from .._kube.objects import condition
from .ages import MINUTE, Moment, changed, created, latest
from .causes.catalogue import CAUSES
from .cordons.foreign import has_taint, is_being_removed, who_cordoned
from .cordons.record import MAINTENANCE, cordon_record
from .pools.phase import is_degraded, phase_of

UNPLANNED_GRACE = 5 * MINUTE  # After this, its pods are evicted.
SETTLING = 10 * MINUTE  # For a node that has just joined or booted to get its network and its DaemonSets' pods.
_REGISTERING_SECONDS = 5
_MAINTENANCE_GRACE = 24 * 60 * MINUTE
_REBOOT_GRACE = 30 * MINUTE  # Bare metal with much memory needs most of it.


@dataclass(frozen=True)
class Excuse:
    why: str  # A clause.
    grace: float


def excuse_for(node: Node, moment: Moment, leaving: Collection[str]) -> Excuse | None:
    """`leaving` has the nodes whose Machines are being deleted."""
    record = cordon_record(node)
    # A node that was down before its cordon is not down because of the work.
    explains = not (record and node.down and (changed(node.raw, "Ready") or moment.now) < record.time)
    if explains and ((record and record.owner == MAINTENANCE) or has_taint(node, "medik8s.io/drain")):
        return Excuse(f"it is under maintenance, cordoned by {who_cordoned(node)}", _MAINTENANCE_GRACE)
    # A kubelet that reports is past the slow part of a reboot.
    grace = _REBOOT_GRACE if node.silent or node.ready else _REBOOT_GRACE / 2
    if phase_of(node).updating and not is_degraded(node):
        return Excuse("the Machine Config Operator is updating it", grace)
    if node.name in leaving or is_being_removed(node):
        return Excuse("it is being removed", _REBOOT_GRACE)
    if node.cordoned and explains:
        return Excuse(f"it was cordoned by {who_cordoned(node)}", grace)
    if CAUSES["shutting-down"].regex.search(str(condition(node.raw, "Ready").get("message"))):
        return Excuse("it is shutting down gracefully", _REBOOT_GRACE / 2)
    return Excuse("it has only just joined", SETTLING) if _is_joining(node, moment) else None


def _is_joining(node: Node, moment: Moment) -> bool:
    """A new Node starts out not Ready. If that condition has changed since, the node was past its start."""
    born = created(node.raw) or 0
    return moment.age(born) < SETTLING and (changed(node.raw, "Ready") or 0) - born < _REGISTERING_SECONDS


def up_since(node: Node) -> float | None:
    return latest(changed(node.raw, "Ready"), created(node.raw))


def has_settled(node: Node, moment: Moment) -> bool:
    return not node.down and moment.age(up_since(node)) >= SETTLING
