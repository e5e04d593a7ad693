"""Checks of pods that wait for the kubelet to reach their volumes: is it its rate limit, or the API server?"""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence

from ...._domain.cordons.record import cordon_record
from ...._domain.kubelet_log import symptoms
from ...._domain.kubelet_log.timeline import PROCESS
from ...._domain.observation import Cluster, check
from ...._domain.pools.phase import phase_of
from ...._model.data import dig
from ...._model.findings import Finding, Remedy, Skipped
from ...._model.text import counted, listed
from ..actions import Uncordon
from ..model.backlog import (
    LOWEST_DEFAULT_QPS,
    THROTTLED_SECONDS,
    has_cleared,
    is_refuted,
    references_needed,
    severity_of,
    throttled_samples,
    waits_of,
)
from ..model.evidence import Evidence
from ..model.slow_pods import SlowPod, stage_chart
from .findings import API_SLOW, CORDON_LEFT, SYNC_LOOP_BLOCKED, UNEXPLAINED_WAIT, VOLUME_BACKLOG
from .inputs import EVIDENCE
from .remedies import CORDON_OWNER, Remedies

_MANY_REFERENCES = 120  # The fewest that saturate the lowest default, 5 QPS.


@check(API_SLOW, UNEXPLAINED_WAIT, VOLUME_BACKLOG, needs=[EVIDENCE])
def volume_backlog(cluster: Cluster) -> Iterator[Finding | Skipped]:
    remedies = Remedies(cluster[EVIDENCE])
    for evidence in cluster[EVIDENCE]:
        if not cluster.in_scope(evidence.node.name):
            continue
        waits = waits_of(evidence)
        if waits and not has_cleared(evidence, waits) and (signs := list(_signs_of_a_slow_api(evidence))):
            yield _api_slow(evidence, waits, signs)
        elif is_refuted(evidence, waits):
            yield _unexplained(evidence, waits)
        elif severity := severity_of(evidence):
            yield _backlog(evidence, waits, severity, remedies)
        elif evidence.references and evidence.limit is None and evidence.references >= _MANY_REFERENCES:
            yield Skipped("Neither its kubeAPIQPS nor its kubelet's version is known.", evidence.node.subject)


@check(CORDON_LEFT, needs=[EVIDENCE])
def cordon_left(cluster: Cluster) -> Iterator[Finding | Skipped]:
    for evidence in cluster[EVIDENCE]:
        node, record = evidence.node, cordon_record(evidence.node)
        if not record or record.owner != CORDON_OWNER or phase_of(node).updating or not cluster.in_scope(node.name):
            continue
        if evidence.references is None or (
            evidence.limit and evidence.limit.assumed and evidence.references >= _MANY_REFERENCES
        ):
            if not evidence.saturated:
                yield Skipped("Its cordon stays, as its claims or its real kubeAPIQPS are unknown.", node.subject)
        elif severity_of(evidence) in (None, "info"):
            yield CORDON_LEFT.about(
                node.subject,
                f"{node.name} is still cordoned for a volume backlog that is gone.",
                evidence=[f"It was cordoned by {record.describe()}.", *_the_numbers(evidence)],
                remedy=Remedy("Lift the cordon.", (Uncordon(node.name).change(node.name),)),
            )


def _signs_of_a_slow_api(evidence: Evidence) -> Iterator[str]:
    if throttled_samples(evidence) * 2 > len(evidence.stacks):
        return
    asking = sum(stacks.populator == "api" for stacks in evidence.stacks)
    if asking * 2 > len(evidence.stacks):
        yield (
            f"In {asking} of {counted(len(evidence.stacks), 'goroutine dump')}, the volume populator was waiting for "
            "the API server's answer, not for the rate limiter."
        )
    failed = evidence.suffering(symptoms.API)
    if failed or evidence.signal(symptoms.API):
        yield f"Reading a claim fails: {failed[0].message if failed else evidence.signal(symptoms.API)['message']}"
    metrics, limit = evidence.metrics, evidence.limit
    if metrics and metrics.limiter_wait is not None and (metrics.request or 0) > max(0.1, 5 * metrics.limiter_wait):
        yield f"A GET takes {metrics.request:.2f} s, and waits {metrics.limiter_wait:.3f} s for the limiter (metrics)."
    if metrics and limit and not limit.assumed and (metrics.claim_read or 0) > max(0.1, 3 / limit.qps):
        yield f"Reading a claim takes {metrics.claim_read:.2f} s, far more than {limit.qps} QPS explains (metrics)."


