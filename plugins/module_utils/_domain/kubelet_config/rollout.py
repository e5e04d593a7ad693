"""Waiting until the operator has accepted a KubeletConfig, and a pool's kubelets run with its settings."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from ..._kube.nodes import Node
from ..._kube.objects import name_of
from ..._kube.run import ClusterRun
from ..._model.data import Json, dig
from ..._model.errors import NodecareError, Unavailable
from ..._model.text import listed
from ..._model.waiting import Waiter
from ..pools.configs import MACHINE_CONFIG, selects_config, sources
from ..pools.generators import KUBELET_CONFIG, is_judged, rejection
from ..pools.pools import Pool
from ..pools.rollout import wait_for_rollout
from .endpoints import parse_configz, read_endpoint
from .kubelet_configs import order_that_renders, rendered_settings
from .settings import shows

OWNER = "pool_kubelet_config"
_VERDICT_SECONDS = 30
# Old releases do not say which spec a status is about, so there the one from before a write stands only after this.
_OLD_VERDICT_SECONDS = 10


class Rejected(NodecareError):
    """The operator does not take the KubeletConfig."""


class OperatorAnswer:
    """What the operator says of a KubeletConfig. `before` is that config from before this run's write, if any."""

    def __init__(self, run: ClusterRun, name: str, before: Json | None) -> None:
        self._run, self._name, self._before = run, name, before
        self._started, self._accepted = time.monotonic(), False

    def is_in(self) -> bool:
        """Raises if it is a rejection."""
        if not self._accepted:
            config = self._run.client.get(KUBELET_CONFIG, self._name)
            if config is not None and (not is_judged(config) or self._may_be_old(config)):
                return False
            if reason := config and rejection(config):
                raise Rejected(f"The Machine Config Operator rejects the KubeletConfig {self._name}: {reason}.")
            self._accepted = True
        return True

    def wait(self) -> bool:
        left = min(_VERDICT_SECONDS, self._run.params["timeout"]) - (time.monotonic() - self._started)
        return Waiter(left).until(self.is_in)

    def _may_be_old(self, config: Json) -> bool:
        unchanged = self._run.changed and config["status"] == dig(self._before, "status")
        young = time.monotonic() - self._started < _OLD_VERDICT_SECONDS
        return unchanged and young and not dig(config, "status", "observedGeneration")


def await_settings(
    run: ClusterRun,
    expected: Mapping[Pool, Json],
    verdict: OperatorAnswer,
    removed: Sequence[str],
    release: tuple[int, int] | None,
) -> None:
    """`expected` has the settings that each pool's kubelets must show, and `removed` the configs that must leave it."""
    by_name = {pool.name: settings for pool, settings in expected.items()}
    targets: dict[str, Json] = {}
    answers: dict[tuple[str, ...], bool] = {}

    def is_rendered(pool: Pool, rendered: Json) -> bool:
        # Once the verdict is in, the generated configs are final, so only a new target can change the answer.
        key = (pool.target, *sources(pool))
        if key not in answers and verdict.is_in():
            configs = {name_of(config): config for config in run.client.list(MACHINE_CONFIG)}
            selected = {name for name, config in configs.items() if selects_config(pool, config)}
            listed_rightly = selected == set(sources(pool)) and selected.isdisjoint(removed)
            answers[key] = listed_rightly and order_that_renders(pool, configs, release) is not None
            targets[pool.target] = rendered
            if answers[key] and run.changed:
                _require_rendered(pool, by_name[pool.name], rendered)
        return answers.get(key, False)

    def canary(pool: Pool, node: Node) -> str | None:
        settings = by_name[pool.name]
        try:
            running = parse_configz(read_endpoint(run.client, node.name, "configz")) if settings else None
        except Unavailable:
            running = None
            run.warn(
                "Some nodes' settings were confirmed in the rendered config only, as their configz was not readable."
            )
        running = running or rendered_settings(targets[pool.target]) or {}
        wrong = [field for field, value in settings.items() if not shows(value, running.get(field))]
        return f"its kubelet does not run with the new {listed(wrong)}" if wrong else None

    wait_for_rollout(
        run, list(expected), timeout=run.params["timeout"], owner=OWNER, is_rendered=is_rendered, canary=canary
    )


def _require_rendered(pool: Pool, settings: Json, rendered: Json) -> None:
    """The operator picks its first node some seconds after it has rendered, so the write can still be taken back."""
    found = rendered_settings(rendered)
    if found and (wrong := [field for field, value in settings.items() if not shows(value, found.get(field))]):
        raise Rejected(f"The Machine Config Operator has rendered another {listed(wrong)} for pool {pool.name}.")
