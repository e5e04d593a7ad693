"""The reasons not to begin a drain."""

from __future__ import annotations

import contextlib
import os
import socket
from collections.abc import Sequence

from ...._domain.disruption.guards import unready_members
from ...._domain.disruption.returning import POD_ON_A_NODE
from ...._domain.disruption.verdicts import REFUSALS
from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import why_unavailable
from ...._kube.kinds import NODE, POD
from ...._kube.lookup import may
from ...._kube.nodes import Node
from ...._kube.objects import name_of, namespace_of
from ...._kube.pods import node_name_of
from ...._kube.run import ClusterRun
from ...._model.data import Json
from ...._model.errors import Forbidden, Refusal
from ...._model.text import listed
from .departure import Departure


def vet_nodes(run: ClusterRun, nodes: Sequence[Node], pods: Sequence[Json]) -> None:
    # Two Nodes are enough to tell whether there is more than one.
    page = run.client.transport.request("GET", run.client.path(NODE), {"limit": 2}).json()
    sample = [Node(raw) for raw in page.get("items") or ()]
    for node in nodes:
        with run.for_node(node.name):
            _vet_node(run, node, pods, sample)


def _vet_node(run: ClusterRun, node: Node, pods: Sequence[Json], sample: Sequence[Node]) -> None:
    if len(sample) == 1 or (node.is_control_plane and annotation(node, "controlPlaneTopology") == "SingleReplica"):
        run.refuse(
            "single-node",
            f"{node.name} is a single-node cluster, so its pods have nowhere to go. Work on it without a drain.",
        )
    if _runs_this(run, node, pods, sample):
        run.refuse("own-node", f"This run is itself on {node.name}, and would be cut off. Start it elsewhere.")


def vet_control_plane(run: ClusterRun, nodes: Sequence[Node]) -> None:
    leaving = [node.name for node in nodes if node.is_control_plane]
    members = [node for node in map(Node, run.client.list(NODE)) if node.is_control_plane] if leaving else []
    faults = {node.name: _why_it_does_not_count(run, node) for node in members}
    for name in leaving:
        down = [
            fault or f"{other} is to be drained too"
            for other, fault in faults.items()
            if other != name and (fault or other in leaving)
        ]
        if down:
            with run.for_node(name):
                run.refuse(
                    "control-plane-down",
                    f"{name} is a control-plane node and {listed(down)}, so the cluster could lose its quorum. "
                    "Have only one of them out at a time.",
                )


def _why_it_does_not_count(run: ClusterRun, node: Node) -> str | None:
    if why := why_unavailable(node):
        return f"{node.name} is {why}"
    pods = run.client.list(POD_ON_A_NODE, fields=f"spec.nodeName={node.name}")
    return next((f"{name} is not Ready" for name in unready_members(node, pods)), None)


def vet_pods(run: ClusterRun, departures: Sequence[Departure]) -> None:
    for refusal, way_out in REFUSALS.items():
        if pods := [f"{one.name} ({one.verdict.reason})" for one in departures if one.verdict.refusal == refusal]:
            run.stop(Refusal(refusal, f"Cannot evict {listed(pods)}. {way_out}"))
    namespaces = sorted({namespace_of(one.pod) for one in departures if one.verdict.action == "evict"})
    if run.check_mode or not namespaces or may(run.client, "create", POD, "eviction"):
        return
    if denied := [namespace for namespace in namespaces if not may(run.client, "create", POD, "eviction", namespace)]:
        raise Forbidden(
            f"Not allowed to create pods/eviction in {listed(denied)}. "
            "Ask for that permission; examples/gitops/rbac has the roles."
        )


def _runs_this(run: ClusterRun, node: Node, pods: Sequence[Json], sample: Sequence[Node]) -> bool:
    controller = (run.params["holder"] or "").partition("/")[0]
    variables = ("HOSTNAME", "POD_NAME", "NODE_NAME")
    own_names = {socket.gethostname(), controller, *(os.environ.get(name) for name in variables)}
    if node.name in own_names:
        return True
    if any(name_of(pod) in own_names and node_name_of(pod) == node.name for pod in pods):
        return True
    # A container sees its host's boot id. Nodes that are themselves containers share one, which then says nothing.
    boot = node.info("bootID")
    shared = any(other.info("bootID") == boot and other.name != node.name for other in sample)
    with contextlib.suppress(OSError), open("/proc/sys/kernel/random/boot_id") as own_boot:
        return not shared and own_boot.read().strip() == boot
    return False