def _api_slow(evidence: Evidence, waits: Sequence[SlowPod], signs: list[str]) -> Finding:
    name = evidence.node.name
    return API_SLOW.about(
        evidence.node.subject,
        f"Pods on {name} wait up to {waits[0].seconds:.0f} s, because its kubelet's API requests are slow or fail.",
        evidence=[*_the_waits(evidence, waits), *signs, *_the_numbers(evidence)],
        remedy=Remedy(
            f"Check the API server and the path to it from {name}. More kubeAPIQPS would not help.",
            command="kubectl get --raw '/readyz?verbose'",
        ),
        confidence="confirmed" if len(signs) > 1 or len(evidence.stacks) > 1 else "likely",
        chart=stage_chart(waits),
    )


def _unexplained(evidence: Evidence, waits: Sequence[SlowPod]) -> Finding:
    name, still_waiting = evidence.node.name, any(wait.waiting for wait in waits)
    longest = max(wait.seconds for wait in waits)
    return UNEXPLAINED_WAIT.about(
        evidence.node.subject,
        f"Pods on {name} {'wait' if still_waiting else 'waited'} up to {longest:.0f} s for its kubelet to begin on "
        "their volumes. The node now has too few claims for a backlog to explain that.",
        evidence=[*_the_waits(evidence, waits), *_the_numbers(evidence)],
        remedy=Remedy(
            UNEXPLAINED_WAIT.advice,
            command=shlex.join(
                ["kubectl", "get", "--raw", f"/api/v1/nodes/{name}/proxy/debug/pprof/goroutine?debug=2"]
            ),
        ),
        severity=None if still_waiting else "info",
        confidence="likely",
        chart=stage_chart(waits),
    ).linked(follows_from=[(SYNC_LOOP_BLOCKED.id, evidence.node.subject)])


def _backlog(evidence: Evidence, waits: Sequence[SlowPod], severity: str, remedies: Remedies) -> Finding:
    name, limit = evidence.node.name, evidence.limit
    active = bool(waits) and not has_cleared(evidence, waits)
    measured = evidence.saturated and limit is not None and not limit.assumed
    confirmed = active and (measured or throttled_samples(evidence) * 2 > len(evidence.stacks))
    facts = [*_the_waits(evidence, waits), *_the_numbers(evidence), *_the_samples(evidence)]
    if severity == "info":
        longest = max([wait.seconds for wait in waits] + [dig(evidence.log, "longest_wait_seconds", default=0)])
        summary = f"Pods on {name} waited up to {longest:.0f} s for their first volume operation, but no longer do."
        facts.append("Since then, its kubelet was restarted, its claims were moved, or later pods did not wait.")
    elif active:
        why = "its kubelet's API rate limit is too low for its claims" if evidence.saturated or confirmed else None
        summary = f"Pods on {name} wait up to {max(wait.seconds for wait in waits):.0f} s for their volumes, " + (
            f"because {why}." if why else "probably because its kubelet is working through a backlog of claims."
        )
    elif limit and evidence.references and evidence.saturated:
        summary = (
            f"{name} has {counted(evidence.references, 'PVC reference')} at {limit.qps} QPS, so new pods can wait up "
            f"to {2 * limit.pass_seconds(evidence.references):.0f} s for their volumes."
        )
    else:
        summary = f"The kubelet of {name} spends its time in its API rate limiter, which delays new pods' volumes."
    if severity != "info" and not confirmed:
        facts += _to_confirm(evidence, active)
    return VOLUME_BACKLOG.about(
        evidence.node.subject,
        summary,
        evidence=facts,
        remedy=Remedy("Nothing, unless it returns.") if severity == "info" else remedies.of(evidence, severity),
        severity=severity,
        confidence="confirmed" if confirmed else "likely",
        chart=stage_chart(waits),
    )


