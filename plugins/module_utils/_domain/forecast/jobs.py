"""Whether a Job survives the eviction of its pods."""

from __future__ import annotations

from collections.abc import Sequence

from ..._kube.objects import annotations_of
from ..._model.data import Json, dig
from ..._model.forecast import Prediction

_DEFAULT_BACKOFF_LIMIT = 6
_TERMINATED, _KILLED = 143, 137  # The exit codes after SIGTERM and SIGKILL.
_INDEX_FAILURES = "batch.kubernetes.io/job-index-failure-count"
_CURE = "Wait until it has finished. For the next one, let its first podFailurePolicy rule ignore DisruptionTarget."


def loss_of(job: Json, pods: Sequence[Json]) -> Prediction | None:
    """`pods` are those of its pods that are evicted."""
    if loss := _loss_on_exit(job, pods, _TERMINATED):
        return loss
    loss = _loss_on_exit(job, pods, _KILLED)
    return loss and Prediction("at_risk", f"if it has to be killed (exit code {_KILLED}), {loss.reason}", _CURE)


def _loss_on_exit(job: Json, pods: Sequence[Json], code: int) -> Prediction | None:
    """Each pod counts as a failure, unless the first rule that matches says otherwise."""
    spec = job.get("spec") or {}
    rules = dig(spec, "podFailurePolicy", "rules", default=())
    action = next((rule.get("action") for rule in rules if _matches(rule, code)), "Count")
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


def _matches(rule: Json, code: int) -> bool:
    if codes := rule.get("onExitCodes"):
        return (code in (codes.get("values") or ())) is (codes.get("operator") == "In")
    patterns = rule.get("onPodConditions") or ()
    return any(one.get("type") == "DisruptionTarget" and one.get("status", "True") == "True" for one in patterns)
