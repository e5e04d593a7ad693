"""Checks of nodes in an update. Each gets one finding: the nearest to the cause that the evidence allows."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.causes.catalogue import recognise
from ...._domain.cordons.record import cordon_record
from ...._domain.disruption.holds import Hold
from ...._domain.observation import Cluster, check
from ...._domain.pools.ages import request_age
from ...._domain.pools.phase import Phase, annotation, is_degraded, phase_of
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._model.cause import Topic
from ...._model.errors import Unavailable
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import duration, listed
from ...._model.untrusted import shortened
from ..modules.cordon_guard import lost_its_cordon
from .cordon_checks import drain_request
from .drain_progress import SLOW_DRAIN_SECONDS, DrainProgress, describe_holds, quote_holds, remedy_for_holds
from .findings import BLOCKED, IN_PROGRESS, NODE_DEGRADED
from .inputs import (
    BUDGETS,
    HOLDS,
    OCCUPANTS,
    OPERATOR_ERRORS,
    draining_nodes,
    holds_on,
    may_pass,
)

_OPERATOR_NAMESPACE = "openshift-machine-config-operator"


@check(
    IN_PROGRESS,
    BLOCKED,
    needs=[BUDGETS, OCCUPANTS, HOLDS, OPERATOR_ERRORS, POOLS],
)
def blocked_drains(cluster: Cluster) -> Iterator[Finding | Skipped]:
    nodes = draining_nodes(cluster)
    if nodes and (gap := _what_is_unseen(cluster)):
        yield Skipped(f"What blocks the drain of {listed((node.name for node in nodes), 3)} may be unseen. {gap}")
    for node in nodes:
        if held := holds_on(node, cluster):
            yield _blocked(node, held, cluster)
        elif node.cordoned and (not is_degraded(node) or _awaits_next_attempt(node, cluster.now)):
            yield _overdue(node, cluster) or IN_PROGRESS.about(
                node.subject,
                f"The Machine Config Operator is draining {node.name}.",
                evidence=[drain_request(node), *_operator_error(node, cluster)],
                remedy=Remedy(
                    "Wait, for up to an hour from its start. The operator tries again at least every 5 minutes."
                ),
            )


@check(NODE_DEGRADED, needs=[POOLS, OCCUPANTS, BUDGETS, HOLDS, OPERATOR_ERRORS])
def degraded_nodes(cluster: Cluster) -> Iterator[Finding]:
    stranded = {node.name for pool in (cluster.optional(POOLS) or {}).values() for node in pool.stranded}
    for node in (node for node in cluster.nodes if is_degraded(node) and node.name not in stranded):
        draining = phase_of(node) is Phase.DRAINING and _failed_to_drain(node)
        if draining and (lost_its_cordon(node) or holds_on(node, cluster) or _awaits_next_attempt(node, cluster.now)):
            continue
        reason = " ".join(annotation(node, "reason").split()) or "it gives no reason"
        known = None if draining else recognise(reason, Topic.DAEMON)
        if draining:
            advice = "Find the pod that will not leave: the controller's log names it."
            command = ["logs", "deployment/machine-config-controller", "-c", "machine-config-controller"]
        else:
            advice = "The log of the node's machine-config-daemon has the step that fails. It tries again by itself."
            command = ["get", "pods", "--field-selector", f"spec.nodeName={node.name}"]
        yield NODE_DEGRADED.about(
            node.subject,
            f"{node.name} is {annotation(node, 'state')}{' while being drained' if draining else ''}: "
            f"{shortened(reason, 300)}",
            evidence=[
                f"The Node's reason annotation says: {reason}",
                drain_request(node),
                *_operator_error(node, cluster),
            ],
            remedy=Remedy(
                f"{known.meaning[0].upper()}{known.meaning[1:]}. {known.advice}", command=known.command(node.name)
            )
            if known
            else Remedy(advice, command=shlex.join(["oc", "-n", _OPERATOR_NAMESPACE, *command])),
            cause=known,
        )


def _blocked(node: Node, held: dict[Hold, list[str]], cluster: Cluster) -> Finding:
    slow = is_degraded(node) or (request_age(node, cluster.now) or 0) > SLOW_DRAIN_SECONDS
    passing = all(map(may_pass, held)) and not slow
    evidence = [*quote_holds(held), drain_request(node), *_operator_error(node, cluster)]
    if is_degraded(node):
        evidence.append(f"The Node's reason annotation says: {annotation(node, 'reason')}")
    return BLOCKED.about(
        node.subject,
        f"The drain of {node.name} {describe_holds(held, passing)}",
        evidence=evidence,
        remedy=remedy_for_holds(held),
        severity="info" if passing else None,
        confidence="likely" if passing else "confirmed",
    )


def _overdue(node: Node, cluster: Cluster) -> Finding | None:
    """A drain that no budget, VM or finalizer explains, and that should have ended."""
    progress = DrainProgress.of(node, cluster)
    if not progress.overdue:
        return None
    left = [f"No eviction of {listed(progress.unevicted, 20)} has been accepted."] if progress.unevicted else []
    rehearsal = ["--dry-run=server", "--ignore-daemonsets", "--delete-emptydir-data", "--force", "--timeout=30s"]
    return BLOCKED.about(
        node.subject,
        f"The drain of {node.name} is blocked: an admission policy or webhook denies an eviction."
        if progress.denied
        else f"The drain of {node.name} has not ended after {duration(progress.age)}.",
        evidence=[*left, drain_request(node), *_operator_error(node, cluster)],
        remedy=Remedy(
            "Rehearse the evictions to see which admission policy or webhook denies them, and exempt the operator "
            "from it. If none does, read the log of the machine-config-controller.",
            command=shlex.join(["oc", "adm", "drain", node.name, *rehearsal]),
        ),
        confidence="confirmed" if progress.denied else "likely",
    )


def _what_is_unseen(cluster: Cluster) -> str | None:
    try:
        cluster[BUDGETS]
    except Unavailable as reason:
        return str(reason)
    return None if cluster[OCCUPANTS].complete else "The dump holds only some namespaces."


def _failed_to_drain(node: Node) -> bool:
    reason = annotation(node, "reason").lower()
    return not reason or "drain" in reason


def _awaits_next_attempt(node: Node, now: float) -> bool:
    """Its cordon has only just been put back, so Degraded is about the time before."""
    record = cordon_record(node)
    return record is not None and _failed_to_drain(node) and now - record.time < SLOW_DRAIN_SECONDS


def _operator_error(node: Node, cluster: Cluster) -> list[str]:
    error = (cluster.optional(OPERATOR_ERRORS) or {}).get(node.name)
    return [error] if error else []
