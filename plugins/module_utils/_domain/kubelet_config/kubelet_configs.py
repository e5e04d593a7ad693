"""OpenShift's KubeletConfigs. Each becomes a whole kubelet.conf, so of several that reach a pool only one counts."""

from __future__ import annotations

import base64
import gzip
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from ..._kube.kinds import Kind
from ..._kube.objects import annotations_of, labels_of, name_of
from ..._kube.selectors import selects
from ..._model.data import Json, dig
from ..pools.configs import ROLE_LABEL, in_merge_order
from ..pools.phase import PREFIX
from ..pools.pools import GROUP, Pool
from .node_settings import OPENSHIFT_CONFIG

KUBELET_CONFIG = Kind("KubeletConfig", "kubeletconfigs", GROUP)
SUFFIX = PREFIX + "mc-name-suffix"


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
    by_age = sorted(configs, key=lambda config: dig(config, "metadata", "creationTimestamp", default="~"))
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


def in_effect(pool: Pool, generated: Sequence[Generated], release: tuple[int, int] | None) -> Generated | None:
    """A custom pool also gets those of the worker pool."""
    stubs = [{"metadata": {"name": entry.name, "labels": {ROLE_LABEL: entry.pool}}} for entry in generated]
    last = [name_of(stub) for stub in in_merge_order(pool, stubs, release)][-1:]
    return next((entry for entry in reversed(generated) if entry.name in last), None)


def settings_of(config: Json | None) -> Json:
    return dict(dig(config, "spec", "kubeletConfig", default={}))


def rendered_settings(machine_config: Json | None) -> Json | None:
    """The kubelet.conf in a whole MachineConfig, or None if it has none that can be read."""
    import yaml

    files = dig(machine_config, "spec", "config", "storage", "files", default=[])
    contents = next((dig(file, "contents") for file in files if dig(file, "path") == OPENSHIFT_CONFIG), None)
    head, _comma, data = str(dig(contents, "source", default="")).partition(",")
    try:
        content = base64.b64decode(data) if head.endswith("base64") else unquote_to_bytes(data)
        settings = yaml.safe_load(gzip.decompress(content) if dig(contents, "compression") == "gzip" else content)
    except (ValueError, OSError, EOFError, zlib.error, yaml.YAMLError):
        return None
    return settings if isinstance(settings, dict) else None
