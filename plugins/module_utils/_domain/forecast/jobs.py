"""Whether a Job survives the eviction of its pods."""

from __future__ import annotations

from collections.abc import Sequence

from ..._kube.objects import annotations_of
from ..._model.data import Json, dig
from ..._model.forecast import Prediction

_DEFAULT_BACKOFF_LIMIT = 6
_INDEX_FAILURES = "batch.kubernetes.io/job-index-failure-count"
_CURE = "Wait until it has finished. For the next one, add a podFailurePolicy rule that ignores DisruptionTarget."


def loss_of(job: Json, pods: Sequence[Json]) -> Prediction | None:
    """`pods` are those of its pods that are evicted. Each counts as a failure, unless its policy says otherwise."""
    spec = job.get("spec") or {}
    action = next(filter(None, map(_action_on_eviction, dig(spec, "podFailurePolicy", "rules", default=()))), "Count")
    if action == "Ignore":
        return None
    if action != "Count":
        return Prediction("destroyed", f"the podFailurePolicy of its Job answers an eviction with {action}", _CURE)
    if (each := spec.get("backoffLimitPerIndex")) is not None:
        if any(int(annotations_of(pod).get(_INDEX_FAILURES) or 0) >= each for pod in pods):
            return Prediction("destroyed", f"its Job has no retry left for it (backoffLimitPerIndex {each})", _CURE)
        if spec.get("backoffLimit") is None:
            return None
    limit, failed = dig(spec, "backoffLimit", default=_DEFAULT_BACKOFF_LIMIT), dig(job, "status", "failed", default=0)
    if failed + len(pods) <= limit:
        return None
    return Prediction(
        "destroyed", f"its Job would fail: it has failed {failed} times, with backoffLimit {limit}", _CURE
    )


def _action_on_eviction(rule: Json) -> str | None:
    patterns = rule.get("onPodConditions") or ()
    matches = any(one.get("type") == "DisruptionTarget" and one.get("status", "True") == "True" for one in patterns)
    return rule.get("action") if matches else None
