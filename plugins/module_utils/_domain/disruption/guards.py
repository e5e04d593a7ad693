"""The members of a control plane. OpenShift runs a guard pod beside each, which is Ready while that member is."""

from __future__ import annotations

from collections.abc import Iterable

from ..._kube.nodes import Node
from ..._kube.objects import full_name, name_of
from ..._kube.pods import is_mirror, node_name_of
from ..._model.data import Json
from .budgets import Budget
from .workloads import is_serving

_MEMBERS = ("etcd", "kube-apiserver")


def member_names(node_name: str) -> set[str]:
    return {f"{member}-{node_name}" for member in _MEMBERS}


def member_pods(node: Node, pods: Iterable[Json]) -> list[Json]:
    """Of the node's pods, the static ones that run etcd and the API server."""
    return [pod for pod in pods if is_mirror(pod) and name_of(pod) in member_names(node.name)]


def unready_members(node: Node, pods: Iterable[Json]) -> list[str]:
    return [full_name(pod) for pod in member_pods(node, pods) if not is_serving(pod)]


def nodes_without_a_member(budget: Budget, guards: Iterable[Json], nodes: Iterable[Node]) -> list[Node]:
    """`guards` are the pods that the budget selects."""
    served = {node_name_of(pod) for pod in guards if is_serving(pod)}
    # An arbiter runs only etcd.
    members = (
        node for node in nodes if node.is_control_plane and (budget.guards == "etcd" or "arbiter" not in node.roles)
    )
    return [node for node in members if node.down or node.name not in served]
