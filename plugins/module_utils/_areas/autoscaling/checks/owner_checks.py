"""Checks for an owner that undoes the autoscaler's work."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...._domain.observation import Cluster, check
from ...._kube import argo_cd
from ...._kube.objects import field_owners, full_name
from ...._kube.ownership import git_declares, gitops_owner
from ...._model.findings import Finding, Remedy
from ..model.groups import REPLICAS, Group
from ..model.hive import hive_autoscales, hive_pool
from ..model.scale_ups import undone_scale_up
from .findings import REPLICAS_IN_GIT
from .inputs import GROUPS, SETTINGS, STATUS, TRIGGER_EVENTS

_AUTOSCALER = "cluster-autoscaler"  # Its field manager.
_SHOWN = "Its managedFields or its last applied manifest show that."
_ARGO_ADVICE = (
    "In Git, give the Application ignoreDifferences for /spec/replicas of this kind, and the sync option "
    "RespectIgnoreDifferences=true. Do not just delete the field: the API server may then store 1."
)
_FLUX_ADVICE = (
    "In Git, remove spec.replicas from the manifest, but only while the autoscaler or another manager also "
    "owns the field: otherwise the API server stores 1, and deletes the other machines."
)


@dataclass(frozen=True)
class Reset:
    """Who puts a group's replicas back."""

    owner: str
    evidence: str
    advice: str
    severity: str = "warning"
    confidence: str = "confirmed"


@check(REPLICAS_IN_GIT, needs=[GROUPS, TRIGGER_EVENTS, STATUS, SETTINGS])
def replicas_owned(cluster: Cluster) -> Iterator[Finding]:
    for group in cluster[GROUPS]:
        if not (group.in_order and group.bounds) or group.bounds.least == group.bounds.most == group.replicas:
            continue
        if reset := reset_of(cluster, group):
            yield REPLICAS_IN_GIT.about(
                group.subject,
                f"{reset.owner} {'may declare' if reset.severity == 'info' else 'declares'} the replicas of "
                f"{group.title}, and would undo every scaling.",
                evidence=[f"Its spec.replicas is {group.replicas}, and its bounds are {group.bounds}.", reset.evidence],
                remedy=Remedy(reset.advice),
                severity=reset.severity,
                confidence=reset.confidence,
            )


def reset_of(cluster: Cluster, group: Group) -> Reset | None:
    if any(entry.get("manager") == "capi-topology" for entry in field_owners(group.raw, *REPLICAS)):
        advice = "Remove replicas from this entry of the Cluster's spec.topology.workers."
        return Reset("The Cluster's topology", _SHOWN, advice)
    if (pool := hive_pool(group.raw)) and (group.autoscalers or not group.owner_mark) and not hive_autoscales(group):
        evidence = "Hive keeps the set, but did not create what autoscales it, so its pool has a fixed size."
        return Reset("Hive", evidence, f"Turn autoscaling on in {pool}, and remove these bounds.", confidence="likely")
    owner = gitops_owner(group.raw, *REPLICAS)
    if owner is None or group.git_keeps_replicas_of(_AUTOSCALER):
        return None
    advice = _ARGO_ADVICE if argo_cd.is_tracked(group.raw) else _FLUX_ADVICE
    if size := undone_scale_up(cluster, group):
        return Reset(owner, f"The autoscaler has just raised it to {size}, and that was undone.", advice)
    if not git_declares(group.raw, *REPLICAS):
        evidence = "It has that tool's tracking mark, and nothing shows which fields Git holds."
        return Reset(owner, evidence, advice, "info", "likely")
    return _by_argo_cd(owner, group) if argo_cd.is_tracked(group.raw) else Reset(owner, _SHOWN, advice)


def _by_argo_cd(owner: str, group: Group) -> Reset:
    if group.application is None:
        evidence = "The applied manifest has replicas, but the Application, which may ignore them, cannot be read."
        return Reset(owner, evidence, f"Nothing, if this is done already. {_ARGO_ADVICE}", "info", "likely")
    name = f"Application {full_name(group.application)}"
    if argo_cd.respects_ignored(group.application):
        evidence = f"{name} has no ignoreDifferences for them, but Argo CD's own settings may."
        return Reset(owner, evidence, _ARGO_ADVICE, "info", "likely")
    if argo_cd.ignores(group.application, group.raw, REPLICAS, _AUTOSCALER):
        evidence = f"{name} ignores them, but lacks RespectIgnoreDifferences=true, so its next sync resets them."
        return Reset(owner, evidence, _ARGO_ADVICE)
    return Reset(owner, f"{_SHOWN} {name} does not ignore them.", _ARGO_ADVICE)
