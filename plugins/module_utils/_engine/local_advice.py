"""Fits a finding's advice and command to the distribution of its node."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from .._domain.distributions import distributions_of
from .._domain.observation import Cluster
from .._kube.nodes import Node
from .._model.findings import Finding, Remedy

_KUBELET_LOG = r"journalctl -u kubelet\b.*"
_RUNTIME_LOG = r"journalctl -u crio -u containerd\b.*"
_SSH = r"^ssh (\S+) (?:sudo )?"
# By distribution, patterns of a command with what replaces them. The first that matches counts.
_COMMANDS = {
    "k3s": (
        (_KUBELET_LOG, "journalctl -u k3s -u k3s-agent -n 100 --no-pager"),
        (_RUNTIME_LOG, "tail -n 100 /var/lib/rancher/k3s/agent/containerd/containerd.log"),
        (r"sudo crictl ", "sudo k3s crictl "),
    ),
    "rke2": (
        (_KUBELET_LOG, "tail -n 100 /var/lib/rancher/rke2/agent/logs/kubelet.log"),
        (_RUNTIME_LOG, "tail -n 100 /var/lib/rancher/rke2/agent/containerd/containerd.log"),
    ),
    "microshift": ((_KUBELET_LOG, "journalctl -u microshift -n 100 --no-pager"),),
    "talos": (
        (_SSH + _KUBELET_LOG, r"talosctl -n \1 logs kubelet --tail 100"),
        (_SSH + _RUNTIME_LOG, r"talosctl -n \1 logs cri --tail 100"),
        (_SSH + r"(?:journalctl -k|dmesg).*", r"talosctl -n \1 dmesg"),
        (_SSH + r"cat (/\S+)$", r"talosctl -n \1 read \2"),
        (_SSH + r"df .*", r"talosctl -n \1 mounts"),
        (_SSH + ".*", r"talosctl -n \1 services"),
    ),
    "gke": ((r"^ssh (\S+) ", r"gcloud compute ssh \1 -- "),),
}


def with_local_advice(finding: Finding, cluster: Cluster) -> Finding:
    cause, command = finding.cause, finding.remedy.command or ""
    if not cluster.nodes or not (command.startswith("ssh ") or (cause and cause.local)):
        return finding
    node = _node_of(finding, cluster)
    example = node or cluster.nodes[-1]
    distributions = distributions_of(example, cluster.facts.get(example.name))
    remedy = _from_the_entry(finding, distributions, node.name if node else "NODE")
    return replace(finding, remedy=replace(remedy, command=_local_command(remedy.command, distributions)))


def _from_the_entry(finding: Finding, distributions: Sequence[str], node_name: str) -> Remedy:
    cause, remedy, subject = finding.cause, finding.remedy, finding.subject
    # A check that had more to go by has given advice of its own.
    if cause is None or cause.advice not in remedy.summary:
        return remedy
    for local in (local for name in distributions for local in cause.local if local.distribution == name):
        advice = remedy.summary.replace(cause.advice, (local.advice or cause.advice).replace("NODE", node_name))
        pod = (subject.name, subject.namespace) if subject.kind == "Pod" else ()
        command = (
            remedy.command if local.confirm is None else replace(cause, confirm=local.confirm).command(node_name, *pod)
        )
        return replace(remedy, summary=advice, command=command)
    return remedy


def _local_command(command: str | None, distributions: Sequence[str]) -> str | None:
    for pattern, replacement in (pair for name in distributions for pair in _COMMANDS.get(name, ())):
        if command and re.search(pattern, command):
            return re.sub(pattern, replacement, command, count=1)
    return command


def _node_of(finding: Finding, cluster: Cluster) -> Node | None:
    names = [subject.name for subject in (finding.subject, *finding.links.also_about) if subject.kind == "Node"]
    return next((node for name in names[:1] for node in cluster.nodes if node.name == name), None)
