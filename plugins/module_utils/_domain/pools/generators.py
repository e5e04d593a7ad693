"""The objects from which MachineConfigs are generated.

While the operator rejects a KubeletConfig or a ContainerRuntimeConfig, it renders nothing for its pools.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable

from ..._kube.kinds import Kind
from ..._kube.objects import labels_of, name_of
from ..._kube.selectors import selects
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..._model.errors import Unavailable
from ..observation import listing
from .pools import GROUP, Pool

KUBELET_CONFIG = Kind("KubeletConfig", "kubeletconfigs", GROUP)
RUNTIME_CONFIG = Kind("ContainerRuntimeConfig", "containerruntimeconfigs", GROUP)
PERFORMANCE_PROFILE = Kind("PerformanceProfile", "performanceprofiles", "performance.openshift.io", ("v2",))
PERFORMANCE_PROFILES = listing(PERFORMANCE_PROFILE)


def is_judged(config: Json) -> bool:
    """Whether its status is about its present spec. Old releases do not record which spec they judged."""
    judged = dig(config, "status", "observedGeneration")
    return bool(dig(config, "status", "conditions")) and judged in (None, 0, dig(config, "metadata", "generation"))


def rejection(config: Json) -> str | None:
    """The operator's reason, if it rejects the config as it is now."""
    last = config["status"]["conditions"][-1] if is_judged(config) else {}
    failed = last.get("type") == "Failure" or (last.get("type") == "Accepted" and last.get("status") != "True")
    return str(last.get("message") or "it gives no reason").removeprefix("Error: ").rstrip(".") if failed else None


def holds_up(config: Json, pool: Pool) -> bool:
    """An empty selector gives the settings to no pool, and yet holds up every one."""
    selector = dig(config, "spec", "machineConfigPoolSelector")
    return rejection(config) is not None and selects(selector, labels_of(pool.raw))


def rejected_configs(source: Source, release: tuple[int, int] | None) -> list[Json]:
    """Those that stop rendering, which none does before 4.14."""
    found: list[Json] = []
    if release is None or release >= (4, 14):
        for kind in (KUBELET_CONFIG, RUNTIME_CONFIG):
            with contextlib.suppress(Unavailable):
                found += filter(rejection, source.list(kind))
    return found


def why_not_rendering(pool: Pool, rejected: Iterable[Json]) -> str | None:
    config = next((config for config in rejected if holds_up(config, pool)), None)
    if config is None:
        return None
    return (
        f"The operator renders nothing for pool {pool.name} while it rejects the {config['kind']} {name_of(config)}: "
        f"{rejection(config)}. Correct or delete that one first."
    )
