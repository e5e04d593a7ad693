"""What a VM's migration needs of its target, and about how long it takes."""

from __future__ import annotations

import heapq
from collections.abc import Iterable

from ..._kube.nodes import Node
from ..._kube.quantities import parse_quantity, requests_of
from ..._model.data import Json, dig
from ..disruption.virtual_machines import VirtualMachines

_DOMAIN = ".node.kubevirt.io/"
_NEEDED_FOR = {"host-model-cpu": "cpu-model-migration", "host-model-required-features": "cpu-feature"}
ASSUMED_BYTES_A_SECOND = 128 * 2**20  # About what 1 Gbit/s carries. KubeVirt sets no limit by default.
_DEFAULT_AT_ONCE = 2


def target_pod(pod: Json, source: Node, machines: VirtualMachines) -> Json:
    """A VM with the host's CPU model needs that model, and its features, on the target too."""
    model = dig(machines.instance_in(pod), "spec", "domain", "cpu", "model") or machines.configuration.get("cpuModel")
    selector = dig(pod, "spec", "nodeSelector", default={})
    # After its first migration, the selector already names the CPU on which it started.
    if model not in (None, "", "host-model") or any(
        key.startswith(f"cpu-model-migration{_DOMAIN}") for key in selector
    ):
        return pod
    parts = (label.partition(_DOMAIN) for label in source.labels)
    needed = {f"{_NEEDED_FOR[kind]}{_DOMAIN}{name}": "true" for kind, _domain, name in parts if kind in _NEEDED_FOR}
    return {**pod, "spec": {**pod["spec"], "nodeSelector": {**selector, **needed}}}


def seconds_to_migrate(pods: Iterable[Json], machines: VirtualMachines) -> int:
    """For all these VMs of one node, if each page is copied once."""
    settings = machines.configuration.get("migrations") or {}
    speed = float(parse_quantity(settings.get("bandwidthPerMigration")) or ASSUMED_BYTES_A_SECOND)
    lanes = [0.0] * int(settings.get("parallelOutboundMigrationsPerNode") or _DEFAULT_AT_ONCE)
    for size in sorted(map(_memory_of, pods), reverse=True):
        heapq.heapreplace(lanes, lanes[0] + size / speed)
    return round(max(lanes))


def _memory_of(pod: Json) -> float:
    return float(sum(n for name, n in requests_of(pod).items() if name == "memory" or name.startswith("hugepages-")))
