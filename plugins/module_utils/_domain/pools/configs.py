"""MachineConfigs, and how the operator merges them into a pool's rendered config."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ..._kube.kinds import CLUSTER_VERSION, Kind
from ..._kube.objects import controller_of, labels_of, name_of
from ..._kube.selectors import selects
from ..._kube.source import Source
from ..._kube.trim import metadata
from ..._model.data import Json, dig
from ..._model.errors import Unavailable
from ..observation import Input
from .files import kubelet_summary
from .phase import PREFIX
from .pools import GROUP, Pool

ROLE_LABEL = PREFIX + "role"

_ALLOCATION_UNIT = re.compile(r"hugepages-allocation-(\d{1,12})kB-NUMA(\d{1,4})\.service")
_ALLOCATION_COUNT = re.compile(r"HUGEPAGES_COUNT=(\d{1,12})")


def _spec_without_contents(spec: Any) -> Json:
    """Files and units can hold secrets. Of the units, only the pages that a PerformanceProfile allocates are kept."""
    allocations = [
        {"size_kb": int(name[1]), "node": int(name[2]), "count": int(count[1])}
        for unit in dig(spec, "config", "systemd", "units", default=[])
        if (name := _ALLOCATION_UNIT.fullmatch(str(unit.get("name"))))
        and (count := _ALLOCATION_COUNT.search(str(unit.get("contents"))))
    ]
    return {
        "kernelArguments": dig(spec, "kernelArguments", default=[]),
        "allocations": allocations,
        "kubelet": kubelet_summary(spec),
    }


_WRITERS = {"manager": True, "operation": True, "fieldsV1": {"f:spec": {"f:kernelArguments": True}}}
MACHINE_CONFIG = Kind(
    "MachineConfig",
    "machineconfigs",
    GROUP,
    keep={"metadata": metadata(managedFields=_WRITERS), "spec": _spec_without_contents},
)
MACHINE_CONFIGS = Input(
    lambda observer: {name_of(config): config for config in observer.source.list(MACHINE_CONFIG)},
    needs=[MACHINE_CONFIG],
)


def kernel_arguments(config: Json | None) -> list[str]:
    return [str(entry) for entry in dig(config, "spec", "kernelArguments", default=[])]


def selects_config(pool: Pool, config: Json) -> bool:
    selector = dig(pool.raw, "spec", "machineConfigSelector", default={})
    # As with nodes, an empty selector matches nothing.
    return any(selector.values()) and selects(selector, labels_of(config)) and not is_rendered(config)


def is_rendered(config: Json) -> bool:
    return bool(dig(controller_of(config), "kind") == "MachineConfigPool")


def sources(pool: Pool, part: str = "spec") -> list[str]:
    """The configs behind the pool's target or, with "status", behind the last one that all its nodes reached."""
    return [str(entry.get("name")) for entry in dig(pool.raw, part, "configuration", "source", default=[])]


def in_merge_order(pool: Pool, configs: Iterable[Json], release: tuple[int, int] | None) -> list[Json]:
    """The configs that a pool selects. They go by name, but from 4.15 those of the worker role come first."""
    worker_first = release is None or release >= (4, 15)
    return sorted(
        (config for config in configs if selects_config(pool, config)),
        key=lambda config: (worker_first and labels_of(config).get(ROLE_LABEL) != "worker", name_of(config)),
    )


def drops_repeats(release: tuple[int, int] | None) -> bool:
    """These releases keep only the first of equal entries. 4.14 stopped within days of its release."""
    return release in ((4, 12), (4, 13))


def merged_arguments(ordered: Sequence[Json], release: tuple[int, int] | None) -> list[tuple[str, str]]:
    """The kernelArguments of the rendered config, as (entry, the name of the config that it came from)."""
    entries = [(entry, name_of(config)) for config in ordered for entry in kernel_arguments(config)]
    if not drops_repeats(release):
        return entries
    first: dict[str, str] = {}
    for entry, source in entries:
        first.setdefault(entry, source)
    return list(first.items())


def traced_arguments(pool: Pool, configs: Collection[Json], rendered: Json) -> list[tuple[str, str]] | None:
    """Like `merged_arguments`, by whichever release's rules give the rendered list. None if these configs do not."""
    for release in ((4, 15), (4, 14), (4, 13)):
        entries = merged_arguments(in_merge_order(pool, configs, release), release)
        if [entry for entry, _source in entries] == kernel_arguments(rendered):
            return entries
    return None


def read_release(source: Source) -> tuple[int, int] | None:
    """OpenShift's major and minor version."""
    try:
        version = dig(source.get(CLUSTER_VERSION, "version"), "status", "desired", "version", default="")
    except Unavailable:
        return None
    found = re.match(r"(\d{1,4})\.(\d{1,4})", str(version))
    return (int(found[1]), int(found[2])) if found else None


RELEASE = Input(lambda observer: read_release(observer.source), needs=[CLUSTER_VERSION])
