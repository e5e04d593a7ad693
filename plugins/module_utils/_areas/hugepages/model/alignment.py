"""Why a kubelet finds no NUMA node, or no whole core, for a pod that fits its node."""

from __future__ import annotations

from collections.abc import Iterator

from ...._kube.pods import vm_of
from ...._kube.quantities import parse_quantity, requested
from ...._model.data import Json, dig
from ...._model.text import listed
from .demand import containers_of, page_requests
from .numa import Machine, amount_of, page_size

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def needs_of(pod: Json) -> dict[str, int]:
    """CPUs are counted, and only whole ones are aligned. Everything else is in kB."""
    cpus = requested(pod, "cpu")
    needs = {
        **page_requests(pod),
        "cpu": int(cpus) if cpus == int(cpus) else 0,
        "memory": int(requested(pod, "memory")) // 1024,
    }
    return {resource: amount for resource, amount in needs.items() if amount}


def why_unaligned(pod: Json, machine: Machine) -> str | None:
    """None where the facts show room, as they do once other pods have left."""
    for who, needs in _units(pod, machine):
        aligned = {resource: amount for resource, amount in needs.items() if _is_aligned(resource, machine)}
        if reason := _why_no_numa_node(aligned, machine):
            return who + reason
    return None


def why_not_whole_cores(pod: Json, threads: int | None) -> str:
    per_core = threads or 2
    for container in containers_of(pod):
        cpus = int(parse_quantity(dig(container, "resources", "requests", "cpu")) or 0)
        if cpus % per_core:
            emulator = " An isolated emulator thread adds one CPU to a VM's own." if vm_of(pod) else ""
            return (
                f"Its container {container.get('name')} asks for {amount_of('cpu', cpus)}, and under full-pcpus-only "
                f"that must be a multiple of {per_core}{'' if threads else ' on most processors'}.{emulator}"
            )
    return "Its CPU count is whole cores, but the node has too few cores of which every thread is free."


def _units(pod: Json, machine: Machine) -> Iterator[tuple[str, dict[str, int]]]:
    """What must be placed as one, each with the words that introduce it."""
    containers = containers_of(pod)
    if machine.setting("topology_scope") == "pod" or len(containers) == 1:
        yield "", needs_of(pod)
        return
    first = dig(pod, "spec", "initContainers", default=())
    for container in containers:
        kind = "init container" if container in first else "container"
        yield f"Its {kind} {container.get('name')} does not fit. ", needs_of({"spec": {"containers": [container]}})


def _is_aligned(resource: str, machine: Machine) -> bool:
    if not machine.free(resource):
        return False
    if resource == "cpu":
        return machine.setting("cpu_policy") != "none"
    return machine.setting("memory_policy") != "None"


def _why_no_numa_node(needs: dict[str, int], machine: Machine) -> str | None:
    policy = machine.setting("topology_policy")
    rule = f", and the policy is {policy}" if policy in ("single-numa-node", "restricted") else ""
    room = {
        resource: [node for node, free in machine.free(resource).items() if free >= amount]
        for resource, amount in needs.items()
    }
    for resource, amount in needs.items():
        if not room[resource]:
            return _why_no_room(resource, amount, machine, rule)
    together = [node for node in machine.stocks if all(node in nodes for nodes in room.values())]
    if needs and not together:
        places = listed(
            f"{amount_of(resource, needs[resource])} only on NUMA node {listed(map(str, nodes))}"
            for resource, nodes in room.items()
            if len(nodes) < len(machine.stocks)
        )
        return f"It finds {places}{rule}."
    if needs.keys() - {"cpu"} and set(together) <= set(machine.spanning):
        return (
            f"NUMA node {listed(map(str, together))} has enough free memory, but serves a booking across NUMA nodes, "
            "and the memory manager then gives it none of its own."
        )
    return None


def _why_no_room(resource: str, amount: int, machine: Machine, rule: str) -> str:
    free, size = machine.free(resource), page_size(resource)
    if sum(free.values()) < amount:
        return (
            f"It asks for {amount_of(resource, amount)}, and all NUMA nodes together have "
            f"{amount_of(resource, sum(free.values()))} free."
        )
    counts = (
        amount_of(resource, one).removesuffix(" of memory") if resource == "memory" else str(one // (size or 1))
        for one in free.values()
    )
    what = "pages are" if size else "CPUs are" if resource == "cpu" else "memory is"
    if machine.setting("topology_policy") != "single-numa-node" and resource != "cpu" and machine.serving_alone:
        rule = (
            f", and NUMA node {listed(map(str, machine.serving_alone))} has a booking of its own, so it joins no other"
        )
    return (
        f"It asks for {amount_of(resource, amount)}. The {what} free, but {listed(counts)} on "
        f"{_NUMBERS.get(len(free), len(free))} NUMA nodes{rule}."
    )
