"""Fits a finding's advice to the distribution of its node."""

from __future__ import annotations

from dataclasses import replace

from .._domain.distributions import distributions_of
from .._domain.observation import Cluster
from .._kube.nodes import Node
from .._model.findings import Finding


def with_local_advice(finding: Finding, cluster: Cluster) -> Finding:
    cause = finding.cause
    # A check that had more to go by has given advice of its own.
    if cause is None or not cause.local or cause.advice not in finding.remedy.summary or not cluster.nodes:
        return finding
    node = _node_of(finding, cluster)
    example = node or cluster.nodes[0]
    by_distribution = {one.distribution: one for one in cause.local}
    for distribution in distributions_of(example, cluster.facts.get(example.name)):
        if local := by_distribution.get(distribution):
            name, subject = node.name if node else "NODE", finding.subject
            pod = (subject.name, subject.namespace) if subject.kind == "Pod" else ()
            advice = finding.remedy.summary.replace(cause.advice, (local.advice or cause.advice).replace("NODE", name))
            command = finding.remedy.command
            if local.confirm is not None:
                command = replace(cause, confirm=local.confirm).command(name, *pod)
            return replace(finding, remedy=replace(finding.remedy, summary=advice, command=command))
    return finding


def _node_of(finding: Finding, cluster: Cluster) -> Node | None:
    names = [subject.name for subject in (finding.subject, *finding.links.also_about) if subject.kind == "Node"]
    return next((node for name in names[:1] for node in cluster.nodes if node.name == name), None)
