"""Taints that outlast their purpose: those of a node's start, of its fencing, and of its removal."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from ...._domain.ages import HOUR, created, deleted, latest
from ...._domain.causes.catalogue import CAUSES
from ...._domain.cordons.fence import is_fenced_by_us
from ...._domain.cordons.foreign import AUTOSCALER_TAINT, OUT_OF_SERVICE_TAINT, REMOVAL_TAINTS, has_taint, removal_began
from ...._domain.events import quote_event
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.outages import SETTLING, has_settled
from ...._domain.scheduling.constraints import describe_taint
from ...._domain.troubles import MOMENT, NODE_EVENTS, node_events_of
from ...._kube.nodes import Node
from ...._kube.objects import parse_time
from ...._model.commands import playbook_command
from ...._model.data import dig
from ...._model.findings import Finding, Remedy
from ...._model.text import listed
from . import findings
from .common import being_down, links

_START_UP_TAINTS = (
    (r"node\.cloudprovider\.kubernetes\.io/uninitialized", "the cloud controller manager"),
    (r"node\.cluster\.x-k8s\.io/uninitialized", "Cluster API's machine controller"),
    (r"karpenter\.sh/unregistered", "Karpenter"),
    (r"node\.kubernetes\.io/(?:not-ready|unreachable)", "the controller manager"),
    (r".*/agent-not-ready", "the DaemonSet pod that it is named for"),
    (r"(?:startup|ignore)-taint\.cluster-autoscaler\.kubernetes\.io/.*|readiness\.k8s\.io/.*", "an agent on the node"),
)


@check(findings.TAINTED, needs=[MOMENT])
def lasting_taints(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    alike: dict[tuple[str, str], list[tuple[Node, float | None]]] = {}
    for node in cluster.nodes:
        if node.ready:
            for taint in node.taints:
                key, since = str(taint.get("key")), latest(parse_time(taint.get("timeAdded")), created(node.raw))
                remover = next((who for pattern, who in _START_UP_TAINTS if re.fullmatch(pattern, key)), "")
                if key == OUT_OF_SERVICE_TAINT or (
                    remover and has_settled(node, moment) and moment.age(since) >= SETTLING
                ):
                    alike.setdefault((key, remover), []).append((node, since))
    for (key, remover), members in alike.items():
        nodes = sorted((node for node, _since in members), key=lambda node: not cluster.in_scope(node.name))
        name = nodes[0].name
        if remover:
            remedy = Remedy(f"Find out why {remover} has not removed it.", command=CAUSES["not-ready"].command(name))
        elif is_fenced_by_us(nodes[0]):
            remedy = Remedy("The node is back, so release it.", command=playbook_command("release_nodes", nodes=name))
        else:
            untaint = shlex.join(["kubectl", "taint", "node", name, f"{key}-"])
            remedy = Remedy("The node is back, so remove it.", command=untaint)
        yield findings.TAINTED.about(
            nodes[0].subject,
            f"{listed((node.name for node in nodes), 4)} {'are' if len(nodes) > 1 else 'is'} Ready, but the taint "
            f"{key} has kept pods off{moment.lasting(members[0][1])}.",
            evidence=[f"The taints of {name} are {listed(map(describe_taint, nodes[0].taints))}."],
            remedy=remedy,
        ).linked(
            also_about=[node.subject for node in nodes[1:]],
            follows_from=links([findings.AGENT_FAILING], [nodes[0].subject]) if "agent" in key else (),
        )


@check(findings.NOT_REMOVED, needs=[MOMENT, NODE_EVENTS, PODS_BY_NODE])
def unfinished_removals(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for node in cluster.nodes:
        since = removal_began(node)
        if since is None or moment.age(since) < HOUR:
            continue
        if any((deleted(pod) or 0) > moment.now for pod in (cluster.optional(PODS_BY_NODE) or {}).get(node.name, ())):
            continue  # A pod is using its grace period.
        marks = [f"the taint {key}" for key in REMOVAL_TAINTS if has_taint(node, key)]
        marks += [f"the finalizer {name}" for name in dig(node.raw, "metadata", "finalizers", default=())]
        events = node_events_of(cluster)
        told = events.warnings(node.raw, since) or events.about(node.raw, "DisruptionBlocked", after=since)
        advice = "Read the log of the controller that removes it."
        if has_taint(node, AUTOSCALER_TAINT):
            advice = (
                "Read the autoscaler's log for why its scale-down failed. If the node is to stay, remove the taint."
            )
        yield findings.NOT_REMOVED.about(
            node.subject,
            f"{node.name} has been marked for removal{moment.lasting(since)}, and is still there.",
            evidence=[f"It has {listed(marks) or 'a deletionTimestamp'}.", *map(quote_event, told[:2])],
            remedy=Remedy(advice, command=CAUSES["not-ready"].command(node.name)),
        ).linked(follows_from=links(("drain-blocked", findings.MACHINE_DELETING), [node.subject]) + being_down([node]))
