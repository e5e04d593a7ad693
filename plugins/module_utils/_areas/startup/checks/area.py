"""The startup area's registry."""

from __future__ import annotations

from ...._domain.observation import PODS_BY_NODE, Area
from ...._domain.pools.generators import KUBELET_CONFIG
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, POOLS
from ...._kube.kinds import CLAIM, EVENT, POD, VOLUME
from ..model import captures
from . import backlog_checks, findings, mount_checks, pod_checks
from .inputs import EVIDENCE, STORAGE, WARNINGS

AREA = Area(
    "startup",
    checks=(
        backlog_checks.volume_backlog,
        backlog_checks.cordon_left,
        mount_checks.sync_loop_blocked,
        mount_checks.mount_leak,
        mount_checks.mount_limit,
        mount_checks.systemd_overload,
        mount_checks.mount_table_churn,
        mount_checks.harmless_signs,
        pod_checks.slow_workloads,
        pod_checks.missing_evidence,
    ),
    findings=findings.ALL,
    inputs=(PODS_BY_NODE, POOLS, WARNINGS, EVIDENCE, STORAGE),
    kinds=(POD, EVENT, MACHINE_CONFIG_POOL, KUBELET_CONFIG, CLAIM, VOLUME),
    captures=captures.ALL,
)
