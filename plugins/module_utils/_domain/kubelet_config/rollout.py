"""Waiting until a pool's kubelets run with the settings of a KubeletConfig."""

from __future__ import annotations

import time
from collections.abc import Sequence

from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._model.data import Json, dig
from ..._model.errors import NodecareError, Unavailable
from ..._model.text import listed
from ..pools.configs import sources
from ..pools.pools import Pool
from ..pools.rollout import wait_for_rollout
from .endpoints import parse_configz, read_endpoint
from .kubelet_configs import KUBELET_CONFIG, rendered_settings
from .settings import shows

OWNER = "pool_kubelet_config"
# Taking back a value that equals the operator's own changes no file, which only the passing of time can show.
_SECONDS_TO_RENDER = 60


def await_settings(run: ClusterRun, pools: Sequence[Pool], name: str, settings: Json, removed: Sequence[str]) -> None:
    """With no settings, it waits for their removal: of the generated configs named, or from the KubeletConfig."""
    before, started = {pool.name: pool.target for pool in pools}, time.monotonic()

    def is_rendered(pool: Pool, rendered: Json) -> bool:
        if removed:
            return not set(removed) & set(sources(pool))
        if not settings:
            return (
                not run.changed or pool.target != before[pool.name] or time.monotonic() - started > _SECONDS_TO_RENDER
            )
        if shows(settings, rendered_settings(rendered) or {}):
            return True
        config = run.client.get(KUBELET_CONFIG, name)
        # A failure from before this write is about the old settings, unless the operator lets it stand.
        if dig(config, "metadata", "generation") == 1 or not run.changed or time.monotonic() - started > 10:
            _fail_if_rejected(config, name)
        return False

    def canary(pool: Pool, node: Node) -> str | None:
        try:
            running = parse_configz(read_endpoint(run.client, node.name, "configz")) if settings else None
        except Unavailable:
            run.warn(
                "The settings were confirmed in the rendered config only, as the kubelets' configz is not readable."
            )
            return None
        wrong = [field for field, value in settings.items() if running and not shows(value, running.get(field))]
        return f"its kubelet does not run with the new {listed(wrong)}" if wrong else None

    wait_for_rollout(
        run, list(before), timeout=run.params["timeout"], owner=OWNER, is_rendered=is_rendered, canary=canary
    )


def _fail_if_rejected(config: Json | None, name: str) -> None:
    last = dig(config, "status", "conditions", default=[])[-1:]
    if last and last[0].get("type") == "Failure":
        raise NodecareError(
            f"The Machine Config Operator rejects the KubeletConfig {name}: {last[0].get('message')}. "
            "Correct the settings, and run this again."
        )
