"""The run_machine module."""

from __future__ import annotations

import dataclasses

from ..._domain.campaigns.identity import ExpectedMachine
from ..._kube.kinds import NODE
from ..._kube.lookup import named_nodes
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun


def describe_machine(run: ClusterRun) -> None:
    (node,) = named_nodes(run.client, [run.params["name"]])
    everyone = [Node(raw) for raw in run.client.list(NODE)]
    run.result["machine"] = dataclasses.asdict(ExpectedMachine.of(node, everyone))
