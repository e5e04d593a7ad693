"""Checks that there is an autoscaler at all, and that it runs."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._kube.objects import condition, format_time, holds, name_of, parse_time, subject_of
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Skipped, Subject
from ...._model.text import counted, duration, listed
from ..actions import SetClusterAutoscaler
from ..model.health import age_of, is_fresh
from ..model.kinds import DEFAULT, DEPLOYMENT_NAME, DEPLOYMENT_SUBJECT, NAMESPACE, OPERATOR_NAME, SETTINGS_SUBJECT
from ..model.settings import faults
from ..model.status import STATUS_NAME
from .findings import NO_CLUSTER_AUTOSCALER, NOT_RUNNING, PRIORITIES_MISSING, SETTINGS_IGNORED, STATUS_STALE
from .inputs import (
    ALL_SETTINGS,
    AUTOSCALER_DEPLOYMENT,
    AUTOSCALER_PODS,
    AUTOSCALERS,
    MACHINE_SETS,
    OPERATOR_DEPLOYMENT,
    PRIORITIES,
    PRIORITIES_NAME,
    SETTINGS,
    STATUS,
)
from .remedies import AUTOSCALER_LOG, OPERATOR_LOG, oc

_START_SECONDS = 300  # A new pod first waits up to 137 s for its predecessor's lease.
_CRASH_LOOP_RESTARTS = 3


@check(NO_CLUSTER_AUTOSCALER, needs=[ALL_SETTINGS, MACHINE_SETS, AUTOSCALERS])
def no_cluster_autoscaler(cluster: Cluster) -> Iterator[Finding]:
    waiting = sorted(one.name for one in cluster[AUTOSCALERS] if one.watched)
    if not waiting or cluster[ALL_SETTINGS]:
        return
    effects = [
        str(group.exposure(group.bounds, group.replicas or group.machine_count, scales_down=False))
        for group in cluster[MACHINE_SETS]
        if group.bounds and group.bounds.most
    ]
    if cluster.desired.get("cluster_autoscaler") is None:
        summary = " ".join(["Create it, with scale-down off and no limits.", *effects[:3]])
        more = f" The evidence has {counted(len(effects) - 3, 'more set')}." if len(effects) > 3 else ""
        remedy = Remedy(summary + more, (SetClusterAutoscaler({}).change(),))
    else:
        remedy = Remedy("Run nodecare.core.apply, which makes it as nodecare_cluster_autoscaler says.")
    yield NO_CLUSTER_AUTOSCALER.about(
        SETTINGS_SUBJECT,
        f"Nothing scales: there is no ClusterAutoscaler to act on {counted(len(waiting), 'MachineAutoscaler')}.",
        evidence=[f"The MachineAutoscalers are {listed(waiting)}.", "No ClusterAutoscaler exists.", *effects],
        remedy=remedy,
        confidence="confirmed" if cluster.live else "likely",
    )


@check(SETTINGS_IGNORED, needs=[ALL_SETTINGS, SETTINGS])
def cluster_autoscaler_ignored(cluster: Cluster) -> Iterator[Finding]:
    for raw in cluster[ALL_SETTINGS]:
        if name_of(raw) != DEFAULT:
            alone = cluster[SETTINGS] is None
            yield SETTINGS_IGNORED.about(
                subject_of(raw),
                f"The operator ignores ClusterAutoscaler {name_of(raw)}: only one named default counts.",
                evidence=[
                    "There is none named default, so nothing scales." if alone else "The one named default is used."
                ],
                remedy=Remedy(
                    "Create it again under the name default, and delete this one." if alone else "Delete it."
                ),
                severity="error" if alone else "warning",
            )
        elif found := list(faults(raw.get("spec") or {})):
            yield SETTINGS_IGNORED.about(
                SETTINGS_SUBJECT,
                f"The operator skips the ClusterAutoscaler, as {found[0]}.",
                evidence=[f"In its spec, {fault}." for fault in found],
                remedy=Remedy(
                    "Correct it with nodecare.core.cluster_autoscaler. Until then, no edit of it takes effect."
                ),
            )


@check(NOT_RUNNING, needs=[SETTINGS, AUTOSCALER_DEPLOYMENT, OPERATOR_DEPLOYMENT, AUTOSCALER_PODS])
def autoscaler_not_running(cluster: Cluster) -> Iterator[Finding | Skipped]:
    settings = cluster[SETTINGS]
    if settings is None:
        return
    deployment = cluster[AUTOSCALER_DEPLOYMENT]
    if deployment is None and cluster.optional(OPERATOR_DEPLOYMENT) is None:
        reason = f"{NAMESPACE} shows no Deployment of the autoscaler or of {OPERATOR_NAME}, so they may run elsewhere."
        yield Skipped(reason, DEPLOYMENT_SUBJECT)
    elif deployment is None:
        if not any(faults(settings.get("spec") or {})):
            yield NOT_RUNNING.about(
                DEPLOYMENT_SUBJECT,
                "Nothing scales: the operator has not made the autoscaler's Deployment.",
                evidence=[f"ClusterAutoscaler default is valid, and {NAMESPACE} has no Deployment {DEPLOYMENT_NAME}."],
                remedy=Remedy("Find out why the operator does not act.", command=OPERATOR_LOG),
            )
    elif dig(deployment, "spec", "replicas") == 0:
        yield NOT_RUNNING.about(
            DEPLOYMENT_SUBJECT,
            "Nothing scales: the autoscaler's Deployment is scaled to zero.",
            evidence=["Its spec.replicas is 0. The operator rewrites its pod template, but never that count."],
            remedy=Remedy(
                "Scale it up, unless it was stopped on purpose.",
                command=oc("scale", f"deployment/{DEPLOYMENT_NAME}", "--replicas=1"),
            ),
            severity="warning",
        )
    elif not _available(deployment):
        starting = _just_started(cluster, deployment)
        reports = filter(None, (condition(deployment, name).get("message") for name in ("Available", "Progressing")))
        yield NOT_RUNNING.about(
            DEPLOYMENT_SUBJECT,
            "The autoscaler is still starting." if starting else "Nothing scales: the autoscaler has no available pod.",
            evidence=["Its Deployment's status.availableReplicas is 0.", *(f"It reports: {text}" for text in reports)],
            remedy=Remedy("Look at its pod.", command=oc("describe", "pods", "-l", f"cluster-autoscaler={DEFAULT}")),
            severity="info" if starting else "error",
        )


@check(STATUS_STALE, needs=[STATUS, SETTINGS, AUTOSCALER_DEPLOYMENT, AUTOSCALER_PODS])
def status_stale(cluster: Cluster) -> Iterator[Finding | Skipped]:
    deployment = cluster[AUTOSCALER_DEPLOYMENT] if cluster[SETTINGS] else None
    if deployment is None or not _available(deployment):
        return
    status = cluster[STATUS]
    if not (status and is_fresh(cluster, status)) and _just_started(cluster, deployment):
        return
    if status and status.updated is None:
        yield Skipped(f"The ConfigMap {STATUS_NAME} does not say when it was written.")
    elif status is None or not is_fresh(cluster, status):
        written = status.updated if status else None
        state = f"was last written {duration(cluster.now - written)} ago" if written else "is missing"
        yield STATUS_STALE.about(
            Subject("ConfigMap", STATUS_NAME, NAMESPACE),
            f"The autoscaler's pod is available, but its status {state}.",
            evidence=[
                "A working autoscaler rewrites it every 10 s.",
                *([f"Its last-updated time is {format_time(written)}."] if written else []),
            ],
            remedy=Remedy("Read the autoscaler's log.", command=AUTOSCALER_LOG),
            confidence="confirmed" if cluster.live else "likely",
        )


@check(PRIORITIES_MISSING, needs=[SETTINGS, PRIORITIES])
def priorities_missing(cluster: Cluster) -> Iterator[Finding]:
    expanders = dig(cluster[SETTINGS], "spec", "expanders", default=[])
    if "Priority" in expanders and not dig(cluster[PRIORITIES], "data", "priorities"):
        yield PRIORITIES_MISSING.about(
            SETTINGS_SUBJECT,
            "The Priority expander has no priorities, so groups are chosen without them.",
            evidence=[
                f"spec.expanders is {listed(expanders)}.",
                f"{NAMESPACE} has no ConfigMap {PRIORITIES_NAME} with the key priorities.",
            ],
            remedy=Remedy("Create that ConfigMap, or take Priority out of the expanders."),
        )


def _available(deployment: Json) -> bool:
    return bool(dig(deployment, "status", "availableReplicas")) and dig(deployment, "spec", "replicas") != 0


def _just_started(cluster: Cluster, deployment: Json) -> bool:
    pods = cluster.optional(AUTOSCALER_PODS) or ()
    if any(one.get("restartCount", 0) >= _CRASH_LOOP_RESTARTS for pod in pods for one in _containers(pod)):
        return False
    # With no readiness probe, a pod turns Ready when its container starts.
    starts = (parse_time(condition(pod, "Ready").get("lastTransitionTime")) for pod in pods if holds(pod, "Ready"))
    ages = [age_of(cluster, obj) for obj in (deployment, *pods)] + [cluster.now - start for start in starts if start]
    return min(ages) < _START_SECONDS


def _containers(pod: Json) -> list[Json]:
    return list(dig(pod, "status", "containerStatuses", default=[]))
