"""The startup area's registry."""

from __future__ import annotations

from .._checks import PODS_BY_NODE, Area
from .._kube.kinds import EVENT, POD
from .._machine_config.pools import MACHINE_CONFIG_POOL, POOLS
from . import backlog_checks, captures, facts, findings, mount_checks, pod_checks
from .inputs import EVIDENCE, STORAGE, WARNINGS
from .kinds import CLAIM, KUBELET_CONFIG, VOLUME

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
    node_facts=facts.READERS,
)