def _the_waits(evidence: Evidence, waits: Sequence[SlowPod]) -> Iterator[str]:
    for wait in waits[:3]:
        what = "for its first volume operation" if wait.stages else "for its volumes and sandbox"
        what = "for the kubelet to get through its volumes" if wait.stage == PROCESS else what
        timeouts = f", and timed out {counted(wait.timeouts, 'time')}" if wait.timeouts else ""
        about = "about " if wait.estimated else ""
        yield f"{wait.label} waited {about}{wait.seconds:.0f} s {what}{timeouts} (from {wait.source})."
    total = max(len(waits), dig(evidence.log, "recent_slow_waits", default=0))
    if total > 3:
        yield f"In all, {counted(total, 'pod')} waited a minute or more."
    if waits and (mounts := dig(evidence.mounts, "total", default=0)) >= 1000:
        yield f"The node's {mounts:,} mounts do not explain it: the wait comes before any mount is made."


def _the_numbers(evidence: Evidence) -> Iterator[str]:
    references, limit = evidence.references, evidence.limit
    if references is not None:
        partial = "" if evidence.all_pods_known else " in the namespaces that the dump holds"
        yield f"The node's pods{partial} have {counted(references, 'PVC reference')}."
    if limit:
        why = f" The kubelet was not asked, as {evidence.no_configz}." if limit.assumed and evidence.no_configz else ""
        yield f"kubeAPIQPS is {'assumed to be ' if limit.assumed else ''}{limit.qps}, from {limit.source}.{why}"
    if limit and references:
        seconds = limit.pass_seconds(references)
        yield f"At two requests each, one pass over them takes {seconds:.0f} s, and a new pod waits for up to two."


def _the_samples(evidence: Evidence) -> Iterator[str]:
    if throttled := throttled_samples(evidence):
        dumps = counted(len(evidence.stacks), "goroutine dump")
        yield f"In {throttled} of {dumps}, the volume populator was held in the client's rate limiter."
    metrics = evidence.metrics
    if metrics and (metrics.limiter_wait or 0) >= THROTTLED_SECONDS:
        yield f"The mean GET waits {metrics.limiter_wait:.2f} s in the rate limiter (from its metrics)."
    elif metrics and metrics.claim_read and metrics.claim_read >= THROTTLED_SECONDS:
        yield f"Reading a claim takes {metrics.claim_read:.2f} s, as at {1 / metrics.claim_read:.0f} QPS (metrics)."
    if throttling := evidence.signal(symptoms.THROTTLE):
        yield f"The log has {counted(throttling['count'], 'line')} about client-side throttling."


def _to_confirm(evidence: Evidence, active: bool) -> Iterator[str]:
    name, limit = evidence.node.name, evidence.limit
    proxy = f"/api/v1/nodes/{name}/proxy"
    waits = waits_of(evidence)
    if active and not evidence.saturated:
        qps = limit.qps if limit else LOWEST_DEFAULT_QPS
        least = references_needed(waits[0].seconds, qps)
        rate = f"{qps} QPS" if limit else "5 QPS, the default before 1.27"
        yield f"At {rate}, such a wait takes {least:,} or more PVC references."
    wanted = {
        shlex.join(
            ["kubectl", "get", "pods", "-A", "-o", "json", f"--field-selector=spec.nodeName={name}"]
        ): not evidence.all_pods_known,
        shlex.join(["kubectl", "get", "--raw", f"{proxy}/configz"]): limit is None or limit.assumed,
        shlex.join(["kubectl", "get", "--raw", f"{proxy}/debug/pprof/goroutine?debug=2"]): active
        and not evidence.stacks,
    }
    if commands := [f"`{command}`" for command, lacking in wanted.items() if lacking]:
        yield f"To confirm it from the PVC references and kubeAPIQPS, collect: {listed(commands)}."
