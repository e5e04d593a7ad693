"""Checks of the link from each MachineAutoscaler to its MachineSet."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._kube.objects import is_terminating, namespace_of, subject_of
from ...._kube.ownership import git_declares, gitops_owner
from ...._model.actions import Change
from ...._model.findings import Finding, Remedy
from ...._model.text import listed, suggestion
from ..actions import SetMachineAutoscaler
from ..model.autoscalers import Autoscaler
from ..model.groups import OWNER_KEY, Group
from ..model.hive import hive_pool
from ..model.kinds import MACHINE_SET, NAMESPACE
from .findings import (
    BOUNDS_INVALID,
    DUPLICATE,
    NOT_ANNOTATED,
    REFERENCE_INVALID,
    STALE_OWNER,
    TARGET_MISSING,
    WRONG_NAMESPACE,
)
from .inputs import AUTOSCALERS, MACHINE_SETS, OPERATOR_EVENTS, SETTINGS
from .remedies import OPERATOR_LOG, automatic, exposure, oc, on_group, unless_hive_keeps


@check(WRONG_NAMESPACE, needs=[AUTOSCALERS])
def wrong_namespace(cluster: Cluster) -> Iterator[Finding]:
    for one in cluster[AUTOSCALERS]:
        if not one.watched:
            yield WRONG_NAMESPACE.about(
                subject_of(one.raw),
                f"MachineAutoscaler {one.name} does nothing, as it is in the namespace {namespace_of(one.raw)}.",
                evidence=[
                    f"The operator watches only {NAMESPACE}.",
                    f"It asks for {one.bounds} machines of {one.target}.",
                ],
                remedy=Remedy(
                    f"Create it again in {NAMESPACE} with nodecare.core.machine_autoscaler, and delete this one."
                ),
            )


@check(REFERENCE_INVALID, needs=[AUTOSCALERS, MACHINE_SETS, SETTINGS, OPERATOR_EVENTS])
def target_reference_invalid(cluster: Cluster) -> Iterator[Finding]:
    faulty = [one for one in cluster[AUTOSCALERS] if one.watched and not one.reference_is_valid]
    groups = {group.name: group for group in cluster.optional(MACHINE_SETS) or ()}
    for one in faulty:
        reference, group = one.reference, groups.get(one.target)
        remedy = Remedy("Name its MachineSet with nodecare.core.machine_autoscaler.")
        only_version = reference.get("kind") == MACHINE_SET.kind and not reference.get("apiVersion")
        rivals = sum(other.target == one.target for other in faulty) > 1
        if one.trapped:
            remedy = Remedy("Delete it, remove the finalizer that the operator cannot, and create it again.")
        elif only_version and group and not (rivals or group.autoscalers or one.bounds.fault or _unsafe(group)):
            step = f"Add apiVersion {MACHINE_SET.api_version()} to its scaleTargetRef"
            remedy = automatic(
                step, exposure(cluster, group, one.bounds), _reapply(one), one.raw, "spec", "scaleTargetRef"
            )
            remedy = unless_hive_keeps(remedy, one.raw, group.raw)
        yield REFERENCE_INVALID.about(
            subject_of(one.raw),
            f"MachineAutoscaler {one.name} does nothing, as the operator does not recognise its target.",
            evidence=[
                f"Its scaleTargetRef has the kind {reference.get('kind')} and "
                f"{'the apiVersion ' + reference['apiVersion'] if reference.get('apiVersion') else 'no apiVersion'}.",
                f"The operator scales only a MachineSet of {MACHINE_SET.api_version()}.",
                *_reported(cluster, one),
            ],
            remedy=remedy,
        )


@check(TARGET_MISSING, needs=[AUTOSCALERS, MACHINE_SETS, OPERATOR_EVENTS])
def target_missing(cluster: Cluster) -> Iterator[Finding]:
    claiming = [one for one in cluster[AUTOSCALERS] if one.claims]
    names = {group.name for group in cluster[MACHINE_SETS]}
    for one in claiming:
        if one.target not in names:
            yield TARGET_MISSING.about(
                subject_of(one.raw),
                f"MachineAutoscaler {one.name} names the MachineSet {one.target}, which does not exist.",
                evidence=[f"The sets are: {listed(sorted(names)) or 'none'}.", *_reported(cluster, one)],
                remedy=Remedy(f"Point it at the right set, or remove it.{suggestion(one.target, sorted(names)[:200])}"),
            )


@check(BOUNDS_INVALID, needs=[AUTOSCALERS, OPERATOR_EVENTS])
def bounds_invalid(cluster: Cluster) -> Iterator[Finding]:
    for one in cluster[AUTOSCALERS]:
        if one.claims and one.bounds.fault:
            yield BOUNDS_INVALID.about(
                subject_of(one.raw),
                f"The operator skips MachineAutoscaler {one.name}: {one.bounds.fault}.",
                evidence=[
                    f"minReplicas is {one.bounds.least}, and maxReplicas {one.bounds.most}.",
                    *_reported(cluster, one),
                ],
                remedy=Remedy("Choose its bounds, and set them with nodecare.core.machine_autoscaler."),
            )


@check(DUPLICATE, needs=[AUTOSCALERS, MACHINE_SETS])
def duplicate_autoscalers(cluster: Cluster) -> Iterator[Finding]:
    for group in _sets(cluster):
        if len(group.autoscalers) > 1:
            winner = next((one.name for one in group.autoscalers if one.owner_mark == group.owner_mark), None)
            yield DUPLICATE.about(
                group.subject,
                f"{group.title} has the MachineAutoscalers {listed(one.name for one in group.autoscalers)}, and "
                f"{f'only {winner} counts' if winner else 'none of them owns it'}.",
                evidence=[
                    f"Its annotation {OWNER_KEY} is {group.owner_mark or 'not set'}.",
                    *(f"{one.name} asks for {one.bounds} machines." for one in group.autoscalers),
                ],
                remedy=Remedy(
                    "Keep one, and remove the others with nodecare.core.machine_autoscaler (state: absent), "
                    "which checks that the set keeps its bounds."
                ),
                severity="warning" if winner else "error",
            )


@check(STALE_OWNER, needs=[AUTOSCALERS, MACHINE_SETS, SETTINGS, OPERATOR_EVENTS])
def stale_owner(cluster: Cluster) -> Iterator[Finding]:
    by_mark = {one.owner_mark: one for one in cluster[AUTOSCALERS]}
    for group in _sets(cluster):
        named = by_mark.get(group.owner_mark or "")
        if not _has_stale_owner(group) or len(group.autoscalers) > 1 or group.bounds is None:
            continue
        if named and named.target == group.name:
            continue  # It is being deleted, or has a finding of its own.
        waiting = group.autoscalers[0] if group.autoscalers else None
        remedy = Remedy(
            "Give it a MachineAutoscaler of its own, or remove the annotations to stop scaling it.",
            command=group.command("annotate", *(f"{key}-" for key in (OWNER_KEY, *group.bound_keys))),
        )
        if waiting and (waiting.bounds.fault or _unsafe(group)):
            remedy = Remedy(f"Fix the other findings about {group.name} and {waiting.name}, then run this again.")
        elif waiting:
            step = f"Remove the annotation {OWNER_KEY}, so that {waiting.name} can set its bounds"
            effect = exposure(cluster, group, waiting.bounds)
            remedy = on_group(group, step, effect, _reapply(waiting), "metadata", "annotations", OWNER_KEY)
        yield STALE_OWNER.about(
            group.subject,
            f"{group.title} is marked as owned by {group.owner_mark}, which "
            f"{f'scales {named.target}' if named else 'does not exist'}"
            f"{f', so {waiting.name} is locked out' if waiting else ''}.",
            evidence=[
                f"Its annotations give the bounds {group.bounds}, and those are what the autoscaler uses.",
                *([f"{waiting.name} asks for {waiting.bounds}.", *_reported(cluster, waiting)] if waiting else []),
            ],
            remedy=remedy,
            severity="error" if waiting else "warning",
        )


@check(NOT_ANNOTATED, needs=[AUTOSCALERS, MACHINE_SETS, OPERATOR_EVENTS])
def annotations_mismatch(cluster: Cluster) -> Iterator[Finding]:
    for group in _sets(cluster):
        if len(group.autoscalers) != 1 or _has_stale_owner(group) or group.bounds is None:
            continue
        one = group.autoscalers[0]
        if one.bounds.fault or one.bounds == group.bounds:
            continue
        remedy = Remedy(
            "Run nodecare.core.machine_autoscaler on it, which wakes the operator. If that fails, read its log.",
            command=OPERATOR_LOG,
        )
        in_git = any(git_declares(group.raw, "metadata", "annotations", key) for key in group.bound_keys)
        if owner := gitops_owner(group.raw):
            advice = (
                f"In Git, leave the min-size and max-size annotations out of the set, so {owner} leaves them alone."
            )
            remedy = (
                Remedy(advice)
                if in_git
                else Remedy(f"{remedy.summary} {owner} may be pruning them.", (), remedy.command)
            )
        present = f"goes by {group.bounds}" if group.bounds.most else "does not scale it at all"
        yield NOT_ANNOTATED.about(
            group.subject,
            f"{one.name} asks for {one.bounds} machines of {group.name}, but the autoscaler {present}.",
            evidence=[
                *(f"Its annotation {key} is {group.annotations.get(key, 'not set')}." for key in group.bound_keys),
                *_reported(cluster, one),
            ],
            remedy=remedy,
        )


@check(REFERENCE_INVALID, needs=[AUTOSCALERS, OPERATOR_EVENTS])
def target_stuck(cluster: Cluster) -> Iterator[Finding]:
    for one in cluster[AUTOSCALERS]:
        if one.watched and one.reference_is_valid and one.trapped:
            patch = '--patch={"metadata":{"finalizers":null}}'
            yield REFERENCE_INVALID.about(
                subject_of(one.raw),
                f"MachineAutoscaler {one.name} cannot {'go' if is_terminating(one.raw) else 'be retargeted'} "
                "since the operator does not know the kind of its last target.",
                evidence=[
                    f"Its status.lastTargetRef is {one.raw['status']['lastTargetRef']}.",
                    *_reported(cluster, one),
                ],
                remedy=Remedy(
                    "Delete it, remove its finalizer, and create it again.",
                    command=oc("patch", "machineautoscaler", one.name, "--type=merge", patch),
                ),
                confidence="likely",
            )


def _sets(cluster: Cluster) -> list[Group]:
    """Without the MachineAutoscalers, every set would look as if it had none."""
    cluster[AUTOSCALERS]
    return [group for group in cluster[MACHINE_SETS] if not any(one.trapped for one in group.autoscalers)]


def _has_stale_owner(group: Group) -> bool:
    return bool(group.owner_mark) and all(one.owner_mark != group.owner_mark for one in group.autoscalers)


def _unsafe(group: Group) -> bool:
    """machine_autoscaler would refuse it."""
    unset = group.replicas is None and (
        group.doubt_about_count or gitops_owner(group.raw, "spec", "replicas") or hive_pool(group.raw)
    )
    return bool(group.why_paused or unset)


def _reapply(one: Autoscaler) -> Change:
    least, most = one.bounds
    return SetMachineAutoscaler(one.name, one.target, least, most).change()


def _reported(cluster: Cluster, one: Autoscaler) -> list[str]:
    event = (cluster.optional(OPERATOR_EVENTS) or {}).get(one.owner_mark)
    return (
        [f"The operator's last warning about {one.name} is {event.get('reason')}: {event.get('message')}"]
        if event
        else []
    )
