"""What the inventory says about each Node."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..module_utils._areas.autoscaling.model.kinds import MACHINE
from ..module_utils._domain.pools.phase import phase_of
from ..module_utils._domain.pools.pools import MACHINE_CONFIG_POOL, pool_for
from ..module_utils._dump.redaction import redacted
from ..module_utils._kube.client import Client
from ..module_utils._kube.kinds import NODE, Kind
from ..module_utils._kube.lookup import list_if_served
from ..module_utils._kube.nodes import Node
from ..module_utils._kube.objects import controller_of, full_name, labels_of
from ..module_utils._model.data import Json, dig
from ..module_utils._model.errors import Forbidden
from ..module_utils._model.untrusted import cleaned_data

_MACHINE_ANNOTATION = "machine.openshift.io/machine"
_ZONE_LABELS = ("topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone")


def read_hosts(client: Client, selector: str | None) -> Json:
    """Plain data, as Ansible's cache stores it."""
    warnings: list[str] = []

    def optional(kind: Kind) -> list[Json]:
        try:
            return list_if_served(client, kind)
        except Forbidden as reason:
            warnings.append(f"No host is grouped by its {kind.kind}. {reason}")
            return []

    nodes = [Node(raw) for raw in client.list(NODE, labels=selector)]
    pools = optional(MACHINE_CONFIG_POOL)
    machines = optional(MACHINE) if any(_MACHINE_ANNOTATION in node.annotations for node in nodes) else []
    sets = {full_name(machine): _set_of(machine) for machine in machines}
    hosts = {node.name: _variables(node, pools, sets) for node in nodes}
    return {"cluster_id": client.cluster_id(), "hosts": hosts, "warnings": warnings}


def groups_of(variables: Json) -> Iterator[str]:
    named = [("role", role) for role in variables["nodecare_roles"]]
    named += [(prefix.replace("_", ""), variables[f"nodecare_{prefix}"]) for prefix in ("pool", "machine_set", "zone")]
    yield from (re.sub(r"\W", "_", f"{prefix}_{name}", flags=re.ASCII) for prefix, name in named if name)
    info = variables["nodecare_node_info"]
    coreos = "CoreOS" in info.get("osImage", "")
    states = {
        "nodes": True,
        "cordoned": variables["nodecare_cordoned"],
        "not_ready": not variables["nodecare_ready"],
        "updating": variables["nodecare_updating"],
        "coreos": coreos,
        "coreos_el8": coreos and ".el8" in info.get("kernelVersion", ""),
        "windows": info.get("operatingSystem") == "windows",
    }
    yield from (group for group, member in states.items() if member)


def address_of(variables: Json, types: Sequence[str]) -> str | None:
    addresses = variables["nodecare_addresses"]
    return next((entry["address"] for wanted in types for entry in addresses if entry.get("type") == wanted), None)


def _variables(node: Node, pools: Sequence[Json], sets: dict[str, str | None]) -> Json:
    annotations = node.annotations
    of_cluster_api = annotations.get("cluster.x-k8s.io/owner-kind") == "MachineSet"
    variables = {
        "nodecare_node_name": node.name,
        "nodecare_labels": node.labels,
        "nodecare_annotations": redacted(annotations),
        "nodecare_taints": node.taints,
        "nodecare_addresses": node.addresses,
        "nodecare_node_info": dig(node.raw, "status", "nodeInfo", default={}),
        "nodecare_roles": node.roles,
        "nodecare_pool": pool_for(node.labels, pools),
        "nodecare_machine_set": annotations.get("cluster.x-k8s.io/owner-name")
        if of_cluster_api
        else sets.get(annotations.get(_MACHINE_ANNOTATION, "")),
        "nodecare_zone": next(filter(None, map(node.labels.get, _ZONE_LABELS)), None),
        "nodecare_ready": node.ready,
        "nodecare_cordoned": node.cordoned,
        "nodecare_updating": phase_of(node).updating,
    }
    # Ansible is told not to run these, but ansible-inventory and AWX show them to anyone, and store them.
    return dict(cleaned_data(variables))


def _set_of(machine: Json) -> str | None:
    owner = controller_of(machine) or {}
    if owner.get("kind") == "MachineSet":
        return str(owner["name"])
    return labels_of(machine).get("machine.openshift.io/cluster-api-machineset")
