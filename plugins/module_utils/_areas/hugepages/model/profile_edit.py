"""What a request would make of a PerformanceProfile, and of the two MachineConfigs that come from it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...._domain.pools.configs import ROLE_LABEL, in_merge_order, kernel_arguments, selects_config
from ...._domain.pools.generators import PERFORMANCE_PROFILE
from ...._domain.pools.pools import Pool
from ...._domain.pools.preflight import named_pool, nodes_of
from ...._kube.objects import annotations_of, labels_of, name_of
from ...._kube.trim import without_applied_copy
from ...._model.data import Json, dig, merged, replacing_patch, without_none
from ...._model.errors import NodecareError
from ...._model.text import listed, suggestion
from .arguments import as_entries, require_usable
from .capacity import kernel_on
from .command_line import Word, in_order, split, texts
from .intent import placed_by_units
from .kernels import EVERY_SIZE, Kernel, kernel_of
from .prediction import PoolChange
from .profiles import Profile, allocations, arguments_config, as_spec, hugepage_arguments
from .wanted_pages import WantedPages, read_pages, require_one_source

_TRACKING = ("argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "kustomize.toolkit.fluxcd.io/")


@dataclass(frozen=True)
class ProfileRequest:
    name: str | None
    pool: str | None
    hugepages: Any
    arguments: list[str] | None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> ProfileRequest:
        name, pool, arguments = (options.get(key) for key in ("name", "pool", "additional_arguments"))
        if not name and not pool:
            raise NodecareError("Give name for a PerformanceProfile, or pool for the one that tunes that pool.")
        if arguments is None and options.get("hugepages") is None:
            raise NodecareError(f"Neither hugepages nor additional_arguments is given for {name or pool}. Give one.")
        entries = None if arguments is None else as_entries("additional_arguments", arguments)
        require_one_source("additional_arguments", entries or [], options.get("hugepages"))
        return cls(str(name) if name else None, str(pool) if pool else None, options.get("hugepages"), entries)

    def find(self, profiles: Sequence[Profile], pools: Mapping[str, Pool]) -> Profile:
        pool = named_pool(pools, self.pool) if self.pool else None
        named = [profile for profile in profiles if self.name in (None, profile.name)]
        found = [profile for profile in named if pool is None or pool in profile.pools(pools.values())]
        names = sorted(profile.name for profile in profiles)
        if self.name and not named:
            raise NodecareError(
                f"There is no PerformanceProfile named {self.name!r}, and this module creates none."
                f"{suggestion(self.name, names)} The profiles are: {listed(names) or 'none'}."
            )
        if self.name and not found:
            raise NodecareError(
                f"The PerformanceProfile {self.name} is not for pool {self.pool}. Give only one of them."
            )
        if not found:
            raise NodecareError(f"Pool {self.pool} has no PerformanceProfile. Use nodecare.core.pool_kernel_arguments.")
        if len(found) > 1:
            raise NodecareError(
                f"{listed(one.name for one in found)} are all for pool {self.pool}. Remove all but one."
            )
        return found[0]


class ProfileEdit:
    def __init__(
        self,
        request: ProfileRequest,
        profile: Profile,
        pools: Mapping[str, Pool],
        configs: Sequence[Json],
        release: tuple[int, int] | None,
    ) -> None:
        self.profile, self._pools, self._release = profile, pools, release
        self._configs = {name_of(config): config for config in configs}
        own = profile.pools(pools.values())
        if len(own) != 1:
            raise NodecareError(
                f"The nodeSelector of the PerformanceProfile {profile.name} matches "
                f"{listed(pool.name for pool in own) or 'no pool'}, and the operator needs exactly one. Correct it."
            )
        self.pool = own[0]
        self.config_names = arguments_config(self.pool), profile.units_config
        self.pages = self._wanted_pages(request.hugepages)
        self.arguments = self._wanted_arguments(request.arguments)

    @cached_property
    def patch(self) -> Json:
        """Empty where the profile already means the same: a new order alone would reboot the pool."""
        spec: Json = {}
        if self.pages is not self.profile.pages:
            wanted = as_spec(self.pages) if self.pages.pages or self.pages.default_size else None
            spec["hugepages"] = replacing_patch(dig(self.profile.raw, "spec", "hugepages"), wanted)
        if self.arguments != self.profile.additional_arguments:
            spec["additionalKernelArgs"] = self.arguments or None
        return {"spec": spec} if spec else {}

    @cached_property
    def changes(self) -> list[PoolChange]:
        """A profile of the worker pool reaches every pool that inherits its configs."""
        generated = self._generated()
        before, after = list(self._configs.values()), list({**self._configs, **generated}.values())
        release = self._release
        return [
            PoolChange(pool, in_merge_order(pool, before, release), in_merge_order(pool, after, release), release)
            for pool in self._pools.values()
            if pool is self.pool or any(selects_config(pool, config) for config in generated.values())
        ]

    @property
    def reboots(self) -> list[str]:
        return nodes_of(change.pool for change in self.changes) if self.patch else []

    @property
    def new_words(self) -> list[Word]:
        return [word for word in split(self.arguments) if word not in split(self.profile.additional_arguments)]

    @property
    def changes_the_line(self) -> bool:
        old = self.profile
        return (
            hugepage_arguments(old.pages) != hugepage_arguments(self.pages)
            or old.additional_arguments != self.arguments
        )

    @property
    def changes_both_configs(self) -> bool:
        return self.changes_the_line and allocations(self.profile.pages) != allocations(self.pages)

    @property
    def generated_line(self) -> list[Word]:
        return split(kernel_arguments(self._configs.get(self.config_names[0])))

    def is_generated(self, configs: Mapping[str, Json]) -> bool:
        """Whether the operator has written both MachineConfigs for the profile as this edit leaves it."""
        words = split(kernel_arguments(configs.get(self.config_names[0])))
        wanted = [word for word in split([*hugepage_arguments(self.pages), *self.arguments]) if "$" not in word.text]
        # The operator's own template may hold a removed word too, so there must only be one fewer.
        removed = [word for word in split(self.profile.additional_arguments) if word not in split(self.arguments)]
        before = self.generated_line
        return (
            placed_by_units([configs.get(self.config_names[1], {})]) == self.pages.placed
            and _about_hugepages(words) == _about_hugepages(wanted)
            and in_order((word for word in wanted if not word.is_about_hugepages), words)
            and all(words.count(word) < before.count(word) for word in removed if word in before)
        )

    @property
    def own_parts(self) -> list[str]:
        """Of a rendered config. An earlier edit that is still rolling out may have had other units."""
        placed = [placed_by_units(self._configs.values()), self.pages.placed]
        units = {(size, node) for one in placed for size, counts in one.items() for node in counts}
        return ["kernelArguments", *(f"unit hugepages-allocation-{size}kB-NUMA{node}.service" for size, node in units)]

    def manifest(self) -> Json:
        """The whole profile: the operator's webhook accepts no part of one."""
        raw = merged(self.profile.raw, self.patch)
        marks = {"labels": labels_of(raw), "annotations": without_applied_copy(annotations_of(raw))}
        own = {part: {k: v for k, v in one.items() if not k.startswith(_TRACKING)} for part, one in marks.items()}
        return {
            "apiVersion": PERFORMANCE_PROFILE.api_version(),
            "kind": PERFORMANCE_PROFILE.kind,
            "metadata": without_none({"name": self.profile.name, **{part: one or None for part, one in own.items()}}),
            "spec": raw["spec"],
        }

    @cached_property
    def _kernels(self) -> list[Kernel]:
        """On Arm, the profile chooses the kernel's page size, and with it the sizes of hugepages."""
        kind = str(dig(self.profile.raw, "spec", "kernelPageSize", default=""))
        return [
            kernel_of(None, f"{node.info('architecture')} {kind}") if kind else kernel_on(node)
            for node in self.pool.nodes
        ]

    @property
    def _sizes(self) -> Collection[int]:
        return EVERY_SIZE.intersection(*{kernel.processor.sizes for kernel in self._kernels})

    def _wanted_pages(self, option: Any) -> WantedPages:
        stored = self.profile.pages
        if option is None:
            return stored
        asked = read_pages(option, self._sizes)
        pages = stored.pages if option.get("pages") is None else asked.pages
        # The webhook wants a default size with any pages. The kernel's own changes nothing.
        usual = (self._kernels or [Kernel()])[0].processor.default_size if pages else None
        kept_default = stored.default_size if option.get("pages") != [] else None
        wanted = WantedPages(asked.default_size or kept_default or usual, pages)
        return stored if _meaning(wanted, usual) == _meaning(stored, usual) else wanted

    def _wanted_arguments(self, entries: list[str] | None) -> list[str]:
        stored = self.profile.additional_arguments
        if entries is None:
            return stored
        require_usable(entries, self._sizes)
        return stored if _settings(entries) == _settings(stored) else entries

    def _generated(self) -> dict[str, Json]:
        for_arguments, for_units = self.config_names
        rest = [word for word in self.generated_line if not word.is_about_hugepages]
        for word in split(self.profile.additional_arguments):
            if word in rest:
                del rest[len(rest) - 1 - rest[::-1].index(word)]
        line = [*texts(rest), *hugepage_arguments(self.pages), *texts(split(self.arguments))]
        specs = {for_arguments: {"kernelArguments": line}, for_units: {"allocations": allocations(self.pages)}}
        labels = dig(self.profile.raw, "spec", "machineConfigLabel", default={ROLE_LABEL: self.pool.name})
        return {
            name: merged(self._configs.get(name, {"metadata": {"name": name, "labels": labels}}), {"spec": spec})
            for name, spec in specs.items()
        }


def _meaning(wanted: WantedPages, usual_size: int | None) -> object:
    """A count of 0 says something only where it takes a NUMA node's share of other pages away."""
    counted = {page for page in wanted.pages if page.count or (page.node is not None and wanted.spread.get(page.size))}
    return wanted.default_size or usual_size, counted


def _settings(entries: Sequence[str]) -> list[object]:
    """Order matters only among hugepage arguments, and among the values of one key."""
    words = sorted(split(entries), key=lambda word: "" if word.is_about_hugepages else word.key)
    return [word.setting for word in words]


def _about_hugepages(words: Sequence[Word]) -> list[str]:
    return [word.text.upper() for word in words if word.is_about_hugepages]
