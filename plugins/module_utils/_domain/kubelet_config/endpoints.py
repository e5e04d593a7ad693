"""What a kubelet tells of itself through nodes/proxy: its settings, its goroutines and its metrics."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from urllib.parse import quote

from ..._kube.source import Source
from ..._model.data import Json, dig

_PATIENCE_SECONDS = 8
_SAMPLE = re.compile(
    r"^(rest_client_\w{1,60}_seconds)_(sum|count)\{([^}\n]{0,999})\} ([\d.e+-]{1,40})\r?$", re.MULTILINE
)
_NODE_NAME = re.compile(r'^kubelet_node_name\{node="([\w.-]{1,253})"', re.MULTILINE)
_FEWEST_REQUESTS = 100


def read_endpoint(source: Source, node: str, path: str, query: Json | None = None) -> str:
    return source.text(f"/api/v1/nodes/{quote(node, safe='')}/proxy/{path}", query, _PATIENCE_SECONDS)


def parse_configz(text: str) -> Json | None:
    try:
        settings = dig(json.loads(text), "kubeletconfig")
    except (ValueError, RecursionError):
        return None
    return settings if isinstance(settings, dict) else None


@dataclass(frozen=True)
class Stacks:
    """Where two of the kubelet's loops were at one moment."""

    populator: str | None  # throttled, api or idle.
    sync_loop_blocked: bool
    blocked_minutes: int


def parse_stacks(text: str) -> Stacks | None:
    populator, blocked, minutes, found = None, False, 0, False
    for stack in re.split(r"\r?\n\r?\n", text):
        found = found or stack.lstrip().startswith("goroutine ")
        if "desiredStateOfWorldPopulator)" in stack:
            asking = "findAndAddNewPods" in stack and "rest.(*Request)" in stack
            state = "throttled" if asking and "tryThrottle" in stack else "api" if asking else "idle"
            populator = state if populator in (None, "idle") else populator
        elif "HandlePodCleanups" in stack and "syncLoop" in stack and "[syscall" in stack.lstrip()[:80]:
            waited = re.search(r"(\d{1,9}) minutes", stack.lstrip()[:80])
            blocked, minutes = True, int(waited[1]) if waited else 0
    return Stacks(populator, blocked, minutes) if found else None


@dataclass(frozen=True)
class Metrics:
    """Mean seconds of a GET since the kubelet started. Old kubelets time claims, and new ones their rate limiter."""

    node: str | None
    claim_read: float | None  # The wait in the rate limiter is part of it.
    limiter_wait: float | None
    request: float | None


def parse_metrics(text: str) -> Metrics:
    totals: dict[tuple[str, str], float] = {}
    for metric, part, labels, value in _SAMPLE.findall(text):
        kind = "limiter" if "rate_limiter" in metric else "request" if "request_duration" in metric else None
        if kind == "request" and "url=" in labels:
            kind = "claim" if "/persistentvolumeclaims/" in labels else None
        if kind and 'verb="GET"' in labels and re.fullmatch(r"\d+(\.\d+)?(e[+-]?\d\d?)?", value):
            totals[kind, part] = totals.get((kind, part), 0) + float(value)

    def mean(kind: str) -> float | None:
        count = totals.get((kind, "count"), 0)
        return totals.get((kind, "sum"), 0) / count if count >= _FEWEST_REQUESTS else None

    name = _NODE_NAME.search(text)
    return Metrics(name[1] if name else None, mean("claim"), mean("limiter"), mean("request"))
