"""PerformanceProfiles, and what the Node Tuning Operator makes of their hugepages."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...._domain.kubelet_config.cpu_lists import parse_cpus
from ...._domain.observation import Input
from ...._domain.pools.generators import PERFORMANCE_PROFILES
from ...._domain.pools.pause import pause_record
from ...._domain.pools.pools import Pool
from ...._kube.objects import annotations_of, name_of, subject_of
from ...._kube.quantities import parse_quantity
from ...._kube.records import read_record
from ...._kube.selectors import selects
from ...._model.data import Json, dig, without_none
from ...._model.findings import Subject
from .command_line import DEFAULT_SIZE, Word, replaced, split, texts
from .kernels import ANY_PROCESSOR, Kernel
from .layout import layout_of
from .sizes import GIB, MIB, parse_size, size_text
from .wanted_pages import Page, WantedPages, pair

PAUSE_ANNOTATION = "performance.openshift.io/pause-reconcile"
HOLD_OWNER = "performance_profile (one rollout)"  # Not the owner of a pause by the canary, which a rerun must keep.
TUNED_ANNOTATION = "tuned.openshift.io/bootcmdline"
_RESERVATIONS = {
    ("kubeReserved", "memory"): "500Mi",
    ("systemReserved", "memory"): "500Mi",
    ("evictionHard", "memory.available"): "100Mi",
}


@dataclass(frozen=True, eq=False)
class Profile:
    raw: Json

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def subject(self) -> Subject:
        return subject_of(self.raw)

    @property
    def paused(self) -> bool:
        return annotations_of(self.raw).get(PAUSE_ANNOTATION) == "true"

    @property
    def topology_policy(self) -> str:
        return str(dig(self.raw, "spec", "numa", "topologyPolicy", default="best-effort"))

    @property
    def has_static_memory_manager(self) -> bool:
        asked = self._kubelet_settings.get("memoryManagerPolicy")
        return asked == "Static" if asked else self.topology_policy in ("restricted", "single-numa-node")

    @property
    def reserved_kb(self) -> dict[int, int]:
        """By NUMA node, what the Static memory manager keeps. Unless told where, the operator puts all on node 0."""
        settings = self._kubelet_settings
        if not self.has_static_memory_manager:
            return {}
        if isinstance(entries := settings.get("reservedMemory"), list) and entries:
            return {dig(one, "numaNode", default=0): _kb(dig(one, "limits", "memory")) for one in entries}
        return {0: sum(_kb(dig(settings, *path, default=usual)) for path, usual in _RESERVATIONS.items())}

    @cached_property
    def _kubelet_settings(self) -> Json:
        return read_record(self.raw, "kubeletconfig.experimental", {}) or {}

    @property
    def additional_arguments(self) -> list[str]:
        return [str(entry) for entry in dig(self.raw, "spec", "additionalKernelArgs", default=[])]

    @property
    def units_config(self) -> str:
        return f"50-performance-{self.name}"

    @cached_property
    def pages(self) -> WantedPages:
        given = dig(self.raw, "spec", "hugepages", default={})
        pages = [
            Page(size, int(page.get("count") or 0), page.get("node"))
            for page in given.get("pages") or ()
            if (size := parse_size(page.get("size")))
        ]
        return WantedPages(parse_size(given.get("defaultHugepagesSize")), pages)

    def cpus(self, part: str) -> list[int]:
        return parse_cpus(dig(self.raw, "spec", "cpu", part))

    def pools(self, pools: Iterable[Pool]) -> list[Pool]:
        """The operator takes the profile's selector as a node's labels, and needs exactly one pool to select them."""
        labels = dig(self.raw, "spec", "nodeSelector", default={})
        selectors = ((pool, dig(pool.raw, "spec", "nodeSelector")) for pool in pools)
        return [pool for pool, selector in selectors if selector is not None and selects(selector, labels)]


def _kb(quantity: object) -> int:
    return int(parse_quantity(quantity) or 0) // 1024


def is_held(pool: Pool) -> bool:
    """Whether an edit of a profile has paused the pool until both its configs are written."""
    record = pause_record(pool.raw)
    return record is not None and record.owner == HOLD_OWNER


def arguments_config(pool: Pool) -> str:
    return f"50-nto-{pool.name}"


def hugepage_arguments(wanted: WantedPages) -> list[str]:
    """As the operator writes them. Pages for one NUMA node are left to units."""
    pairs = [pair(size, count) for size, count in wanted.spread.items()]
    if wanted.default_size == GIB and 2 * MIB in wanted.placed.keys() - wanted.spread.keys():
        pairs.append(pair(2 * MIB, 0))
    default = [f"{DEFAULT_SIZE}={spelled(wanted.default_size)}"] if wanted.default_size else []
    return default + [word for words in pairs for word in words]


def allocations(wanted: WantedPages) -> list[Json]:
    """The units, in the form in which a listed MachineConfig keeps them."""
    return [{"size_kb": one.size, "node": one.node, "count": one.count} for one in wanted.pages if one.node is not None]


def as_spec(wanted: WantedPages) -> Json:
    pages = [without_none({"size": spelled(one.size), "count": one.count, "node": one.node}) for one in wanted.pages]
    return without_none({"defaultHugepagesSize": wanted.default_size and spelled(wanted.default_size), "pages": pages})


def spelled(size: int) -> str:
    """The webhook compares sizes as text, and knows 64k, 2M and 1G."""
    return size_text(size).replace("K", "k")


def generating(profiles: Iterable[Profile], pools: Mapping[str, Pool]) -> dict[str, Profile]:
    """By the name of each MachineConfig that comes from a profile."""
    return {
        name: profile
        for profile in profiles
        for name in (profile.units_config, *map(arguments_config, profile.pools(pools.values())))
    }


def offer(profile: Profile, words: Sequence[Word]) -> str:
    """The sentence that leads from a generated config to its source, with a call that keeps what the profile has."""
    layout, options = layout_of(words, Kernel(ANY_PROCESSOR)), dict[str, object](name=profile.name)
    pages = [page for page in profile.pages.pages if page.size not in layout.set_by]
    for size in layout.set_by:
        placed = [Page(size, count, node) for node, count in layout.per_node.get(size, {}).items()]
        pages += placed or [Page(size, layout.pages.get(size, 0))]
    default = {} if layout.default_set_by is None else {"default_size": spelled(layout.default_size)}
    options["hugepages"] = {**default, "pages": as_spec(WantedPages(None, pages))["pages"]}
    if others := [word for word in words if not word.is_about_hugepages]:
        options["additional_arguments"] = texts(replaced(split(profile.additional_arguments), others))
    call = f"nodecare.core.performance_profile: {json.dumps(options)}"
    return f"Change the PerformanceProfile {profile.name} instead, with {call}."


PROFILES = Input(
    lambda observer: [Profile(raw) for raw in observer[PERFORMANCE_PROFILES]], needs=[PERFORMANCE_PROFILES]
)
