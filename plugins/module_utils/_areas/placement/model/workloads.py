"""A Deployment or DaemonSet with its pods."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...._kube.objects import condition, controller_of, holds, labels_of, name_of
from ...._kube.pods import is_active, node_name_of
from ...._kube.selectors import selects
from ...._model.data import Json, dig


@dataclass(frozen=True, eq=False)
class Workload:
    raw: Json
    pods: Sequence[Json] | None  # Less those that have ended or are ending. None where pods cannot be read.

    @property
    def name(self) -> str:
        return name_of(self.raw)

    @property
    def kind(self) -> str:
        return str(self.raw["kind"])

    @property
    def is_daemon(self) -> bool:
        return self.kind == "DaemonSet"

    @property
    def template(self) -> Json:
        return dict(dig(self.raw, "spec", "template", "spec", default={}))

    @property
    def replicas(self) -> int:
        return (
            self._count("desiredNumberScheduled")
            if self.is_daemon
            else int(dig(self.raw, "spec", "replicas", default=1))
        )

    @property
    def node_names(self) -> list[str]:
        return sorted(set(filter(None, map(node_name_of, self.pods or ()))))

    @property
    def observed(self) -> bool:
        return bool(self._count("observedGeneration") >= dig(self.raw, "metadata", "generation", default=0))

    @property
    def updated(self) -> bool:
        """Every pod is of the present template."""
        current, total = (
            ("updatedNumberScheduled", "currentNumberScheduled") if self.is_daemon else ("updatedReplicas", "replicas")
        )
        if not self.raw.get("status"):
            return True  # Nothing tells of a rollout, so its pods speak for themselves.
        return self.observed and self._count(current) >= self._count(total)

    @property
    def available(self) -> int:
        return self._count("numberAvailable" if self.is_daemon else "availableReplicas")

    @property
    def stall(self) -> str | None:
        """Why its rollout will not finish by itself."""
        if dig(self.raw, "spec", "paused"):
            return "it is paused"
        if dig(self.raw, "spec", "updateStrategy", "type") == "OnDelete":
            return "its update strategy is OnDelete"
        if holds(self.raw, "ReplicaFailure"):
            return str(condition(self.raw, "ReplicaFailure").get("message"))
        progress = condition(self.raw, "Progressing")
        return (
            str(progress.get("message")).rstrip(".") if progress.get("reason") == "ProgressDeadlineExceeded" else None
        )

    def _count(self, field: str) -> int:
        return int(dig(self.raw, "status", field, default=0))


def with_pods(raws: Sequence[Json], pods: Sequence[Json] | None) -> list[Workload]:
    by_owner: dict[tuple[str, str], list[Json]] = {}
    for pod in filter(is_active, pods or ()):
        owner = controller_of(pod) or {}
        kind, name = owner.get("kind", ""), owner.get("name", "")
        by_owner.setdefault(
            ("Deployment", name.rpartition("-")[0]) if kind == "ReplicaSet" else (kind, name), []
        ).append(pod)

    def pods_of(raw: Json) -> list[Json]:
        near = [*by_owner.get((raw["kind"], name_of(raw)), ()), *by_owner.get(("", ""), ())]
        return [pod for pod in near if selects(dig(raw, "spec", "selector"), labels_of(pod))]

    return [Workload(raw, None if pods is None else pods_of(raw)) for raw in sorted(raws, key=name_of)]
