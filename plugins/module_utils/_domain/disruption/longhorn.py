"""Which of Longhorn's volumes keep a node from being drained."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from ..._kube.kinds import Kind
from ..._kube.lookup import list_if_possible
from ..._kube.objects import name_of
from ..._kube.source import Source
from ..._model.data import Json, dig

_VERSIONS = ("v1beta2", "v1beta1")
REPLICA = Kind(
    "Replica",
    "replicas",
    "longhorn.io",
    _VERSIONS,
    namespaced=True,
    keep={
        "metadata": {"name": True, "namespace": True},
        "spec": dict.fromkeys(("nodeID", "volumeName", "healthyAt", "failedAt"), True),
        "status": {"currentState": True},
    },
)


def _policy_only(setting: Json) -> Json:
    """Other settings name backup targets and registries."""
    metadata = {key: dig(setting, "metadata", key) for key in ("name", "namespace")}
    return {"metadata": metadata, "value": setting.get("value") if metadata["name"] == _POLICY else None}


_POLICY = "node-drain-policy"
SETTING = Kind("Setting", "settings", "longhorn.io", _VERSIONS, namespaced=True, keep=_policy_only)
LONGHORN_KINDS = (REPLICA, SETTING)
_DEFAULT_POLICY, _RUNNING_ONLY = "block-if-contains-last-replica", "allow-if-replica-is-stopped"


class Longhorn:
    def __init__(self, source: Source) -> None:
        self._source = source

    def last_replicas_on(self, node: str, out: Collection[str]) -> list[str] | None:
        """The volumes with no healthy replica on a node that stays. None if the replicas could not be read."""
        if self._policy not in (_DEFAULT_POLICY, _RUNNING_ONLY):
            return []
        if self._replicas is None:
            return None
        healthy = [one for one in self._replicas if dig(one, "spec", "healthyAt") and not dig(one, "spec", "failedAt")]
        elsewhere = {one["spec"].get("volumeName") for one in healthy if one["spec"].get("nodeID") not in (node, *out)}
        here = [one for one in healthy if one["spec"].get("nodeID") == node]
        if self._policy == _RUNNING_ONLY:
            here = [one for one in here if dig(one, "status", "currentState") != "stopped"]
        return sorted({str(one["spec"].get("volumeName")) for one in here} - elsewhere)

    @cached_property
    def _replicas(self) -> list[Json] | None:
        return list_if_possible(self._source, REPLICA)

    @cached_property
    def _policy(self) -> str:
        settings = list_if_possible(self._source, SETTING) or ()
        return next((one["value"] for one in settings if name_of(one) == _POLICY and one["value"]), _DEFAULT_POLICY)
