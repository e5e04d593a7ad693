"""The controllers that add, remove, update and serve nodes."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence

from ...._domain.ages import MINUTE, changed, is_true, quote_condition
from ...._domain.causes.catalogue import recognise_in_a_pod
from ...._domain.causes.quoting import excerpt
from ...._domain.observation import Cluster, check
from ...._domain.pod_states import describe_state, failing_since, keeps_crashing, last_exit, manages_nodes
from ...._domain.pools.pools import POOLS
from ...._domain.troubles import EVENTS, MOMENT, TROUBLED, events_of
from ...._kube.objects import condition, full_name, name_of, namespace_of, subject_of
from ...._kube.pods import by_workload, node_name_of
from ...._model.findings import Finding, FindingType, Link, Remedy, Skipped
from . import findings
from .common import being_down, kubectl, links, named_in
from .inputs import CLUSTER_OPERATORS

_OPERATOR_GRACE = 30 * MINUTE  # An update makes them Degraded for a while, as it reboots the control plane.
_OF_MACHINES = (findings.MACHINE_FAILED, findings.MACHINE_WITHOUT_NODE, findings.CONTROLLER_FAILING)
_OF_POOLS = (
    *(
        f"drain-{name}"
        for name in ("pool-degraded", "pool-stalled", "node-degraded", "node-stranded", "blocked", "uncordoned")
    ),
    findings.CONFIG_REJECTED.id,
    findings.CONFIG_FAILING.id,
    findings.AGENT_FAILING.id,
)
# OpenShift's operators that act on nodes, each with the findings that say more.
_OPERATORS: dict[str, Sequence[FindingType | str]] = {
    "machine-config": _OF_POOLS,
    "machine-api": _OF_MACHINES,
    "machine-approver": [findings.REQUEST_PENDING],
    "control-plane-machine-set": _OF_MACHINES,
    "cluster-autoscaler": ["autoscaling-not-running"],
    "node-tuning": [findings.CONFIG_FAILING],
    "network": [findings.AGENT_FAILING],
}


@check(findings.CONTROLLER_FAILING, needs=[TROUBLED, MOMENT, EVENTS])
def crashing_controllers(cluster: Cluster) -> Iterator[Finding]:
    troubled, nodes = cluster[TROUBLED], {node.name: node for node in cluster.nodes}
    crashing = (pod for pod in (*troubled.unready, *troubled.pending) if manages_nodes(pod) and keeps_crashing(pod))
    for workload, (pod, *_others) in by_workload(crashing).items():
        name = workload.name
        known = recognise_in_a_pod(last_exit(pod))
        logs = ["kubectl", "-n", namespace_of(pod), "logs", name_of(pod), "--all-containers", "--previous"]
        yield findings.CONTROLLER_FAILING.about(
            subject_of(pod),
            f"The controller {name} has not been "
            f"Ready{cluster[MOMENT].lasting(failing_since(pod, events_of(cluster)))}: its pod is "
            f"{describe_state(pod)}{f', because {known.meaning}' if known else ''}.",
            evidence=[f"{full_name(pod)} is on {node_name_of(pod)}. {excerpt(last_exit(pod), known)}".strip()],
            remedy=Remedy(known.advice if known else findings.CONTROLLER_FAILING.advice, command=shlex.join(logs)),
            cause=known,
        ).linked(
            follows_from=links(
                ["autoscaling-not-running", "autoscaling-status-stale"] if "autoscaler" in name else [], [None]
            )
            + being_down(filter(None, [nodes.get(node_name_of(pod))]))
        )


@check(findings.CONTROLLER_FAILING, needs=[MOMENT, CLUSTER_OPERATORS, POOLS])
def degraded_operators(cluster: Cluster) -> Iterator[Finding | Skipped]:
    yield from cluster.unread(CLUSTER_OPERATORS)
    moment = cluster[MOMENT]
    for operator in cluster.optional(CLUSTER_OPERATORS) or ():
        name, degraded, since = name_of(operator), condition(operator, "Degraded"), changed(operator, "Degraded")
        if name in _OPERATORS and is_true(degraded) and moment.age(since) >= _OPERATOR_GRACE:
            known = recognise_in_a_pod(degraded.get("message"))
            yield findings.CONTROLLER_FAILING.about(
                subject_of(operator),
                f"The ClusterOperator {name} has been Degraded{moment.lasting(since)}: "
                f"{known.meaning if known else excerpt(degraded.get('message') or degraded.get('reason'))}.",
                evidence=[quote_condition(degraded, known)],
                remedy=Remedy(
                    known.advice
                    if known
                    else "Read the log of the operator's pod, and look at the objects that the message names.",
                    command=kubectl("describe", operator),
                ),
                cause=known,
            ).linked(follows_from=_deeper_causes(cluster, name, str(degraded.get("message"))))


def _deeper_causes(cluster: Cluster, operator: str, message: str) -> list[Link]:
    """Only what its message names, or a node that is down where it waits for a pod on every node."""
    found = links([*_OPERATORS[operator], *findings.NODE_DOWN], named_in(message, cluster))
    if operator in ("cluster-autoscaler", "node-tuning"):
        found += links(_OPERATORS[operator], [None])  # These report a count of what they run, and no names.
    return found + (links(findings.NODE_DOWN, [None]) if "daemonset" in message.lower() else [])
