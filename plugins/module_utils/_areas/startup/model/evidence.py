"""All that is known of how one node starts its pods, from whichever sources there were."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...._domain.kubelet_config.endpoints import Metrics, Stacks
from ...._domain.pools.pools import Pool
from ...._host.mountinfo import is_static
from ...._kube.nodes import Node
from ...._model.data import Json, dig
from .load import Limit
from .pods import claim_references, uids_of
from .slow_pods import SlowPod


@dataclass(eq=False)
class Evidence:
    node: Node
    now: float = 0.0
    pods: Sequence[Json] | None = None  # None where the API's list is unknown.
    all_pods_known: bool = False  # A must-gather has only some namespaces.
    log: Json | None = None  # One entry of the start-up fact's `kubelets`.
    mounts: Json | None = None
    pool: Pool | None = None
    limit: Limit | None = None
    generated: str | None = None  # Where the settings belong, if the node rewrites its kubelet's config.
    no_configz: str = ""  # Why the kubelet could not be asked.
    slow_pods: Sequence[SlowPod] = ()
    stacks: list[Stacks] = field(default_factory=list)
    metrics: Metrics | None = None
    just_deleted: frozenset[str] = frozenset()  # UIDs whose mounts may have gone since the table was read.

    @cached_property
    def references(self) -> int | None:
        return None if self.pods is None else claim_references(self.pods)

    @property
    def saturated(self) -> bool:
        return bool(self.limit and self.references and self.limit.saturated_by(self.references))

    def signal(self, cause: str) -> Json:
        """The log's recent complaints of one kind: their count, and the last one's time and message."""
        return dict(dig(self.log, "signals", cause, default={}))

    def suffering(self, cause: str) -> list[SlowPod]:
        return [delayed for delayed in self.slow_pods if delayed.cause == cause and (delayed.waiting or delayed.slow)]

    @cached_property
    def unknown_pods(self) -> list[str]:
        """The UIDs that have mounts and no Pod."""
        mounted = dig(self.mounts, "pod_uids", default=[])
        if not mounted or self.pods is None or not self.all_pods_known:
            return []
        known = {uid for pod in self.pods for uid in uids_of(pod)}
        listed = {*mounted, *dig(self.mounts, "network_pod_uids", default=[])}
        return sorted(uid for uid in listed if uid not in known and not is_static(uid))

    @property
    def table_is_foreign(self) -> bool:
        """Every node runs some pod with a token, so a table that shares no pod with the API is of another time."""
        mounted = [uid for uid in dig(self.mounts, "pod_uids", default=[]) if not is_static(uid)]
        return len(mounted) > 1 and set(mounted) <= set(self.unknown_pods)

    @property
    def orphans(self) -> list[str]:
        return [] if self.table_is_foreign else [uid for uid in self.unknown_pods if uid not in self.just_deleted]
