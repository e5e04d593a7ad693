"""The node_labels module. A role label can move a node to another pool, and that reboots it."""

from __future__ import annotations

from collections.abc import Sequence

from ...._domain.pools.pools import MACHINE_CONFIG_POOL, pools_of
from ...._domain.pools.rollout import wait_for_rollout
from ...._kube.client import ApiError
from ...._kube.kinds import NODE
from ...._kube.lookup import list_if_served, named_nodes
from ...._kube.nodes import Node
from ...._kube.objects import labels_of
from ...._kube.run import ClusterRun
from ...._model.data import Json
from ...._model.errors import NodecareError, NotServed, Unavailable
from ...._model.text import listed
from ..model.installation import NotInstalled, read_installation
from ..model.objections import orphaning
from ..model.placement_options import read_labels
from ..model.preflight import read_vms
from ..model.relabelling import Labels, Relabelling, losing_handler, plan_labels


def set_node_labels(run: ClusterRun) -> None:
    present, given = run.params["state"] == "present", run.params["labels"]
    if not given:
        raise NodecareError('labels is empty. Give at least one, such as node-role.kubernetes.io/infra: "".')
    labels: Labels = (
        read_labels("labels", given) if present else dict.fromkeys(read_labels("labels", dict.fromkeys(given, "")))
    )
    pools = list_if_served(run.client, MACHINE_CONFIG_POOL)
    plans = [plan_labels(node, labels, pools) for node in named_nodes(run.client, run.params["name"])]
    if present:
        for plan in plans:
            run.declare({"apiVersion": "v1", "kind": "Node", "metadata": {"name": plan.node.name, "labels": labels}})
    moving = [plan for plan in plans if plan.changes_pool]
    run.result["pool_changes"] = [{"node": one.node.name, "from": one.old_pool, "to": one.new_pool} for one in moving]
    run.result["reboots"] = [plan.node.name for plan in moving if plan.new_pool]
    _vet(run, [plan for plan in plans if plan.patch])
    if run.result["reboots"]:
        run.warn(f"The Machine Config Operator will drain and reboot {listed(run.result['reboots'])} for the new pool.")
    for plan in plans:

        def decide(current: Json, planned: Relabelling = plan) -> Json:
            now = plan_labels(Node(current), labels, pools)
            if now.patch and now.new_pool != planned.new_pool:
                raise NodecareError(
                    f"The labels of {now.node.name} were changed meanwhile: {labels_of(current)}. Run again."
                )
            return {"metadata": {"labels": now.patch}} if now.patch else {}

        run.update(NODE, plan.node.name, decide, known=plan.node.raw, parts=labels_of)
    if run.params["wait"]:
        wait_for_rollout(
            run,
            [pool for pool in pools_of(pools, ()).values() if any(one.new_pool == pool.name for one in moving)],
            timeout=run.params["timeout"],
            owner="node_labels",
        )


def _vet(run: ClusterRun, plans: Sequence[Relabelling]) -> None:
    for plan in plans:
        for objection in plan.objections():
            run.refuse(*objection)
        for key in plan.patch:
            run.refuse_if_in_git(plan.node.raw, "metadata", "labels", key)
    try:
        losing = losing_handler(read_installation(run.client.list, []), plans) if plans else []
    except (NotServed, NotInstalled):
        return
    except (Unavailable, ApiError) as error:
        if any(key in plan.node.labels for plan in plans for key in plan.patch):
            run.refuse("vms-unknown", f"virt-handler may depend on a label that this changes. {error}")
        return
    for objection in orphaning(losing, read_vms(run.client) if losing else {}):
        run.refuse(*objection)
