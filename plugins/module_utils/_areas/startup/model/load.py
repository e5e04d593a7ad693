"""The model of a volume backlog: a pass over a node's claims takes 2 x references / QPS seconds."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...._domain.kubelet_config.schema import seconds_in, whole_number
from ...._model.data import Json

_REQUESTS_PER_REFERENCE = 2  # The claim, then its volume.
LIMIT_SETTINGS = ("kubeAPIQPS", "kubeAPIBurst", "syncFrequency")
_USUAL_RESYNC_SECONDS = 60
_WARNING_SHARE = 0.8
_AIMED_PASS_SECONDS = 24  # Under half the resync period, so the node can still double its claims.
_QPS_STEP = 50
MOST_QPS = 500  # The requests go one at a time, so beyond this the API server's latency is the limit.


@dataclass(frozen=True)
class Limit:
    qps: int
    source: str
    burst: int = 0
    resync_seconds: float = _USUAL_RESYNC_SECONDS
    assumed: bool = False

    def pass_seconds(self, references: int) -> float:
        return _REQUESTS_PER_REFERENCE * references / self.qps

    def saturated_by(self, references: int) -> bool:
        """Once a pass nears the resync period, the next is due before it ends. A short pass delays nobody much."""
        return self.pass_seconds(references) >= _WARNING_SHARE * max(self.resync_seconds, _USUAL_RESYNC_SECONDS)


def limit_in(settings: Json | None, source: str) -> Limit | None:
    qps = whole_number((settings or {}).get("kubeAPIQPS"))
    if not settings or qps is None or qps < 1:
        return None
    resync = seconds_in(settings.get("syncFrequency")) or _USUAL_RESYNC_SECONDS
    return Limit(qps, source, whole_number(settings.get("kubeAPIBurst")) or 0, resync)


def default_limit(version: str, openshift: bool) -> Limit | None:
    if openshift:
        return Limit(50, "OpenShift's default", 100, assumed=True)
    release = re.match(r"v?1\.(\d{1,3})\b", version)
    if not release:
        return None
    qps = 50 if int(release[1]) >= 27 else 5
    return Limit(qps, f"the default of Kubernetes 1.{release[1]}", 2 * qps, assumed=True)


def needed_qps(references: int) -> int:
    """In steps, so that an approved plan outlasts a few pods coming and going."""
    steps = -(-_REQUESTS_PER_REFERENCE * references // (_AIMED_PASS_SECONDS * _QPS_STEP))
    return min(MOST_QPS, max(1, steps) * _QPS_STEP)
