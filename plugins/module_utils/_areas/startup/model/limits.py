"""Finding each kubelet's effective QPS, and sampling the slow ones. Only nodes that matter are asked."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Callable

from ...._domain.kubelet_config.endpoints import parse_configz, parse_metrics, parse_stacks, read_endpoint
from ...._domain.kubelet_config.kubelet_configs import (
    generated_from,
    in_effect,
    rendered_settings,
    settings_of,
)
from ...._domain.kubelet_config.node_settings import KUBELET_FACT
from ...._domain.kubelet_log.symptoms import MOUNT_TIMEOUT_SECONDS
from ...._domain.observation import Observer, listing
from ...._domain.pools.configs import MACHINE_CONFIG, RELEASE
from ...._domain.pools.generators import KUBELET_CONFIG
from ...._domain.pools.phase import annotation
from ...._domain.pools.pools import POOLS
from ...._kube.client import ApiError
from ...._kube.objects import name_of
from ...._kube.source import Source
from ...._model.data import Json, dig
from ...._model.errors import Forbidden, Unavailable
from .evidence import Evidence
from .load import LIMIT_SETTINGS, Limit, default_limit, limit_in
from .pods import is_pending, is_unacknowledged, scheduled_at

_FEWEST_REFERENCES = 24  # Fewer cannot saturate even a QPS of 1.
_MOST_ASKED = 200
_MOST_SAMPLED = 10
_SAMPLES = 3
_BUDGET_SECONDS = 30
KUBELET_CONFIGS = listing(KUBELET_CONFIG)


def find_limits(observer: Observer, nodes: Sequence[Evidence], saved: Mapping[str, Json]) -> None:
    busy = [node for node in nodes if (node.references or 0) >= _FEWEST_REFERENCES or _is_slow(node) or node.stacks]
    busy.sort(key=lambda evidence: (not _is_slow(evidence), -(evidence.references or 0)))
    settings = dict(saved)

    def ask(evidence: Evidence) -> None:
        settings[evidence.node.name] = (
            parse_configz(read_endpoint(observer.source, evidence.node.name, "configz")) or {}
        )

    if observer.live:
        _ask_each([evidence for evidence in busy if not evidence.node.silent][:_MOST_ASKED], ask)
    rendered: dict[str, Json | None] = {}
    for evidence in [*busy, *(evidence for evidence in nodes if evidence.metrics and evidence not in busy)]:
        version = evidence.node.info("kubeletVersion") or dig(evidence.log, "version", default="")
        evidence.generated = dig(observer.fact(evidence.node, KUBELET_FACT), "generated")
        evidence.limit = (
            limit_in(settings.get(evidence.node.name), "its configz")
            or _of_node(observer, evidence, version)
            or _of_pool(observer, evidence, rendered)
            or default_limit(version, bool(evidence.pool or annotation(evidence.node, "currentConfig")))
        )


def unacknowledged_pods(evidence: Evidence) -> list[Json]:
    cutoff = evidence.now - MOUNT_TIMEOUT_SECONDS
    pods = filter(is_pending, evidence.pods or ())
    return [pod for pod in pods if is_unacknowledged(pod) and (scheduled_at(pod) or cutoff) < cutoff]


def sample_kubelets(observer: Observer, nodes: Sequence[Evidence]) -> None:
    """The goroutines are the direct proof of what a slow kubelet waits for."""

    def sample(evidence: Evidence) -> None:
        name = evidence.node.name
        evidence.metrics = parse_metrics(read_endpoint(observer.source, name, "metrics"))
        with contextlib.suppress(Unavailable):  # Profiling may be off.
            for number in range(_SAMPLES):
                time.sleep(0.3 if number else 0)
                stacks = parse_stacks(read_endpoint(observer.source, name, "debug/pprof/goroutine", {"debug": 2}))
                evidence.stacks += [stacks] if stacks else []

    if observer.live:
        slow = [node for node in nodes if not node.no_configz and node.node.ready]
        _ask_each([node for node in slow if _is_slow(node) or unacknowledged_pods(node)][:_MOST_SAMPLED], sample)


def _is_slow(evidence: Evidence) -> bool:
    return any(
        delayed.slow and (delayed.waits_for_the_kubelet or not (delayed.stage or delayed.cause))
        for delayed in evidence.slow_pods
    )


def _ask_each(nodes: Sequence[Evidence], ask: Callable[[Evidence], None]) -> None:
    deadline, refused = time.monotonic() + _BUDGET_SECONDS, list[str]()

    def attempt(evidence: Evidence) -> None:
        if refused or time.monotonic() > deadline:
            evidence.no_configz = refused[0] if refused else "other kubelets took too long to answer"
            return
        try:
            ask(evidence)
        except Forbidden:
            refused.append("this account may not get nodes/proxy")
            evidence.no_configz = refused[0]
        except Unavailable:
            evidence.no_configz = "it does not answer through nodes/proxy"

    if nodes:
        attempt(nodes[0])  # Alone, so that an account without the privilege leaves one refusal in the audit log.
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(attempt, nodes[1:]))


def _of_node(observer: Observer, evidence: Evidence, version: str) -> Limit | None:
    fact = observer.fact(evidence.node, KUBELET_FACT) or {}
    settings = {field: entry["value"] for field, entry in (fact.get("settings") or {}).items()}
    if limit := limit_in(settings, f"{dig(fact, 'settings', 'kubeAPIQPS', 'source')} on the node"):
        return limit
    if limit := limit_in({"kubeAPIQPS": dig(evidence.log, "kube_api_qps")}, "the flag --kube-api-qps in its log"):
        return limit
    # The kubelet's files were read, and leave the setting out.
    default = default_limit(version, False) if fact.get("running") and not fact.get("unread_files") else None
    return default and replace(default, assumed=False, source=f"{default.source}, which nothing on the node changes")


def _rendered_limits(source: Source, name: str) -> Json | None:
    def read() -> Json | None:
        settings = rendered_settings(source.get(MACHINE_CONFIG, name))
        return settings and {key: settings.get(key) for key in LIMIT_SETTINGS}

    return source.derived(f"API limits in {name}", read)


def _of_pool(observer: Observer, evidence: Evidence, rendered: dict[str, Json | None]) -> Limit | None:
    """From the node's own config, which may be behind its pool's. A dump keeps no file of a MachineConfig."""
    current = annotation(evidence.node, "currentConfig")
    if observer.live and current and current not in rendered:
        rendered[current] = None
        with contextlib.suppress(Unavailable, ApiError):
            rendered[current] = _rendered_limits(observer.source, current)
    if rendered.get(current) is not None:
        return limit_in(rendered[current], f"the kubelet.conf of {current}")
    if evidence.pool is None or evidence.node in evidence.pool.outdated:
        return None
    generated = generated_from(observer.optional(KUBELET_CONFIGS) or [], observer[POOLS].values())
    config = in_effect(evidence.pool, generated, observer[RELEASE])
    return limit_in(settings_of(config.origin), f"the KubeletConfig {name_of(config.origin)}") if config else None
