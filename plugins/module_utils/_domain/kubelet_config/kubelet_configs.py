"""OpenShift's KubeletConfigs. Each becomes a whole kubelet.conf, so of several that reach a pool only one counts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Optional

from ..._kube.objects import annotations_of, labels_of, name_of
from ..._kube.selectors import selects
from ..._model.data import Json, dig
from ..pools.configs import ROLE_LABEL, in_merge_order
from ..pools.files import KUBELET_CONF, KUBELET_FILES, LOG_LEVEL, NODE_SIZING, digest_of, file_content
from ..pools.generators import rejection
from ..pools.phase import PREFIX
from ..pools.pools import Pool

SUFFIX = PREFIX + "mc-name-suffix"
# The operator moves these keys of systemReserved out of kubelet.conf, into the node sizing file.
SIZING_VARIABLES = {"cpu": "CPU", "memory": "MEMORY", "ephemeral-storage": "ES"}

Release = Optional[tuple[int, int]]

_FROM_KUBELET_CONFIG = re.compile(r"99-.+-generated-kubelet(-\d+)?")
_FROM_TEMPLATE = re.compile(r"01-.+-kubelet|9[78]-.+-generated-kubelet")


@dataclass(frozen=True)
class Generated:
    """The MachineConfig that the operator makes of a KubeletConfig, for one pool that this selects."""

    name: str
    pool: str
    origin: Json


def is_for(config: Json, pool: Pool) -> bool:
    selector = dig(config, "spec", "machineConfigPoolSelector", default={})
    return any(selector.values()) and selects(selector, labels_of(pool.raw))


def generated_from(configs: Iterable[Json], pools: Iterable[Pool]) -> list[Generated]:
    accepted = (config for config in configs if SUFFIX in annotations_of(config) or not rejection(config))
    by_age = sorted(accepted, key=lambda config: dig(config, "metadata", "creationTimestamp", default="~"))
    generated = []
    for pool in pools:
        own = [config for config in by_age if is_for(config, pool)]
        taken = [annotations_of(config)[SUFFIX] for config in own if SUFFIX in annotations_of(config)]
        for config in own:
            suffix = annotations_of(config).get(SUFFIX)
            if suffix is None:  # The operator has yet to see it, and will give it the next number.
                suffix = str(max(int(text) if text.isdecimal() else 0 for text in taken) + 1) if taken else ""
                taken.append(suffix)
            generated.append(Generated(f"99-{pool.name}-generated-kubelet{suffix and '-'}{suffix}", pool.name, config))
    return generated


def files_of(config: Json | None) -> dict[str, object]:
    """The files that the operator generates from a KubeletConfig, each with the values that decide its content."""
    if config is None:
        return {}
    settings = settings_of(config)
    reserved = settings.pop("systemReserved", None) or {}
    sizing = {key: value for key, value in reserved.items() if key in SIZING_VARIABLES}
    automatic, level = dig(config, "spec", "autoSizingReserved"), dig(config, "spec", "logLevel")
    return {
        KUBELET_CONF: (settings, {key: value for key, value in reserved.items() if key not in sizing}),
        **({NODE_SIZING: (sizing, automatic)} if sizing or automatic is not None else {}),
        **({LOG_LEVEL: level} if level is not None else {}),
    }


def other_writers(pool: Pool, configs: Iterable[Json], release: Release, path: str = KUBELET_CONF) -> list[Json]:
    """The MachineConfigs that give the pool this file and come from no KubeletConfig, in merge order."""
    writers = (one for one in configs if digest_of(one, path) and not _FROM_KUBELET_CONFIG.fullmatch(name_of(one)))
    return in_merge_order(pool, writers, release)


def is_template(config: Json) -> bool:
    return bool(_FROM_TEMPLATE.fullmatch(name_of(config)))


def in_effect(
    pool: Pool,
    generated: Sequence[Generated],
    release: Release,
    configs: Iterable[Json] | None = None,
    path: str = KUBELET_CONF,
) -> Generated | None:
    """The one whose copy of a file the pool gets. None where another MachineConfig comes after them all.

    A custom pool selects the worker pool's too, but from 4.15 its own `97-` config replaces their kubelet.conf.
    Where the MachineConfigs are not given, it is taken to have one.
    """

    def stub(name: str, role: str) -> Json:
        return {"metadata": {"name": name, "labels": {ROLE_LABEL: role}}}

    stubs = [stub(entry.name, entry.pool) for entry in generated if path in files_of(entry.origin)]
    usual = [stub(f"97-{pool.name}-generated-kubelet", pool.name)]
    others = usual if configs is None else other_writers(pool, configs, release, path)
    last = [name_of(config) for config in in_merge_order(pool, [*stubs, *others], release)][-1:]
    return next((entry for entry in reversed(generated) if entry.name in last), None)


def order_that_renders(pool: Pool, configs: Mapping[str, Json], release: Release) -> tuple[int, int] | None:
    """A release whose merge order gives the kubelet's files in the pool's target. None if these configs do not."""
    for order in [release] if release else [(4, 15), (4, 14)]:
        last_first = in_merge_order(pool, configs.values(), order)[::-1]
        merged = {
            path: next(filter(None, (digest_of(one, path) for one in last_first)), None) for path in KUBELET_FILES
        }
        if all(digest == digest_of(configs.get(pool.target), path) for path, digest in merged.items()):
            return order
    return None


def settings_of(config: Json | None) -> Json:
    return dict(dig(config, "spec", "kubeletConfig", default={}))


def rendered_settings(machine_config: Json | None) -> Json | None:
    """What a whole MachineConfig has the kubelet run with, or None if it has no kubelet.conf that can be read."""
    import yaml

    spec = dig(machine_config, "spec")
    try:
        settings = yaml.safe_load(file_content(spec, KUBELET_CONF) or b"")
    except (ValueError, yaml.YAMLError):
        return None
    if not isinstance(settings, dict):
        return None
    sizing = dict(
        re.findall(r"^(\w+)=(\S*)", (file_content(spec, NODE_SIZING) or b"").decode(errors="replace"), re.MULTILINE)
    )
    if sizing.get("NODE_SIZING_ENABLED") == "false":
        settings["systemReserved"] = {
            key: sizing.get(f"SYSTEM_RESERVED_{name}") for key, name in SIZING_VARIABLES.items()
        }
    return settings
