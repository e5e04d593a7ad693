"""Whether a node has a volume backlog, which pods wait in it, and how serious it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.kubelet_log.symptoms import RECENT_SECONDS, SLOW_SECONDS, THROTTLE
from ...._domain.scheduling.constraints import lasting_taints, taint_obstacles
from ...._kube.objects import name_of, namespace_of
from ...._model.data import dig
from .evidence import Evidence
from .pods import sandbox_delay
from .slow_pods import SlowPod

LOWEST_DEFAULT_QPS = 5  # Before Kubernetes 1.27.
_PROMPT_PODS = 3  # This many in a row show that a backlog has cleared.
THROTTLED_SECONDS = 0.1  # A mean wait that only a saturated limiter gives.


def waits_of(evidence: Evidence) -> list[SlowPod]:
    """A pod that merely has not started is counted only where the numbers or the goroutines point this way too."""
    suspected = evidence.saturated or throttled_samples(evidence) >= max(1, len(evidence.stacks))
    waits = [
        delayed
        for delayed in evidence.slow_pods
        if delayed.slow
        and (
            (delayed.waits_for_the_kubelet and (delayed.timeouts or len(delayed.stages) != 1 or not delayed.waiting))
            or (suspected and (delayed.waits_for_the_kubelet or not (delayed.stage or delayed.cause)))
        )
    ]
    return waits or (list(_slow_sandboxes(evidence)) if suspected else [])


def severity_of(evidence: Evidence) -> str | None:
    waits = waits_of(evidence)
    if is_refuted(evidence, waits):
        return None
    if waits and not has_cleared(evidence, waits):
        quiet = dig(evidence.log, "seconds_since_slow_wait", default=0) > RECENT_SECONDS
        return "warning" if quiet and not any(wait.waiting for wait in waits) else "error"
    if evidence.saturated or _is_only_sampled(evidence):
        return "warning"
    # A restart alone fixes nothing, so without the numbers a backlog from before it is still worth a note.
    earlier = not evidence.all_pods_known and dig(evidence.log, "longest_wait_seconds", default=0) >= 2 * SLOW_SECONDS
    return "info" if waits or earlier else None


def references_needed(seconds: float, qps: int) -> int:
    """The fewest that give such a wait. A pod waits for at most two passes, of two requests for each reference."""
    return round(seconds * qps / 4)


def is_refuted(evidence: Evidence, waits: Sequence[SlowPod]) -> bool:
    """The node has far too few claims for a backlog to explain its waits, and nothing shows its limiter at work."""
    if not waits or has_cleared(evidence, waits) or evidence.references is None or evidence.saturated:
        return False
    if throttled_samples(evidence) or _is_timed_in_the_limiter(evidence) or evidence.signal(THROTTLE):
        return False
    # A must-gather lacks the users' pods, but those do not run on a tainted control plane.
    node = evidence.node
    keeps_users_away = node.is_control_plane and any(taint_obstacles({}, lasting_taints(node)))
    # Saved output with no pod but those that wait is an excerpt.
    has_other_pods = len(evidence.pods or ()) > sum(wait.pod is not None for wait in waits)
    if not (has_other_pods and (evidence.all_pods_known or keeps_users_away)):
        return False
    limit = evidence.limit
    qps = limit.qps if limit and not limit.assumed else LOWEST_DEFAULT_QPS
    return 2 * evidence.references < references_needed(max(wait.seconds for wait in waits), qps)


def _slow_sandboxes(evidence: Evidence) -> Iterator[SlowPod]:
    for pod in [] if evidence.log else evidence.pods or ():
        seconds, ended = sandbox_delay(pod) or (0, 0)
        if seconds >= SLOW_SECONDS and evidence.now - ended < RECENT_SECONDS:
            yield SlowPod(namespace_of(pod), name_of(pod), None, seconds, False, True, "its conditions")


def has_cleared(evidence: Evidence, waits: Sequence[SlowPod]) -> bool:
    if any(wait.waiting for wait in waits):
        return False
    long_ago = dig(evidence.log, "seconds_since_slow_wait", default=0) > RECENT_SECONDS
    light = evidence.all_pods_known and evidence.limit is not None and not evidence.saturated
    return bool(dig(evidence.log, "prompt_pods_since", default=0) >= _PROMPT_PODS or (long_ago and light))


def throttled_samples(evidence: Evidence) -> int:
    return sum(stacks.populator == "throttled" for stacks in evidence.stacks)


def _is_only_sampled(evidence: Evidence) -> bool:
    """Saved goroutines or metrics that show the limiter at work, with no pods or no limit to hold them against."""
    sampled = throttled_samples(evidence) or _is_timed_in_the_limiter(evidence)
    return not (evidence.references and evidence.limit) and bool(sampled)


def _is_timed_in_the_limiter(evidence: Evidence) -> bool:
    metrics = evidence.metrics
    return metrics is not None and max(metrics.limiter_wait or 0, metrics.claim_read or 0) >= THROTTLED_SECONDS
