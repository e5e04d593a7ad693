"""The ways in which mounts really do harm a node. Their number alone is none."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...._domain.kubelet_log import symptoms
from ...._domain.observation import Cluster, check
from ...._kube.objects import full_name
from ...._model.actions import Change
from ...._model.data import Json, dig
from ...._model.findings import Finding, FindingType, Remedy, Skipped
from ...._model.text import counted, listed
from ..actions import Unmount
from ..model.backlog import severity_of
from ..model.evidence import Evidence
from ..model.limits import unacknowledged_pods
from ..model.slow_pods import stage_chart
from . import findings
from .inputs import EVIDENCE

_LEAKING_STACK = 7  # Automounts and container set-ups give two or three. A leak goes 1, 3, 7, 15.
_DANGEROUS_STACK = 1000  # Seven more doublings reach the usual fs.mount-max.
_NEAR_LIMIT = 0.8
_MANY_MOUNTS = 2000
_REPEATED = 3
# A kubelet that works again cleans up by itself.
_NO_KUBELET = ("health-kubelet-failing", "health-kubelet-stopped", "health-runtime-down")


@check(findings.SYNC_LOOP_BLOCKED, needs=[EVIDENCE])
def sync_loop_blocked(cluster: Cluster) -> Iterator[Finding]:
    for evidence in filter(_is_blocked, cluster[EVIDENCE]):
        name, orphans, ignored = evidence.node.name, _network_orphans(evidence), unacknowledged_pods(evidence)
        facts = []
        if _hangs_in_cleanup(evidence):
            minutes = max(stacks.blocked_minutes for stacks in evidence.stacks)
            facts.append(
                "The kubelet's sync loop is in a system call under HandlePodCleanups"
                f"{f', and has been for {minutes} minutes' if minutes else ''} (from its goroutines)."
            )
        if ignored:
            facts.append(f"The kubelet has reported nothing of {listed(map(full_name, ignored), 3)} for minutes.")
        if orphans:
            facts.append(f"These deleted pods still have a network or FUSE mount: {listed(orphans, 3)}.")
        if dead := evidence.signal(symptoms.DEAD_SERVER):
            facts.append(f"The log says: {dead['message']}")
        if not _has_a_dead_mount(evidence):
            facts.append("Neither its mounts nor its goroutines could be read. Gather its facts, or grant nodes/proxy.")
        summary = "Bring the file server back, or detach the deleted pod's mount. Restarting the kubelet does not help."
        yield findings.SYNC_LOOP_BLOCKED.about(
            evidence.node.subject,
            f"The kubelet of {name} accepts no new pods: it seems to hang on a deleted pod's dead mount.",
            evidence=facts,
            remedy=Remedy(summary, (_unmount(evidence),) if orphans else ()),
            severity=None if _has_a_dead_mount(evidence) else "info",
            confidence="confirmed" if _hangs_in_cleanup(evidence) else "likely",
        )


@check(findings.MOUNT_LEAK, needs=[EVIDENCE])
def mount_leak(cluster: Cluster) -> Iterator[Finding | Skipped]:
    for evidence in cluster[EVIDENCE]:
        mounts, subject = evidence.mounts, evidence.node.subject
        if not mounts:
            continue
        orphans = [] if _is_blocked(evidence) and _network_orphans(evidence) else evidence.orphans
        if _stacks(evidence) or orphans:
            yield _leak(evidence, mounts, orphans)
        if not mounts.get("complete", True):
            yield Skipped(f"Only {mounts['total']:,} mounts were read in time, which hints at a deep stack.", subject)
        elif mounts.get("unreadable_lines"):
            yield Skipped(f"{mounts['unreadable_lines']:,} of its mount table's lines could not be read.", subject)
        elif why := _why_orphans_are_unknown(evidence, mounts):
            yield Skipped(f"Deleted pods' mounts may have been missed: {why}.", subject)


@check(findings.MOUNT_LIMIT, needs=[EVIDENCE])
def mount_limit(cluster: Cluster) -> Iterator[Finding]:
    for evidence in cluster[EVIDENCE]:
        failures = _complaints(evidence, symptoms.MOUNT_LIMIT)
        if _stacks(evidence) or not (_is_near_limit(evidence) or failures):
            continue
        yield findings.MOUNT_LIMIT.about(
            evidence.node.subject,
            f"{evidence.node.name} is running out of mounts.",
            evidence=[*_the_count(evidence), *failures],
            remedy=Remedy("Look for a path that is mounted many times. Without one, raise fs.mount-max or move pods."),
            severity="error" if failures and _is_near_limit(evidence) else None,
            confidence="confirmed" if _is_near_limit(evidence) else "likely",
        )


@check(findings.SYSTEMD_OVERLOAD, needs=[EVIDENCE])
def systemd_overload(cluster: Cluster) -> Iterator[Finding]:
    summary = "systemd on {} is too busy to mount volumes or start pods in time."
    count = "systemd_total", "systemd sees {:,} mounts."
    return _from_complaints(cluster, findings.SYSTEMD_OVERLOAD, symptoms.SYSTEMD, summary, count)


@check(findings.MOUNT_TABLE_CHURN, needs=[EVIDENCE])
def mount_table_churn(cluster: Cluster) -> Iterator[Finding]:
    summary = "The mount table of {} changes too fast for its kubelet to read it."
    count = "subpaths", "It has {:,} subPath mounts."
    return _from_complaints(cluster, findings.MOUNT_TABLE_CHURN, symptoms.MOUNT_TABLE, summary, count)


@check(findings.ORPHAN_DIRECTORIES, findings.MANY_MOUNTS, needs=[EVIDENCE])
def harmless_signs(cluster: Cluster) -> Iterator[Finding]:
    """What people suspect first, so that it is said not to be the cause."""
    for evidence in cluster[EVIDENCE]:
        name, total = evidence.node.name, dig(evidence.mounts, "total", default=0)
        if (orphan := evidence.signal(symptoms.ORPHAN)) and not evidence.orphans:
            yield findings.ORPHAN_DIRECTORIES.about(
                evidence.node.subject,
                f"The kubelet of {name} cannot clean up after a deleted pod.",
                evidence=[f"The log has {counted(orphan['count'], 'line')} like: {orphan['message']}"],
                remedy=Remedy("Remove empty folders with rmdir. Never use rm -rf, which would reach into any volume."),
            )
        harmed = any(_complaints(evidence, cause) for cause in (symptoms.SYSTEMD, symptoms.MOUNT_TABLE))
        explained = harmed or _stacks(evidence) or _is_near_limit(evidence) or evidence.orphans or severity_of(evidence)
        if total >= _MANY_MOUNTS and not explained:
            yield findings.MANY_MOUNTS.about(
                evidence.node.subject,
                f"{name} has {total:,} mounts, and nothing shows that they slow it down.",
                evidence=[*_the_count(evidence), "No path is mounted over and over."],
                remedy=Remedy("Nothing needs to be done."),
            )


def _hangs_in_cleanup(evidence: Evidence) -> bool:
    return bool(evidence.stacks) and all(stacks.sync_loop_blocked for stacks in evidence.stacks)


def _is_blocked(evidence: Evidence) -> bool:
    if evidence.stacks:
        return _hangs_in_cleanup(evidence)
    ignored = unacknowledged_pods(evidence) if evidence.node.ready else []
    logged = {delayed.name for delayed in evidence.slow_pods if delayed.stages}
    ignored = [pod for pod in ignored if dig(pod, "metadata", "name") not in logged]
    return bool(ignored) and (_has_a_dead_mount(evidence) or not evidence.mounts)


def _has_a_dead_mount(evidence: Evidence) -> bool:
    return bool(_hangs_in_cleanup(evidence) or _network_orphans(evidence) or evidence.signal(symptoms.DEAD_SERVER))


def _network_orphans(evidence: Evidence) -> list[str]:
    return [uid for uid in evidence.orphans if uid in dig(evidence.mounts, "network_pod_uids", default=[])]


def _stacks(evidence: Evidence) -> list[Json]:
    return [stack for stack in dig(evidence.mounts, "stacked", default=[]) if stack["count"] >= _LEAKING_STACK]


def _is_near_limit(evidence: Evidence) -> bool:
    limit = dig(evidence.mounts, "mount_max")
    return bool(limit and dig(evidence.mounts, "total", default=0) >= _NEAR_LIMIT * limit)


def _unmount(evidence: Evidence, cures: bool = True) -> Change:
    return Unmount(evidence.orphans).change(evidence.node.name, cures=cures)


def _leak(evidence: Evidence, mounts: Json, orphans: list[str]) -> Finding:
    name, stacks = evidence.node.name, _stacks(evidence)
    facts = [f"{stack['path']} is mounted {stack['count']:,} times." for stack in stacks[:5]]
    facts += (
        [f"These pods have mounts, and the API server no longer has them: {listed(orphans, 5)}."] if orphans else []
    )
    failures = _complaints(evidence, symptoms.MOUNT_LIMIT)
    if stacks:
        summary = f"Mounts are leaking on {name}: {stacks[0]['path']} is mounted {stacks[0]['count']:,} times."
        remedy = Remedy(
            "Correct the pod that mounts this path, usually through nested hostPaths with Bidirectional propagation, "
            "or the driver. Then drain and reboot the node.",
            (_unmount(evidence, cures=False),) if orphans else (),
            shlex.join(["kubectl", "get", "pods", "-A", "-o", "yaml", f"--field-selector=spec.nodeName={name}"])
            + " | grep -B3 -A2 Bidirectional",
        )
    else:
        summary = f"{name} still has the mounts of {counted(len(orphans), 'deleted pod')}."
        remedy = Remedy("Unmount them, once the runtime confirms that the pods are gone.", (_unmount(evidence),))
    grave = stacks and (stacks[0]["count"] >= _DANGEROUS_STACK or failures or not mounts.get("complete", True))
    return findings.MOUNT_LEAK.about(
        evidence.node.subject,
        summary,
        evidence=[*facts, *_the_count(evidence), *failures],
        remedy=remedy,
        severity="error" if grave else None,
        confidence="confirmed" if stacks or evidence.signal(symptoms.ORPHAN) else "likely",
    ).linked(follows_from=[] if stacks else [(one, evidence.node.subject) for one in _NO_KUBELET])


def _why_orphans_are_unknown(evidence: Evidence, mounts: Json) -> str | None:
    listed_uids = len(mounts.get("pod_uids") or ())
    if listed_uids and not evidence.all_pods_known:
        return "the full list of its pods is unknown"
    if evidence.table_is_foreign:
        return "its mount table has no pod in common with the API, so it may be from another time or node"
    if mounts.get("pod_count", 0) > listed_uids:
        return f"only {listed_uids:,} of the {mounts['pod_count']:,} pods with mounts were compared"
    return None


def _the_count(evidence: Evidence) -> list[str]:
    if not evidence.mounts:
        return []
    limit = evidence.mounts.get("mount_max")
    return [f"The node has {counted(evidence.mounts['total'], 'mount')}{f', of {limit:,} allowed' if limit else ''}."]


def _complaints(evidence: Evidence, cause: str) -> list[str]:
    signal, pods = evidence.signal(cause), evidence.suffering(cause)
    logged = [f"The log has {counted(signal['count'], 'line')} like: {signal['message']}"] if signal else []
    told = [f"{pods[0].label} is held up: {pods[0].message}"] if pods else []
    return logged + told


def _from_complaints(
    cluster: Cluster, kind: FindingType, cause: str, summary: str, count: tuple[str, str]
) -> Iterator[Finding]:
    """`count` is the mount fact that bears on it, and its sentence. A stray line that held up no pod is only a note."""
    for evidence in cluster[EVIDENCE]:
        if facts := _complaints(evidence, cause):
            pods, mounts = evidence.suffering(cause), dig(evidence.mounts, count[0])
            lasting = pods or evidence.signal(cause).get("count", 0) >= _REPEATED
            yield kind.about(
                evidence.node.subject,
                summary.format(evidence.node.name),
                evidence=[*facts, *([count[1].format(mounts)] if mounts else [])],
                remedy=Remedy(kind.advice.replace("`", "")),
                severity=None if lasting else "info",
                confidence="confirmed" if lasting else "likely",
                chart=stage_chart(pods),
            )
