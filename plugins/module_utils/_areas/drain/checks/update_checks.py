"""Checks of nodes whose update cannot end by itself, for another reason than their drain."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._domain.pools.ages import step_age, written_at
from ...._domain.pools.phase import Phase, annotation, is_degraded, phase_of
from ...._domain.pools.pools import POOLS, Pool
from ...._domain.pools.stranded import would_bypass_pause
from ...._kube.nodes import Node
from ...._model.findings import Finding, Remedy
from ...._model.text import duration
from ..actions import Retarget
from .findings import NODE_STRANDED, NODE_STUCK

_OC = ["oc", "-n", "openshift-machine-config-operator"]
CONTROLLER_LOGS = shlex.join([*_OC, "logs", "deployment/machine-config-controller", "-c", "machine-config-controller"])
_ANSWER_SECONDS = 900  # For a step that is only an answer to an annotation, and takes seconds.
_WORK_SECONDS = 3600  # For one that pulls an image or reboots.


@check(NODE_STRANDED, needs=[POOLS])
def stranded_nodes(cluster: Cluster) -> Iterator[Finding]:
    for pool in cluster[POOLS].values():
        for node in pool.stranded:
            failed = annotation(node, "desiredConfig")
            yield NODE_STRANDED.about(
                node.subject,
                f"{node.name} is stranded on the failed config {failed}, which pool {pool.name} has left.",
                evidence=[
                    f"Its desiredConfig is {failed}, and the pool's config is {pool.target}.",
                    f"The Node's reason annotation says: {' '.join(annotation(node, 'reason').split())}",
                    "It is drained and cordoned, and the operator never picks a cordoned node.",
                ],
                remedy=_recovery(pool, node),
            )


def _recovery(pool: Pool, node: Node) -> Remedy:
    if node.down:
        return Remedy("Bring the node back first: its daemon must run before it can take another config.")
    if would_bypass_pause(pool, node):
        return Remedy(f"Unpause pool {pool.name}, and run fix_drains: the node would get what the pause holds back.")
    return Remedy(
        "Point it at the pool's config. Its daemon applies that, may reboot it, and has it uncordoned.",
        (Retarget(pool.name, node.name).change(node.name),),
    )


@check(NODE_STUCK, needs=[POOLS])
def stuck_nodes(cluster: Cluster) -> Iterator[Finding]:
    for pool in cluster[POOLS].values():
        for node in (node for node in pool.nodes if is_stuck(node, pool, cluster.now)):
            phase, age = phase_of(node), duration(step_age(node, pool, cluster.now) or 0)
            pods = shlex.join([*_OC, "get", "pods", "--field-selector", f"spec.nodeName={node.name}"])
            cause, remedy = "", Remedy("See whether its machine-config-daemon runs, and read its log.", command=pods)
            if phase is Phase.RELEASING:
                remedy = Remedy("See why the machine-config-controller does not uncordon it.", command=CONTROLLER_LOGS)
            elif _is_unstarted(node):
                cause = ", and its daemon has not started on it"
            yield NODE_STUCK.about(
                node.subject,
                f"{node.name} has been {phase.value} for at least {age}{cause}.",
                evidence=[
                    f"Its currentConfig is {annotation(node, 'currentConfig')}, its desiredConfig "
                    f"{annotation(node, 'desiredConfig')} and its state {annotation(node, 'state') or 'unset'}.",
                    f"It counts against the maxUnavailable of pool {pool.name}, which is {pool.max_unavailable}.",
                ],
                remedy=remedy,
                confidence="confirmed" if written_at(node, "desiredConfig") else "likely",
            )


def is_stuck(node: Node, pool: Pool, now: float) -> bool:
    """A drain, a degraded node and one that is not Ready are judged elsewhere."""
    phase = phase_of(node)
    if not phase.updating or phase is Phase.DRAINING or is_degraded(node) or node.down:
        return False
    limit = _ANSWER_SECONDS if phase is Phase.RELEASING or _is_unstarted(node) else _WORK_SECONDS
    return (step_age(node, pool, now) or 0) > limit


def _is_unstarted(node: Node) -> bool:
    return phase_of(node) is Phase.PICKED and annotation(node, "state") == "Done"
