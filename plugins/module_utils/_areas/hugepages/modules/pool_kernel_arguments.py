"""The pool_kernel_arguments module: predict, refuse or write, and watch the rollout."""

from __future__ import annotations

import time
from collections.abc import Sequence

from ...._domain.pools.configs import (
    MACHINE_CONFIG,
    ROLE_LABEL,
    read_release,
    selects_config,
    sources,
    traced_arguments,
)
from ...._domain.pools.generators import PERFORMANCE_PROFILE, rejected_configs
from ...._domain.pools.pools import Pool
from ...._domain.pools.preflight import (
    read_pools,
    refuse_if_empty,
    refuse_if_held,
    refuse_if_not_rendering,
    refuse_if_others_pending,
    refuse_if_unselected,
)
from ...._domain.pools.rollout import wait_for_rollout
from ...._kube.kinds import POD
from ...._kube.lookup import list_if_possible
from ...._kube.nodes import Node
from ...._kube.objects import labels_of, name_of
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged
from ...._model.errors import NodecareError
from ..model.capacity import missing_pages
from ..model.command_line import texts
from ..model.layout import layout_of
from ..model.objections import harm_to_nodes, objections
from ..model.pool_sizing import resized
from ..model.prediction import Prediction
from ..model.profiles import Profile, generating
from ..model.sizing import by_node
from ..model.state_parts import config_parts
from ..model.wanted_arguments import Request, read_request

OWNER = "pool_kernel_arguments"
_SECONDS_BETWEEN_LISTS = 2


def set_pool_kernel_arguments(run: ClusterRun) -> None:
    request = read_request(run.params)
    writer = _Writer(run, request)
    current = run.client.get(MACHINE_CONFIG, request.name)
    if request.present:
        run.update(
            MACHINE_CONFIG, request.name, writer.patch, create=writer.new_config, known=current, parts=config_parts
        )
    elif current is None or _holds_only_arguments(current):
        writer.predict(current)
        run.remove(MACHINE_CONFIG, request.name, vet=writer.vet_removal)
    else:
        run.update(MACHINE_CONFIG, request.name, writer.patch, known=current, parts=config_parts)
    if run.params["wait"]:
        rollout = _Rollout(run, request.name)
        pools = [writer.affected[name] for name in sorted(writer.affected)]
        wait_for_rollout(
            run,
            pools,
            timeout=run.params["timeout"],
            owner=OWNER,
            is_rendered=rollout.is_rendered,
            canary=rollout.canary,
        )


class _Writer:
    def __init__(self, run: ClusterRun, request: Request) -> None:
        self._run, self._request = run, request
        self._pools, self._release = read_pools(run.client), read_release(run.client)
        self.affected: dict[str, Pool] = {}
        run.result["reboots"] = []

    def new_config(self) -> Json:
        prediction = self.predict(None)
        return {} if prediction.holds_already else prediction.manifest()

    def patch(self, current: Json) -> Json:
        prediction = self.predict(current)
        manifest = prediction.manifest()
        labels = {"metadata": {"labels": manifest["metadata"]["labels"]}} if prediction.moves else {}
        return {**labels, "spec": {"kernelArguments": prediction.wanted or None}} if prediction.write_is_due else {}

    def vet_removal(self, current: Json) -> None:
        self._run.refuse_if_in_git(current)
        if not _holds_only_arguments(current):
            raise NodecareError(f"{self._request.name} has just been given other settings. Run this again.")

    def predict(self, current: Json | None) -> Prediction:
        run, request = self._run, self._request
        prediction = Prediction(request, self._pools, run.client.list(MACHINE_CONFIG), current, self._release)
        self.affected.update({change.pool.name: change.pool for change in prediction.changes})
        run.result["kernel_arguments"] = prediction.wanted
        run.result["pools"] = [
            {
                "name": change.pool.name,
                "kernel_arguments": texts(change.after.words),
                "hugepages": layout_of(change.after.words, change.kernels[0]).to_json(),
            }
            for change in prediction.changes
        ]
        if prediction.holds_already:
            return prediction
        if request.present or (current and not _holds_only_arguments(current)):
            run.declare(prediction.manifest())
        if request.present:
            refuse_if_unselected(run, prediction.selecting, request.role or "", self._pools)
        if prediction.write_is_due:
            self._vet(prediction)
        if request.present and run.params["wait"] and not run.manifests_dir:
            refuse_if_empty(run, prediction.selecting)
        return prediction

    def _vet(self, prediction: Prediction) -> None:
        run, name, current = self._run, self._request.name, prediction.current or {}
        rolling = [change.pool for change in prediction.changes if change.reboots or prediction.moves]
        run.result["reboots"] = prediction.reboots
        generated = generating(map(Profile, list_if_possible(run.client, PERFORMANCE_PROFILE) or ()), self._pools)
        for objection in objections(prediction, generated):
            run.refuse(*objection)
        pods = list_if_possible(run.client, POD) if any(resized(change, {}) for change in prediction.changes) else []
        if pods is None:
            run.warn("The pods cannot be listed, so it was not checked that they still fit their nodes.")
        for objection in harm_to_nodes(prediction, generated, by_node(pods or ())):
            run.refuse(*objection)
        if prediction.moves and (role := labels_of(current).get(ROLE_LABEL)):
            run.refuse(
                "other-pool",
                f"{name} exists for the role {role}, whose nodes would lose it and reboot. Choose another name.",
            )
        run.refuse_if_in_git(current, "spec", "kernelArguments")
        if not run.manifests_dir:
            refuse_if_others_pending(run, rolling, [name], ["kernelArguments"])
            # A removal is never held back: it may be the rollback.
            if self._request.present:
                refuse_if_not_rendering(run, rolling, rejected_configs(run.client, self._release))
            if self._request.present and run.params["wait"]:
                refuse_if_held(run, rolling, [name])
        elif not _holds_only_arguments(current):
            run.warn(f"{name} has other settings too, which the manifest leaves out. Merge it into your copy.")


class _Rollout:
    def __init__(self, run: ClusterRun, name: str) -> None:
        self._run, self._name = run, name
        self._confirmed: dict[str, Json] = {}
        self._configs: Sequence[Json] = ()
        self._listed_at = float("-inf")

    def is_rendered(self, pool: Pool, rendered: Json) -> bool:
        if pool.target in self._confirmed:
            return True
        if time.monotonic() - self._listed_at > _SECONDS_BETWEEN_LISTS:
            self._configs, self._listed_at = self._run.client.list(MACHINE_CONFIG), time.monotonic()
        selected = {name_of(config): config for config in self._configs if selects_config(pool, config)}
        is_listed_rightly = (self._name in selected) == (self._name in sources(pool))
        if is_listed_rightly and traced_arguments(pool, selected.values(), rendered) is not None:
            self._confirmed[pool.target] = MACHINE_CONFIG.trimmed(rendered, MACHINE_CONFIG.api_version())
        return pool.target in self._confirmed

    def canary(self, pool: Pool, node: Node) -> str | None:
        return missing_pages(node, self._confirmed[pool.target])


def _holds_only_arguments(config: Json) -> bool:
    """An Ignition section that gives only its version counts as empty."""

    def has_content(value: object) -> bool:
        return any(map(has_content, value.values())) if isinstance(value, dict) else bool(value)

    blanked = {"kernelArguments": None, "config": {"ignition": {"version": None}}}
    return not has_content(merged(dig(config, "spec", default={}), blanked))
