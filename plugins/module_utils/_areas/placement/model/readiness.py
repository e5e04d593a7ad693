"""Telling a pod that is starting from one that will not become Ready."""

from __future__ import annotations

from ...._kube.objects import condition, holds, parse_time
from ...._model.data import Json, dig
from ...._model.text import counted, duration

START_SECONDS = 600  # A Deployment's default progress deadline.
_FAILURES = ("ImagePullBackOff", "CreateContainerConfigError", "InvalidImageName")
_CRASH_LOOP_RESTARTS = 3  # Fewer are common while a node boots.


def why_not_ready(pod: Json, now: float) -> str | None:
    """None for a pod that is Ready, may still be starting, or does not say."""
    if holds(pod, "Ready"):
        return None
    status = pod.get("status") or {}
    for container in (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())):
        reason, restarts = dig(container, "state", "waiting", "reason"), container.get("restartCount", 0)
        if reason == "CrashLoopBackOff" and restarts >= _CRASH_LOOP_RESTARTS:
            return f"is in {reason}, after {counted(restarts, 'restart')}"
        if reason in _FAILURES:
            return f"is in {reason}"
    since = parse_time(condition(pod, "Ready").get("lastTransitionTime"))
    return f"has not been Ready for {duration(now - since)}" if since and now - since > START_SECONDS else None
