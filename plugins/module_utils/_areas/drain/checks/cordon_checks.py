"""Checks of cordons: those that are missing, and those that stand for no update."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.cordons.foreign import who_cordoned
from ...._domain.cordons.missing import cordon_is_overdue
from ...._domain.cordons.record import ANNOTATION, OPERATOR, cordon_record
from ...._domain.observation import Cluster, check
from ...._domain.pools.phase import Phase, annotation, is_degraded, phase_of
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._model.commands import playbook_command
from ...._model.findings import Finding, Remedy
from ...._model.text import duration
from ..actions import Recordon
from ..modules.cordon_guard import SUSPEND_ANNOTATION, guard_is_suspended
from .findings import FOREIGN_CORDON, MAINTENANCE_CORDON, OLD_CORDON, UNCORDONED
from .inputs import CLAIMED_NODES, UNCORDONED_NODES
from .pool_checks import stalling_nodes

_OLD_SECONDS = 24 * 3600
_REPAIR_OWNERS = "fix_"  # Each area reports the cordons of its own repairs.


def drain_request(node: Node) -> str:
    return (
        f"The Node's annotations have desiredDrain {annotation(node, 'desiredDrain')} and lastAppliedDrain "
        f"{annotation(node, 'lastAppliedDrain') or 'unset'}, in the state {annotation(node, 'state') or 'unset'}."
    )


@check(UNCORDONED, needs=[UNCORDONED_NODES])
def uncordoned_during_drain(cluster: Cluster) -> Iterator[Finding]:
    for node in cluster[UNCORDONED_NODES]:
        drained = phase_of(node) is Phase.DRAINED
        evidence = [drain_request(node), "The Node's spec.unschedulable is not set."]
        if drained:
            evidence.append("The operator does not look again after a drain, so the node may reboot with pods on it.")
        if is_degraded(node) and annotation(node, "reason"):
            evidence.append(f"The Node's reason annotation says: {annotation(node, 'reason')}")
        certain = cluster.live or cordon_is_overdue(node, cluster.now)
        if not certain:
            evidence.append("The dump may have been taken in the few seconds before the operator cordons.")
        yield UNCORDONED.about(
            node.subject,
            f"The Machine Config Operator {'has drained' if drained else 'is draining'} {node.name}, "
            "but the node is not cordoned.",
            evidence=evidence,
            remedy=_recordon(node),
            confidence="confirmed" if certain else "likely",
        )


def _recordon(node: Node) -> Remedy:
    if guard_is_suspended(node):
        return Remedy(
            f"The annotation {SUSPEND_ANNOTATION} keeps nodecare from cordoning it. Remove that, and run fix_drains.",
            command=shlex.join(["kubectl", "annotate", "node", node.name, f"{SUSPEND_ANNOTATION}-"]),
        )
    return Remedy(
        "Cordon it again. The operator uncordons it when the update is done.",
        (Recordon(node.name).change(node.name),),
    )


@check(FOREIGN_CORDON, OLD_CORDON, MAINTENANCE_CORDON, needs=[POOLS, CLAIMED_NODES])
def standing_cordons(cluster: Cluster) -> Iterator[Finding]:
    stalling = {
        node.name for pool in (cluster.optional(POOLS) or {}).values() for node in stalling_nodes(pool, cluster)
    }
    for node in cluster.nodes:
        if not node.cordoned or phase_of(node) not in (Phase.IDLE, Phase.UNMANAGED) or node.name in stalling:
            continue
        record = cordon_record(node)
        if record is None:
            yield FOREIGN_CORDON.about(
                node.subject,
                f"{node.name} is cordoned, and not by the Machine Config Operator."
                if phase_of(node) is Phase.IDLE
                else f"{node.name} is cordoned, by {who_cordoned(node)}.",
                evidence=[f"The Node's spec.unschedulable was set by {who_cordoned(node)}."],
                remedy=Remedy("If no upgrade or maintenance is under way, have its owner lift the cordon."),
            )
        elif record.owner == OPERATOR or cluster.now - record.time > _OLD_SECONDS:
            over = ", and the update that needed it is over" if record.owner == OPERATOR else ""
            yield OLD_CORDON.about(
                node.subject,
                f"nodecare cordoned {node.name} {duration(max(0, cluster.now - record.time))} ago{over}.",
                evidence=[f"The Node's annotation {ANNOTATION} says that this was {record.describe()}."],
                remedy=_release(node, "If the work is done, release the node."),
            )
        elif not record.owner.startswith(_REPAIR_OWNERS):
            yield MAINTENANCE_CORDON.about(
                node.subject,
                f"{node.name} is cordoned for {record.owner}, since {duration(max(0, cluster.now - record.time))} ago.",
                evidence=[f"The Node's annotation {ANNOTATION} says that this was {record.describe()}."],
                remedy=_release(
                    node, "If that run failed or was interrupted, run it again. If not needed, release it."
                ),
            )


def _release(node: Node, advice: str) -> Remedy:
    return Remedy(advice, command=playbook_command("release_nodes", nodes=node.name))
