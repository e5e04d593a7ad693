"""Checks of what a run of ours left behind: opt-outs, extra replicas and campaigns."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.campaigns.record import PREFIX, awaited_campaigns, campaigns_on, heartbeat_of, is_campaign_owner
from ...._domain.cordons.protection import PAUSED, RECORD, protection_of
from ...._domain.cordons.record import MAINTENANCE, written_record
from ...._domain.disruption.surge_record import MARK, surge_record
from ...._domain.observation import Cluster, check
from ...._kube.nodes import Node
from ...._kube.objects import format_time, full_name, name_of, namespace_of, subject_of
from ...._model.campaign import ACTIVITY
from ...._model.commands import playbook_command
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import counted, duration, listed
from .findings import CAMPAIGN, CORDON_LIFTED, OPT_OUT_LEFT, REPLICA_LEFT
from .inputs import CLAIMED_NODES, PAUSED_CHECKS, SURGED

_LIFTED_SECONDS = 24 * 3600
_SURGE_SECONDS = 1800  # For a drain that took no Lease, nothing else tells whether it still runs.


def _release(names: list[str], advice: str) -> Remedy:
    return Remedy(advice, command=playbook_command("release_nodes", nodes=",".join(names)))


@check(OPT_OUT_LEFT, CORDON_LIFTED)
def lifted_cordons(cluster: Cluster) -> Iterator[Finding]:
    for node in (node for node in cluster.nodes if not node.cordoned):
        record, protection = written_record(node), protection_of(node.raw)
        ours = record is not None and (record.owner == MAINTENANCE or is_campaign_owner(record.owner))
        said = [f"The Node still has the record of its cordon: {record.describe()}."] if record else []
        if protection:
            yield OPT_OUT_LEFT.about(
                node.subject,
                f"Someone has lifted nodecare's cordon of {node.name}, which is still kept from scale-down and repair.",
                evidence=[*said, f"Its annotation {RECORD} dates from {format_time(protection.time)}."],
                remedy=_release([node.name], "If the work is not done, drain it again. Otherwise release it."),
            )
        elif record and ours and cluster.now - record.time < _LIFTED_SECONDS:
            yield CORDON_LIFTED.about(
                node.subject,
                f"Someone has lifted the maintenance cordon of {node.name}, so it takes pods again.",
                evidence=said,
                remedy=_release([node.name], "If the work is not done, drain it again. Otherwise release it."),
            )


@check(OPT_OUT_LEFT, needs=[PAUSED_CHECKS])
def paused_health_checks(cluster: Cluster) -> Iterator[Finding]:
    # For a node that still has its own record, that node's finding says it.
    needing = {node.name for node in cluster.nodes if protection_of(node.raw)}
    for health_check in cluster[PAUSED_CHECKS]:
        if (record := protection_of(health_check)) and needing.isdisjoint(record.nodes):
            kind = f"machinehealthchecks.{health_check['apiVersion'].partition('/')[0]}"
            command = [
                "kubectl",
                "annotate",
                "-n",
                namespace_of(health_check),
                kind,
                name_of(health_check),
                f"{PAUSED}-",
                f"{RECORD}-",
            ]
            yield OPT_OUT_LEFT.about(
                subject_of(health_check),
                f"The MachineHealthCheck {full_name(health_check)} is still paused for {listed(record.nodes)}.",
                evidence=[f"nodecare paused it at {format_time(record.time)}. No such node is under maintenance now."],
                remedy=Remedy("Switch it on again.", command=shlex.join(command)),
            )


@check(REPLICA_LEFT, needs=[SURGED, CLAIMED_NODES])
def extra_replicas(cluster: Cluster) -> Iterator[Finding]:
    cordoned, claimed = {node.name for node in cluster.nodes if node.cordoned}, cluster.optional(CLAIMED_NODES) or {}
    for deployment in cluster[SURGED]:
        record = surge_record(deployment)
        if record is None or not claimed.keys().isdisjoint(record.nodes):
            continue
        if not record.still_holds(deployment):
            yield REPLICA_LEFT.about(
                subject_of(deployment),
                f"Deployment {full_name(deployment)} still has the record of an extra replica for the drain of "
                f"{listed(record.nodes)}, and someone has scaled it since.",
                evidence=[f"Its annotation {MARK} dates from {format_time(record.time)}."],
                remedy=_release(list(record.nodes), "Release the node. That removes the record, and leaves the count."),
            )
        else:
            age = max(0.0, cluster.now - record.time)
            may_be_in_use = age < _SURGE_SECONDS and not cordoned.isdisjoint(record.nodes)
            yield REPLICA_LEFT.about(
                subject_of(deployment),
                f"Deployment {full_name(deployment)} has had an extra replica for {duration(age)}, "
                f"for the drain of {listed(record.nodes)}.",
                evidence=[
                    f"Its annotation {MARK} says that it had {record.before} replicas, raised to {record.during}."
                ],
                remedy=_release(
                    list(record.nodes), "Run the drain again, or release the node. Both restore the count."
                ),
                severity="info" if may_be_in_use else None,
            )


@check(CAMPAIGN, needs=[CLAIMED_NODES])
def campaigns(cluster: Cluster) -> Iterator[Finding]:
    members: dict[str, list[Node]] = {}
    for node in cluster.nodes:
        # Each area reports its own repairs.
        recorded = (name for name, record in campaigns_on(node).items() if not record.is_repair)
        for name in {*recorded, *awaited_campaigns(node)}:
            members.setdefault(name, []).append(node)
    for name, nodes in members.items():
        records = {node.name: record for node in nodes if (record := campaigns_on(node).get(name))}
        begun = {node: record for node, record in records.items() if record.step != "done"}
        waiting = [node.name for node in nodes if node.name not in records]
        if not begun and not waiting:
            continue
        last = max((max(record.times.values()) for record in records.values()), default=cluster.now)
        running = not (cluster.optional(CLAIMED_NODES) or {}).keys().isdisjoint([*begun, heartbeat_of(name)])
        states = [
            f"{node} {'failed while' if one.failed else 'is'} {ACTIVITY[one.step]}" for node, one in begun.items()
        ]
        state = (
            "is under way" if running else f"has stopped, {duration(max(0, cluster.now - last))} after its last step"
        )
        yield CAMPAIGN.about(
            Subject("Campaign", name),
            f"The campaign {name} {state}: {listed([*states, counted(len(records) - len(begun), 'node') + ' done'])}.",
            evidence=[
                f"The Nodes' annotations and taints {PREFIX}{name} say so.",
                *([f"Still to do: {listed(waiting)}."] if waiting else []),
            ],
            remedy=Remedy(
                "To continue, run maintain again with this name. To give up, release the campaign.",
                command=playbook_command("release_nodes", campaign=name),
            ),
            severity="info" if running else None,
        ).linked(explains=[("drain-maintenance-cordon", Subject("Node", node)) for node in begun])
