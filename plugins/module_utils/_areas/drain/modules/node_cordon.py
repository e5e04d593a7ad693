"""The node_cordon module."""

from __future__ import annotations

from collections.abc import Sequence

from ...._domain.campaigns import absent
from ...._domain.campaigns.record import campaign_of, give_up_campaigns, unfinished_on, work_mark
from ...._domain.cordons.cordon import forget_lifted_cordon, lift_cordon, may_lift, set_cordon, vet_cordon
from ...._domain.cordons.fence import FENCE, is_fenced_by_us, lift_fence, vet_return
from ...._domain.cordons.foreign import OUT_OF_SERVICE_TAINT, has_taint
from ...._domain.cordons.protection import unprotect
from ...._domain.cordons.record import ANY_OWNER, MAINTENANCE
from ...._domain.disruption.awaited import stop_awaiting
from ...._domain.disruption.surge import remove_replicas
from ...._domain.leases.admission import LIMIT_OPTIONS, admitted, claims_for
from ...._domain.leases.lease import SECONDS, Leases
from ...._kube.lookup import named_nodes
from ...._kube.nodes import Node
from ...._kube.run import ClusterRun
from ...._model.data import Json

NODE_OPTIONS: Json = {"reason": {"type": "str"}, "timeout": {"type": "int", "default": 600}, **LIMIT_OPTIONS}


def cordon_nodes(run: ClusterRun) -> None:
    """Every node is checked first, so that a refusal leaves them all as they were."""
    campaign = campaign_of(run.params["owner"]) if run.params["state"] == "uncordoned" else None
    # All that is left of a campaign may be the record of a Node that its work has deleted.
    nodes = named_nodes(run.client, run.params["name"]) if run.params["name"] or not campaign else []
    run.check_per_node(NODE_OPTIONS, [node.name for node in nodes])
    if run.params["state"] == "uncordoned":
        _uncordon(run, nodes)
        for name in absent.kept_records(run, campaign) if campaign else ():
            absent.drop_record(run, str(campaign), name)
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
    fenced = [node for node in nodes if owner == ANY_OWNER and FENCE in node.annotations]
    for node in nodes:
        with run.for_node(node.name):
            _vet_release(run, node, owner)
            if node in fenced:
                vet_return(run, node)
            ours += [node] if may_lift(run, node, owner) else []
    run.result.update(left_cordoned=[node.name for node in nodes if node.cordoned and node not in ours], uncordoned=[])
    run.result["not_ready"] = [node.name for node in nodes if node.down and (node in ours or not node.cordoned)]
    still_tainted = (node for node in nodes if not (node in fenced and is_fenced_by_us(node)))
    run.result["out_of_service"] = [node.name for node in still_tainted if has_taint(node, OUT_OF_SERVICE_TAINT)]
    remove_replicas(run, [node.name for node in nodes if node in ours or not node.cordoned])
    for node in nodes:
        if node in fenced:
            lift_fence(run, node)
        unprotect(run, node, owner)
        give_up_campaigns(run, node, None if owner == ANY_OWNER else owner)
        if node in ours or not node.cordoned:
            stop_awaiting(run, node)
        if node in ours:
            with run.for_node(node.name):
                lift_cordon(run, node, owner)
            run.result["uncordoned"].append(node.name)
        else:
            forget_lifted_cordon(run, node, owner)
    for name in run.result["not_ready"]:
        run.warn(f"{name} is not Ready, so it takes no pods yet. Find out why: kubectl describe node {name}")
    for name in run.result["out_of_service"]:
        run.warn(f"{name} takes no pods while it has the taint {OUT_OF_SERVICE_TAINT}. Remove that once it is clean.")


def _vet_release(run: ClusterRun, node: Node, owner: str | None) -> None:
    """Pods must not come back to a node that a run is working on."""
    unfinished = unfinished_on(node, None if owner == ANY_OWNER else owner)
    if not unfinished:
        return
    holder = Leases(run.client, "").holders().get(node.name)
    if holder and holder != run.params["holder"]:
        run.refuse(
            "node-at-work",
            f"The run {holder} is working on {node.name}. Stop that run first. A killed run's claim ends within "
            f"{SECONDS} s.",
        )
        return
    for name in (name for name, record in unfinished.items() if record.running):
        run.refuse(
            "task-may-run",
            f"A run of {name} was cut off in its tasks on {node.name}, and one may still run. Check that no process "
            f"there has NODECARE_WORK={work_mark(name, node.name)} in its environment.",
        )
