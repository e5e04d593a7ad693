"""The node_labels module. A role label can move a node to another pool, and that reboots it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from .._data import Json
from .._errors import NodecareError, NotServed, Unavailable
from .._kube.client import ApiError
from .._kube.kinds import NODE
from .._kube.lookup import named_nodes
from .._kube.nodes import Node
from .._kube.objects import labels_of
from .._kube.run import ClusterRun
from .._kube.scheduling import label_obstacles
from .._machine_config.pools import MACHINE_CONFIG_POOL, pool_for
from .._machine_config.rollout import wait_for_rollout
from .._text import listed
from .guards import Objection, handled_nodes, orphaning, relabelled
from .installation import Installation, NotInstalled, read_installation
from .kinds import WORKLOADS
from .reading import read_vms
from .request import read_labels

Labels = Mapping[str, "str | None"]  # None removes the label.


@dataclass(frozen=True)
class Relabelling:
    node: Node
    patch: Labels
    old_pool: str | None
    new_pool: str | None

    @property
    def changes_pool(self) -> bool:
        return self.old_pool != self.new_pool

    @property
    def result(self) -> Node:
        return relabelled([self.node], {self.node.name: self.patch})[0]

    def objections(self) -> Iterator[Objection]:
        if self.old_pool and not self.new_pool:
            yield Objection(
                "no-pool",
                f"{self.node.name} would leave pool {self.old_pool} and match no pool, or two custom ones, so it would "
                "get no more updates. Give it the role of exactly one custom pool.",
            )


def plan_labels(node: Node, labels: Labels, pools: Sequence[Json]) -> Relabelling:
    patch = {key: value for key, value in labels.items() if node.labels.get(key) != value}
    after = relabelled([node], {node.name: patch})[0]
    return Relabelling(node, patch, pool_for(node.labels, pools), pool_for(after.labels, pools))


def losing_handler(installation: Installation, plans: Sequence[Relabelling]) -> list[str]:
    handled = handled_nodes(replace(installation, nodes=[plan.node for plan in plans]))
    spec = installation.asked(WORKLOADS)
    return [
        plan.node.name
        for plan in plans
        if plan.node.name in handled
        and any(label_obstacles(spec, plan.result))
        and not any(label_obstacles(spec, plan.node))
    ]


def set_node_labels(run: ClusterRun) -> None:
    present, given = run.params["state"] == "present", run.params["labels"]
    if not given:
        raise NodecareError('labels is empty. Give at least one, such as node-role.kubernetes.io/infra: "".')
    labels: Labels = (
        read_labels("labels", given) if present else dict.fromkeys(read_labels("labels", dict.fromkeys(given, "")))
    )
    pools = _pools(run)
    plans = [plan_labels(node, labels, pools) for node in named_nodes(run.client, run.params["name"])]
    for plan in plans if present else ():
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

        run.update(NODE, plan.node.name, decide, known=plan.node.raw)
    if run.params["wait"]:
        wait_for_rollout(
            run,
            sorted({one.new_pool for one in moving if one.new_pool}),
            timeout=run.params["timeout"],
            owner="node_labels",
        )


def _pools(run: ClusterRun) -> list[Json]:
    try:
        return run.client.list(MACHINE_CONFIG_POOL)
    except NotServed:
        return []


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
