"""The work of node_cordon."""

from __future__ import annotations

from ...._domain.cordons.cordon import lift_cordon, may_lift, set_cordon, vet_cordon
from ...._domain.cordons.record import MAINTENANCE
from ...._domain.leases.admission import in_batches
from ...._kube.lookup import named_nodes
from ...._kube.nodes import Node
from ...._kube.run import ClusterRun


def cordon_nodes(run: ClusterRun) -> None:
    nodes = named_nodes(run.client, run.params["name"])
    owner = run.params["owner"]
    # Every node is vetted first, so that a refusal leaves them all as they were.
    if run.params["state"] == "uncordoned":
        lifted = [node for node in nodes if may_lift(run, node, owner)]
        for node in lifted:
            lift_cordon(run, node, owner)
        run.result["left_cordoned"] = [node.name for node in nodes if node.cordoned and node not in lifted]
        return
    for node in nodes:
        vet_cordon(run, node)

    def cordon(batch: list[Node]) -> None:
        for node in batch:
            set_cordon(run, node, owner or MAINTENANCE, run.params["reason"])

    in_batches(run, nodes, cordon, needs_lease=lambda node: not node.cordoned)
