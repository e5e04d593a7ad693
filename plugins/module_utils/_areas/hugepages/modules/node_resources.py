"""The node_resources module: removing resources that a Node still advertises and no longer has."""

from __future__ import annotations

from collections.abc import Sequence

from ...._kube.kinds import NODE, POD
from ...._kube.lookup import named_nodes
from ...._kube.nodes import Node
from ...._kube.objects import full_name
from ...._kube.quantities import requested
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig
from ...._model.text import listed
from ..model.capacity import reserved_kb
from ..model.sizes import RESOURCE_PREFIX, parse_size, resource_name

_ESSENTIAL = ("cpu", "memory", "pods", "ephemeral-storage")
_PARTS = ("capacity", "allocatable")


def set_node_resources(run: ClusterRun) -> None:
    (known,) = named_nodes(run.client, [run.params["name"]])
    name = known.name
    absent = [_as_kubernetes_spells_it(resource) for resource in run.params["absent_resources"]]
    pods = run.client.list(POD, fields=f"spec.nodeName={name},status.phase!=Succeeded,status.phase!=Failed")
    run.result["removed"] = []

    def decide(node: Json) -> Json:
        held = {part: [key for key in absent if key in dig(node, "status", part, default={})] for part in _PARTS}
        stale = sorted({key for keys in held.values() for key in keys})
        for resource in stale:
            _vet(run, name, resource, pods)
        run.result["removed"] = sorted({*run.result["removed"], *stale})
        return {"status": {part: dict.fromkeys(keys) for part, keys in held.items() if keys}} if stale else {}

    node = Node(run.update(NODE, name, decide, subresource="status", known=known.raw))
    run.result["capacity"] = dig(node.raw, "status", "capacity", default={})
    run.result["needed_memory"] = int(sum(requested(pod, "memory") for pod in pods)) + reserved_kb(known) * 1024


def _as_kubernetes_spells_it(resource: str) -> str:
    size = parse_size(resource.strip().removeprefix(RESOURCE_PREFIX))
    return resource_name(size) if size else resource.strip()


def _vet(run: ClusterRun, node: str, resource: str, pods: Sequence[Json]) -> None:
    if resource in _ESSENTIAL:
        run.refuse("essential-resource", f"Without {resource}, no pod can be placed on {node}. Cordon it instead.")
    users = [full_name(pod) for pod in pods if dig(pod, "status", "phase") == "Running" and requested(pod, resource)]
    if users:
        run.refuse(
            "resource-in-use",
            f"Running pods on {node} request {resource}, so it does not look stale: {listed(users)}. Move them first.",
        )
