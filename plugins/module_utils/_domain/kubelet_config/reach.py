"""Which pools get the files of a KubeletConfig, going by the MachineConfigs that the cluster has."""

from __future__ import annotations

from collections.abc import Sequence

from ..._kube.objects import name_of
from ..._kube.source import Source
from ..._model.data import Json
from ..pools.configs import MACHINE_CONFIG, read_release
from ..pools.files import KUBELET_CONF, NODE_SIZING
from ..pools.generators import KUBELET_CONFIG, rejection
from ..pools.pools import Pool
from ..pools.preflight import read_pools, rebooted_by
from .kubelet_configs import (
    Generated,
    files_of,
    generated_from,
    in_effect,
    is_template,
    order_that_renders,
    other_writers,
    rendered_settings,
    settings_of,
)
from .settings import shows


class Reach:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.pools, self.release = read_pools(source), read_release(source)
        self.configs = {name_of(config): config for config in source.list(KUBELET_CONFIG)}
        self.machine_configs = {name_of(config): config for config in source.list(MACHINE_CONFIG)}
        self._settings: dict[str, Json | None] = {}
        # Without a ClusterVersion, the rendered configs themselves may show that the old merge order holds.
        orders = (order_that_renders(pool, self.machine_configs, None) for pool in self.pools.values())
        if self.release is None and (4, 14) in orders:
            self.release = (4, 14)

    def gets(self, config: Json, path: str = KUBELET_CONF) -> list[Pool]:
        """The pools whose copy of the file comes from this config, as it is given."""
        generated, configs = self._generated(config), self.machine_configs.values()
        winners = ((pool, in_effect(pool, generated, self.release, configs, path)) for pool in self.pools.values())
        return [pool for pool, winner in winners if winner and winner.origin is config]

    def generated_names(self, config: Json) -> list[str]:
        return [entry.name for entry in self._generated(config) if entry.origin is config]

    def expected(self, config: Json, settings: Json) -> dict[Pool, Json]:
        """By pool, those of the settings that reach it. A custom pool may get only the worker pool's node sizing."""
        sizing = {field: value for field, value in settings.items() if field == "systemReserved"}
        sized = self.gets(config, NODE_SIZING) if sizing else []
        rest = {field: value for field, value in settings.items() if field not in sizing}
        whole = {pool: settings if pool in sized else rest for pool in self.gets(config)}
        return {**dict.fromkeys(sized, sizing), **whole}

    def changed(self, before: Json | None, after: Json | None) -> list[Pool]:
        """The pools in which some file changes."""
        old, new = files_of(before), files_of(after)
        paths = [path for path in {**old, **new} if old.get(path) != new.get(path)]
        reached = {pool for config in (before, after) if config for path in paths for pool in self.gets(config, path)}
        return [pool for pool in self.pools.values() if pool in reached]

    def reboots(self, pools: Sequence[Pool], before: Json | None, after: Json | None) -> list[str]:
        old, new = settings_of(before), settings_of(after)
        fields = [field for field in {**old, **new} if old.get(field) != new.get(field)]

        def has_it(pool: Pool, rendered: str) -> bool:
            present = self._settings_in(rendered)
            return bool(present and fields) and all(
                shows(new.get(field, old.get(field)), (present or {}).get(field)) == (field in new) for field in fields
            )

        # What was rejected never reached the pool, so taking it out again changes nothing there.
        unrendered = bool(before and rejection(before))
        return rebooted_by([pool for pool in pools if not (unrendered and has_it(pool, pool.target))], has_it)

    def template(self, pool: Pool) -> Json:
        """The operator's own settings, over which it lays those of a KubeletConfig."""
        templates = filter(is_template, other_writers(pool, self.machine_configs.values(), self.release)[::-1])
        return next((self._settings_in(name_of(config)) for config in templates), None) or {}

    def hand_written(self, pool: Pool) -> str | None:
        """A MachineConfig that replaces the operator's own kubelet.conf."""
        last = other_writers(pool, self.machine_configs.values(), self.release)[-1:]
        return next((name_of(config) for config in last if not is_template(config)), None)

    def _generated(self, config: Json) -> list[Generated]:
        return generated_from({**self.configs, name_of(config): config}.values(), self.pools.values())

    def _settings_in(self, name: str) -> Json | None:
        if name not in self._settings:
            self._settings[name] = rendered_settings(self._source.get(MACHINE_CONFIG, name)) if name else None
        return self._settings[name]
