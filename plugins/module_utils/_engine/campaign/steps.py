"""The run_campaign module: one step of a campaign for each task of the maintain role."""

from __future__ import annotations

import dataclasses
from typing import Callable

from ..._domain.campaigns.record import awaited_campaigns, campaigns_on
from ..._domain.leases.lease import Leases
from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._model.campaign import Progress
from .beginning import begin
from .context import Context
from .gate import pass_gate
from .node_steps import drained, returned, worked
from .planning import plan


def finish(context: Context) -> None:
    """However the run went: no taint or Lease of its own stays, and the report gets each node's record."""
    run, names = context.run, set(context.run.params["nodes"])
    nodes = [node for node in map(Node, context.client.list(NODE)) if node.name in names]
    records = {node.name: campaigns_on(node).get(context.name) for node in nodes}
    progress = (Progress(node.name, getattr(records[node.name], "times", {}), node.cordoned) for node in nodes)
    run.result["progress"] = [dataclasses.asdict(one) for one in progress]
    if run.check_mode:
        return
    for node in (node for node in nodes if context.name in awaited_campaigns(node)):
        context.set_awaited(node, False)
    leases = Leases(context.client, run.params["holder"])
    for name in (name for name, holder in leases.holders().items() if holder == leases.holder and name in names):
        leases.release(name)


STEPS: dict[str, Callable[[Context], None]] = {
    "plan": plan,
    "begin": begin,
    "drained": drained,
    "worked": worked,
    "returned": returned,
    "gate": pass_gate,
    "finish": finish,
}


def take_step(run: ClusterRun) -> None:
    STEPS[run.params["step"]](Context(run))
