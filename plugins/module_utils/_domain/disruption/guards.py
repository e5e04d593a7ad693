"""OpenShift runs a guard pod beside each member of its control plane, which is Ready while that member is."""

from __future__ import annotations

from collections.abc import Iterable

from ..._kube.nodes import Node
from ..._kube.pods import node_name_of
from ..._model.data import Json
from .budgets import Budget
from .workloads import is_serving


def nodes_without_a_member(budget: Budget, guards: Iterable[Json], nodes: Iterable[Node]) -> list[Node]:
    """`guards` are the pods that the budget selects."""
    served = {node_name_of(pod) for pod in guards if is_serving(pod)}
    # An arbiter runs only etcd.
    members = (
        node for node in nodes if node.is_control_plane and (budget.guards == "etcd" or "arbiter" not in node.roles)
    )
    return [node for node in members if node.down or node.name not in served]
