"""Slow starts that belong to a workload or its storage, and not to the node."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence

from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.kubelet_log import symptoms
from ...._domain.kubelet_log.timeline import ATTACH, MOUNT
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._kube.objects import name_of
from ...._kube.pods import workload_of
from ...._model.cause import Cause, Topic
from ...._model.data import Json, dig
from ...._model.errors import Unavailable
from ...._model.findings import Finding, FindingType, Remedy, Skipped, Subject
from ...._model.text import counted, listed
from ..model.backlog import severity_of
from ..model.pods import claims_of
from ..model.slow_pods import SlowPod, stage_chart
from . import findings
from .inputs import EVIDENCE, STORAGE, WARNINGS

Storage = Mapping[tuple[str, str], Json]

_BY_CAUSE = {
    symptoms.ATTACH: findings.VOLUME_ATTACH,
    symptoms.OWNERSHIP: findings.VOLUME_OWNERSHIP,
    symptoms.ERROR: findings.VOLUME_ERROR,
    symptoms.RELABEL: findings.CONTAINER_CREATE,
}
_SUMMARIES = {
    findings.VOLUME_ATTACH: "is slow to start, as a volume takes long to be attached to its node",
    findings.VOLUME_OWNERSHIP: "is slow to start, as fsGroup makes the kubelet chown every file on a volume",
    findings.VOLUME_ERROR: "cannot start, as a volume fails to mount",
    findings.VOLUME_DUPLICATE: "cannot start, as two of its volumes are the same storage",
    findings.VOLUME_STUCK: "is slow to start, as a volume takes long to mount",
    findings.CONTAINER_CREATE: "is slow to start, as the runtime takes too long to create its container",
}


@check(
    findings.VOLUME_DUPLICATE,
    findings.VOLUME_OWNERSHIP,
    findings.CONTAINER_CREATE,
    findings.VOLUME_ERROR,
    findings.VOLUME_ATTACH,
    findings.VOLUME_STUCK,
    needs=[EVIDENCE, STORAGE],
)
def slow_workloads(cluster: Cluster) -> Iterator[Finding]:
    storage = cluster.optional(STORAGE) or {}
    groups: dict[tuple[FindingType, str, object], list[tuple[str, SlowPod]]] = {}
    for evidence in cluster[EVIDENCE]:
        backlog = severity_of(evidence) in ("error", "warning")
        for delayed in evidence.slow_pods:
            if kind := _kind_of(delayed, storage, backlog):
                owner = _workload(delayed.pod) or delayed.name
                groups.setdefault((kind, delayed.namespace, owner), []).append((evidence.node.name, delayed))
    for (kind, _namespace, _owner), members in groups.items():
        yield _finding(kind, sorted(members, key=lambda member: member[1].name), storage)


@check(needs=[PODS_BY_NODE, WARNINGS, STORAGE, EVIDENCE])
def missing_evidence(cluster: Cluster) -> Iterator[Skipped]:
    lost = {
        PODS_BY_NODE: "PVC references and waiting pods were not counted",
        WARNINGS: "Waiting pods' Events were not read",
        STORAGE: "Waiting pods' claims were not compared",
    }
    for wanted, consequence in lost.items():
        try:
            cluster[wanted]  # type: ignore[index]
        except Unavailable as error:
            yield Skipped.because(error, f"{consequence}.")
    nodes = [evidence for evidence in cluster[EVIDENCE] if cluster.in_scope(evidence.node.name)]
    if any(evidence.pods is not None and not evidence.all_pods_known for evidence in nodes):
        yield Skipped("The dump holds only some namespaces, so a node may have more PVC references than were counted.")
    if unlogged := [
        one.node.name for one in nodes if not one.log and not cluster.live and one.node.name in cluster.facts
    ]:
        yield Skipped(f"The dump has no kubelet log of {listed(unlogged, 3)}.")
    for reason in sorted({one.no_configz for one in nodes if one.no_configz and one.limit and one.limit.assumed}):
        names = [one.node.name for one in nodes if one.no_configz == reason and one.limit and one.limit.assumed]
        yield Skipped(f"The default kubeAPIQPS was assumed for {listed(names, 3)}, as {reason}.")


def _kind_of(delayed: SlowPod, storage: Storage, backlog: bool) -> FindingType | None:
    if delayed.waits_for_the_kubelet:
        return None
    if delayed.waiting and delayed.slow and not (delayed.cause or backlog) and _twins(delayed, storage):
        return findings.VOLUME_DUPLICATE
    if delayed.cause == symptoms.ERROR:
        return findings.VOLUME_ERROR if delayed.waiting else None
    if delayed.cause:
        return _BY_CAUSE.get(delayed.cause) if delayed.slow or delayed.cause == symptoms.RELABEL else None
    if not delayed.slow or (delayed.waiting and not delayed.timeouts) or (backlog and delayed.stage != MOUNT):
        return None
    if delayed.stage == ATTACH:
        return findings.VOLUME_ATTACH
    if delayed.stage == MOUNT and _walks_its_volumes(delayed.pod):
        return findings.VOLUME_OWNERSHIP
    return findings.VOLUME_STUCK if delayed.stage == MOUNT or (delayed.timeouts and not delayed.stage) else None


def _twins(delayed: SlowPod, storage: Storage) -> list[str]:
    """Volumes of the pod that lead to one claim, or to one handle of a CSI driver."""
    alike: dict[object, list[str]] = {}
    for volume, claim in claims_of(delayed.pod).items():
        csi = dig(storage.get((delayed.namespace, claim)), "spec", "csi")
        alike.setdefault((csi.get("driver"), csi.get("volumeHandle")) if csi else claim, []).append(volume)
    return next((volumes for volumes in alike.values() if len(volumes) > 1), [])


def _walks_its_volumes(pod: Json | None) -> bool:
    context = dig(pod, "spec", "securityContext", default={})
    return "fsGroup" in context and context.get("fsGroupChangePolicy") != "OnRootMismatch" and bool(claims_of(pod))


def _workload(pod: Json | None) -> str | None:
    """As kubectl names it, if its template can be patched."""
    workload = workload_of(pod or {})
    has_a_template = workload.kind in ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")
    return f"{workload.kind.lower()}/{workload.name}" if has_a_template else None


def _finding(kind: FindingType, members: Sequence[tuple[str, SlowPod]], storage: Storage) -> Finding:
    slow_pods = [delayed for _node, delayed in members]
    first = slow_pods[0]
    facts = [_describe(node, delayed) for node, delayed in members[:3]]
    facts += [f"The kubelet says: {first.message}"] if first.message else []
    if kind is findings.VOLUME_DUPLICATE:
        facts.append(f"Its volumes {listed(_twins(first, storage))} lead to the same claim or volume handle.")
    if kind is findings.VOLUME_OWNERSHIP and (group := dig(first.pod, "spec", "securityContext", "fsGroup")):
        facts.append(f"It sets fsGroup {group}.")
    others = f" So it is with {counted(len(members) - 1, 'more pod')} of its workload." if len(members) > 1 else ""
    sure = kind is findings.VOLUME_DUPLICATE or (first.cause and kind is not findings.CONTAINER_CREATE)
    known, why = _specific_cause(kind, first), ""
    if known or (kind is findings.VOLUME_ERROR and first.message):
        why = f": {known.meaning_of(first.message or '') if known else str(first.message).rstrip('.')}"
    return kind.about(
        Subject("Pod", first.name, first.namespace or None),
        f"{first.label} {_SUMMARIES[kind]}{why}.{others}",
        evidence=facts,
        remedy=_remedy(kind, first, members[0][0], storage),
        severity=None if kind is not findings.VOLUME_ERROR or any(delayed.slow for delayed in slow_pods) else "info",
        confidence="confirmed" if sure else "likely",
        chart=stage_chart(slow_pods),
        cause=known or (symptoms.entry_for(first.cause) if first.cause else None),
    )


def _specific_cause(kind: FindingType, delayed: SlowPod) -> Cause | None:
    if kind not in (findings.VOLUME_ERROR, findings.VOLUME_ATTACH):
        return None
    known = recognise(delayed.message, Topic.VOLUME)
    return known if known and not known.vague else None


def _describe(node: str, delayed: SlowPod) -> str:
    stage = f" in the stage {delayed.stage}" if delayed.stage and delayed.stages else ""
    time = (
        f"{'has spent' if delayed.waiting else 'spent'} {delayed.seconds:.0f} s{stage}" if delayed.seconds else "waits"
    )
    volumes = f", lacking {listed(delayed.volumes)}" if delayed.volumes else ""
    return f"{delayed.label} {time} on {node}{volumes} (from {delayed.source})."


def _remedy(kind: FindingType, delayed: SlowPod, node: str, storage: Storage) -> Remedy:
    place = ["-n", delayed.namespace] if delayed.namespace else []
    describe = shlex.join(["kubectl", *place, "describe", "pod", delayed.name])
    if known := _specific_cause(kind, delayed):
        return Remedy(known.advice, command=known.command(node, delayed.name, delayed.namespace) or describe)
    if kind is findings.VOLUME_OWNERSHIP:
        return _ownership_remedy(delayed, place)
    if kind is findings.CONTAINER_CREATE:
        return _relabel_remedy(delayed, storage, describe)
    if kind is findings.VOLUME_ATTACH:
        return Remedy(
            "Look at the volume's attachment and at its CSI controller.",
            command=f"kubectl get volumeattachments | grep -F -e {shlex.quote(node)}",
        )
    if kind is findings.VOLUME_DUPLICATE:
        kept, *rest = _twins(delayed, storage)
        return Remedy(
            f"Remove the volume {listed(rest)}, and name {kept} in its volumeMounts. If they are meant to be different "
            "storage, give each PersistentVolume a volumeHandle of its own."
        )
    if kind is findings.VOLUME_ERROR:
        if re.search(r'(?:configmap|secret)s? "\S+" not found', delayed.message or ""):
            return Remedy("Create that ConfigMap or Secret, or correct its name in the pod's spec.", command=describe)
        return Remedy(CAUSES["mount-failed"].advice, command=describe)
    return Remedy(f"Read the log of the volume's driver on {node}.", command=describe)


def _ownership_remedy(delayed: SlowPod, place: list[str]) -> Remedy:
    if dig(delayed.pod, "spec", "securityContext", "fsGroupChangePolicy") == "OnRootMismatch":
        return Remedy(
            "Let it finish once. If it recurs, something resets the owner or mode of the volume's top folder."
        )
    workload = _workload(delayed.pod)
    patch = json.dumps({"spec": {"template": {"spec": {"securityContext": {"fsGroupChangePolicy": "OnRootMismatch"}}}}})
    return Remedy(
        f"Set securityContext.fsGroupChangePolicy: OnRootMismatch in the pod spec of {workload or 'its workload'}.",
        command=shlex.join(["kubectl", *place, "patch", workload, "--type=merge", "-p", patch]) if workload else None,
    )


def _relabel_remedy(delayed: SlowPod, storage: Storage, describe: str) -> Remedy:
    level = dig(delayed.pod, "spec", "securityContext", "seLinuxOptions", "level")
    option = f'context="system_u:object_r:container_file_t:{level or "s0"}"'
    claims = [(delayed.namespace, claim) for claim in claims_of(delayed.pod).values()]
    volumes = [name_of(storage[claim]) for claim in claims if claim in storage]
    return Remedy(
        f"If the node enforces SELinux, add {option} to spec.mountOptions of "
        f"{f'the PersistentVolume {listed(volumes)}' if volumes else 'its large PersistentVolume'}, and recreate the "
        "pod, so that no file is relabelled. Otherwise look at the runtime's load.",
        command=describe,
    )
