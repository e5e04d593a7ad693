"""The node_cordon module."""

from __future__ import annotations

from collections.abc import Sequence

from ...._domain.campaigns.record import give_up_campaigns
from ...._domain.cordons.cordon import forget_lifted_cordon, lift_cordon, may_lift, set_cordon, vet_cordon
from ...._domain.cordons.protection import unprotect
from ...._domain.cordons.record import ANY_OWNER, MAINTENANCE
from ...._domain.disruption.surge import remove_replicas
from ...._domain.leases.admission import LIMIT_OPTIONS, admitted, claims_for
from ...._kube.lookup import named_nodes
from ...._kube.nodes import Node
from ...._kube.run import ClusterRun
from ...._model.data import Json

NODE_OPTIONS: Json = {"reason": {"type": "str"}, "timeout": {"type": "int", "default": 600}, **LIMIT_OPTIONS}


def cordon_nodes(run: ClusterRun) -> None:
    """Every node is checked first, so that a refusal leaves them all as they were."""
    nodes = named_nodes(run.client, run.params["name"])
    run.check_per_node(NODE_OPTIONS, [node.name for node in nodes])
    if run.params["state"] == "uncordoned":
        _uncordon(run, nodes)
        return
    for node in nodes:
        with run.for_node(node.name):
            vet_cordon(run, node)
    with admitted(run, claims_for(run, [node for node in nodes if not node.cordoned], stops_work=False)) as claimed:
        for node in {node.name: node for node in (*nodes, *claimed)}.values():
            with run.for_node(node.name):
                set_cordon(run, node, run.params["owner"] or MAINTENANCE, run.params["reason"])


def _uncordon(run: ClusterRun, nodes: Sequence[Node]) -> None:
    owner, ours = run.params["owner"], []
    for node in nodes:
        with run.for_node(node.name):
            ours += [node] if may_lift(run, node, owner) else []
    run.result.update(left_cordoned=[node.name for node in nodes if node.cordoned and node not in ours], uncordoned=[])
    run.result["not_ready"] = [node.name for node in nodes if node.down and (node in ours or not node.cordoned)]
    remove_replicas(run, [node.name for node in nodes if node in ours or not node.cordoned])
    for node in nodes:
        unprotect(run, node, owner)
        if owner in (None, ANY_OWNER):
            give_up_campaigns(run, node)
        if node in ours:
            with run.for_node(node.name):
                lift_cordon(run, node, owner)
            run.result["uncordoned"].append(node.name)
        else:
            forget_lifted_cordon(run, node, owner)
    for name in run.result["not_ready"]:
        run.warn(f"{name} is not Ready, so it takes no pods yet. Find out why: kubectl describe node {name}")
