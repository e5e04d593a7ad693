"""Whether a Deployment can run one more replica for the length of a drain, and what must be raised for that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..._kube.argo_cd import application_of, leaves_alone, read_applications
from ..._kube.client import FIELD_MANAGER
from ..._kube.kinds import Kind
from ..._kube.lookup import list_if_possible
from ..._kube.objects import annotations_of, controller_of, holds, name_of, namespace_of
from ..._kube.ownership import gitops_owner
from ..._kube.source import Source
from ..._model.data import Json, dig
from ..scheduling.volumes import Volume
from .quotas import Quotas
from .surge_record import is_surged, surge_record

HPA = Kind("HorizontalPodAutoscaler", "horizontalpodautoscalers", "autoscaling", ("v2",), namespaced=True)
SCALED_OBJECT = Kind("ScaledObject", "scaledobjects", "keda.sh", ("v1alpha1",), namespaced=True)
CANNOT_RUN_TWO = "surge-cannot-run"
WOULD_BE_REVERTED = "surge-would-be-reverted"
WOULD_NOT_HELP = "surge-would-not-help"
_KEDA_PAUSED = "autoscaling.keda.sh/paused"


@dataclass(frozen=True)
class Scaler:
    """An autoscaler, which would put the count back unless its minimum is raised."""

    kind: Kind
    minimum: str
    maximum: str
    default_maximum: int


SCALERS = (
    Scaler(SCALED_OBJECT, "minReplicaCount", "maxReplicaCount", 100),
    Scaler(HPA, "minReplicas", "maxReplicas", 0),
)


def usual_replicas(deployment: Json) -> int:
    """Without the extra one that a killed run may have left."""
    record, now = surge_record(deployment), int(dig(deployment, "spec", "replicas", default=1))
    return record.before or 0 if record and record.still_holds(deployment) else now


class SurgeRules:
    def __init__(self, source: Source, quotas: Quotas) -> None:
        self._source, self._quotas = source, quotas

    def scaler_of(self, deployment: Json) -> tuple[Scaler, Json] | None:
        """KEDA comes first, since it keeps an HPA of its own."""
        for scaler, objects in self._scalers:
            for one in objects or ():
                target = dig(one, "spec", "scaleTargetRef", default={})
                aimed_at = namespace_of(one), target.get("kind", "Deployment"), target.get("name")
                if aimed_at == (namespace_of(deployment), "Deployment", name_of(deployment)):
                    return scaler, one
        return None

    def objections(self, deployment: Json, pod: Json, volumes: Sequence[Volume]) -> Iterator[tuple[str, str]]:
        """Each as the id of its refusal, and the reason."""
        strategy = dig(deployment, "spec", "strategy", default={})
        if strategy.get("type") == "Recreate" or str(dig(strategy, "rollingUpdate", "maxSurge")) in ("0", "0%"):
            yield CANNOT_RUN_TWO, "its strategy says that no extra pod may run"
        for volume in (volume for volume in volumes if volume.is_for_one_node):
            yield CANNOT_RUN_TWO, f"only one node at a time can use its claim {name_of(volume.claim)}"
        if not is_surged(deployment):
            for full in self._quotas.exceeded([], [pod]):
                yield CANNOT_RUN_TWO, f"the quota {full.quota.name} has no {full.resource} left for another pod"
            if why := _why_it_does_not_settle(deployment):
                yield CANNOT_RUN_TWO, why
        changed = [(deployment, "replicas")]
        if found := self.scaler_of(deployment):
            scaler, raw = found
            changed.append((raw, scaler.minimum))
            if _is_paused(raw):
                yield WOULD_BE_REVERTED, f"the {scaler.kind.kind} {name_of(raw)} is paused"
            if dig(raw, "spec", scaler.maximum, default=scaler.default_maximum) <= usual_replicas(deployment):
                yield WOULD_BE_REVERTED, f"the {scaler.kind.kind} {name_of(raw)} is at its {scaler.maximum}"
        for obj, field in changed:
            if owner := self._owner(obj, field):
                yield WOULD_BE_REVERTED, f"{owner} would put the {field} of {obj['kind']} {name_of(obj)} back"

    @cached_property
    def _scalers(self) -> list[tuple[Scaler, list[Json] | None]]:
        return [(scaler, list_if_possible(self._source, scaler.kind)) for scaler in SCALERS]

    def _owner(self, obj: Json, field: str) -> str | None:
        if owner := controller_of(obj):
            return f"the operator of {owner.get('kind')} {owner.get('name')}"
        application = application_of(obj, read_applications(self._source, [obj]))
        return (
            None if leaves_alone(application, obj, ("spec", field), FIELD_MANAGER) else gitops_owner(obj, "spec", field)
        )


def _why_it_does_not_settle(deployment: Json) -> str | None:
    """During a rollout a further replica is shared out among the revisions, and may go to the one that fails."""
    status = deployment.get("status") or {}
    if status.get("updatedReplicas", 0) < status.get("replicas", 0):
        return "its rollout has not finished"
    if status.get("unavailableReplicas") or holds(deployment, "ReplicaFailure"):
        return "it already lacks a replica that does not become available"
    return None


def _is_paused(scaler: Json) -> bool:
    annotations = annotations_of(scaler)
    return f"{_KEDA_PAUSED}-replicas" in annotations or str(annotations.get(_KEDA_PAUSED)).lower() == "true"
