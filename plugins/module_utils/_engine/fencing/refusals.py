"""When a node must not be powered off and declared out of service."""

from __future__ import annotations

from collections.abc import Sequence

from ..._domain.ages import changed
from ..._domain.cordons.fence import SILENT_TOGETHER_SECONDS
from ..._domain.leases.lease import Leases
from ..._domain.pools.phase import phase_of
from ..._kube.kinds import LEASE
from ..._kube.nodes import Node
from ..._kube.objects import parse_time
from ..._kube.run import ClusterRun
from ..._model.data import dig
from ..._model.text import listed

_LEASE_SECONDS = 40  # The kubelet's default.


def vet_fence(run: ClusterRun, node: Node, everyone: Sequence[Node], named: Sequence[str]) -> None:
    vet_silence(run, node, "Run diagnose for it, or empty it with drain_nodes.")
    members = [one for one in everyone if one.is_control_plane]
    left = [one for one in members if one.ready and one.name not in named]
    if node.is_control_plane and 2 * len(left) <= len(members):
        run.refuse(
            "quorum-at-stake",
            f"Without {node.name}, only {len(left)} of the {len(members)} control-plane nodes would be Ready. Its etcd "
            "member may still vote, so powering it off could stop the cluster. Bring another one back first.",
        )
    if others := [one.name for one in everyone if one is not node and _went_silent_together(node, one)]:
        run.refuse(
            "silent-together",
            f"{node.name} went silent together with {listed(others)}, which points to their network, and not to dead "
            "machines. Check what they share.",
        )
    if holder := Leases(run.client, "").holders().get(node.name):
        run.refuse(
            "node-at-work", f"The run {holder} is working on {node.name}, and may be rebooting it. Stop it first."
        )
    if (phase := phase_of(node)).updating:
        run.refuse("mco-updating", f"{node.name} is {phase.value}, and may only be rebooting. Check its console.")


def vet_silence(run: ClusterRun, node: Node, next_step: str) -> None:
    """The Lease shows a kubelet that is back sooner than the Node does."""
    lease = run.client.get(LEASE, node.name, "kube-node-lease")
    renewed = parse_time(dig(lease, "spec", "renewTime")) or 0
    is_fresh = abs(run.client.now() - renewed) < dig(lease, "spec", "leaseDurationSeconds", default=_LEASE_SECONDS)
    if is_fresh or not node.silent:
        run.refuse("node-reports", f"The kubelet of {node.name} still reports, so its pods may be running. {next_step}")


def _went_silent_together(node: Node, other: Node) -> bool:
    apart = abs((changed(node.raw, "Ready") or 0) - (changed(other.raw, "Ready") or 0))
    return node.silent and other.silent and apart <= SILENT_TOGETHER_SECONDS
