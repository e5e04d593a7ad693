"""Checks of each group's replicas and bounds."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import Cluster, check
from ...._kube.objects import name_of
from ...._kube.ownership import gitops_owner
from ...._model.charts import wanted_and_present
from ...._model.findings import Edit, Finding, Remedy
from ...._model.text import counted, listed
from ..actions import RestoreReplicas, SetMachineSet
from ..model.groups import PAUSED_KEY, Group
from ..model.health import fresh_status, last_change, signs_of_failure
from ..model.kinds import COPIES_NAMESPACE, NAMESPACE
from ..model.log import Sign
from .findings import AT_MAXIMUM, BELOW_MINIMUM, BOUNDS_MALFORMED, NO_ROOM, PAUSED, REPLICAS_UNSET
from .inputs import GROUPS, LOG, SETTINGS, STATUS, TRIGGER_EVENTS, logged, spec_of
from .owner_checks import reset_of
from .remedies import OPERATOR_LOG, exposure, on_replicas

_NIL_IS_TOLERATED_IN = (4, 5)
_ENFORCED_WITHIN_SECONDS = 600


@check(BOUNDS_MALFORMED, needs=[GROUPS, LOG])
def bounds_malformed(cluster: Cluster) -> Iterator[Finding]:
    for group in cluster[GROUPS]:
        if group.bounds is not None:
            continue
        remedy = Remedy(
            "Correct both annotations, or remove them.",
            command=group.command("annotate", *(f"{key}-" for key in group.bound_keys)),
        )
        if owner := gitops_owner(group.raw, "metadata", "annotations", group.bound_keys[0]):
            remedy = Remedy(
                f"In Git, as {owner} would revert a change to the cluster: correct or remove both annotations."
            )
        elif any(one.owner_mark == group.owner_mark and not one.bounds.fault for one in group.autoscalers):
            remedy = Remedy(
                f"Find out why the operator has not restored {group.owner_mark}'s bounds.", (), OPERATOR_LOG
            )
        others = [
            one.name for one in cluster[GROUPS] if one.cluster == group.cluster and one.bounds and one.bounds.most
        ]
        yield BOUNDS_MALFORMED.about(
            group.subject,
            f"The malformed bounds of {group.title} turn autoscaling off for every group.",
            evidence=[
                *(f"Its annotation {key} is {_quoted(group.annotations.get(key))}." for key in group.bound_keys),
                "They must be whole numbers with 0 <= min <= max, and a missing one counts as 0.",
                *([f"It also stops {listed(others)}."] if others else []),
                *logged(cluster, group.name, Sign.BAD_BOUNDS),
            ],
            remedy=remedy,
        )


@check(REPLICAS_UNSET, needs=[GROUPS, SETTINGS, LOG, STATUS])
def replicas_unset(cluster: Cluster) -> Iterator[Finding]:
    for group in cluster[GROUPS]:
        if group.replicas is not None:
            continue
        count, doubt = group.machine_count, group.doubt_about_count
        asked = (group.bounds, *(one.bounds for one in group.autoscalers))
        bounds = next((one for one in asked if one and one.most), None)
        if doubt:
            remedy = Remedy(f"Count its machines, and give that number to nodecare.core.machine_set: {doubt}.")
        else:
            step = f"Set spec.replicas to {count}, which adds and removes no machine"
            effect = exposure(cluster, group, bounds, count) if bounds else "It is not autoscaled."
            remedy = on_replicas(group, count, step, effect, RestoreReplicas(group.name, count).change())
        hidden = group.meant_to_scale and group.release != _NIL_IS_TOLERATED_IN
        machines = listed(sorted(map(name_of, group.live_machines))) or "none"
        yield REPLICAS_UNSET.about(
            group.subject,
            f"{group.title} has no spec.replicas, so "
            f"{'the autoscaler cannot see it and ' if hidden else ''}no machine of it is added or replaced.",
            evidence=[
                f"Its status.replicas is {'not set' if group.status_replicas is None else group.status_replicas}.",
                *([] if group.machines is None else [f"Its Machines that are not being deleted: {machines}."]),
                *(f"MachineAutoscaler {one.name} asks for {one.bounds} machines." for one in group.autoscalers),
                *_unlisted(cluster, group),
                *logged(cluster, group.name, Sign.SIZE_NOT_FOUND, Sign.NIL_REPLICAS),
            ],
            remedy=remedy,
            severity="error" if group.meant_to_scale else "warning",
        )


@check(NO_ROOM, needs=[GROUPS, LOG])
def no_room(cluster: Cluster) -> Iterator[Finding]:
    for group in cluster[GROUPS]:
        if group.in_order and group.bounds and group.bounds.least == group.bounds.most == group.replicas:
            yield NO_ROOM.about(
                group.subject,
                f"{group.title} cannot scale: its minimum and its maximum are both {group.replicas}.",
                evidence=[
                    f"Its annotations give the bounds {group.bounds}.",
                    *(["This release's autoscaler ignores such a group."] if group.why_hidden else []),
                    *logged(cluster, group.name, Sign.NO_ROOM),
                ],
                remedy=Remedy("Widen the bounds, unless the size is meant to be fixed."),
            )


@check(BELOW_MINIMUM, needs=[GROUPS, SETTINGS, LOG, STATUS, TRIGGER_EVENTS])
def below_minimum(cluster: Cluster) -> Iterator[Finding]:
    enforced = spec_of(cluster).get("enforceNodeGroupMinSize") == "Enabled"
    for group in cluster[GROUPS]:
        bounds, replicas = group.bounds, group.replicas or 0
        if not (group.in_order and bounds) or replicas >= bounds.least or _is_reset(cluster, group):
            continue
        short, leaving = bounds.least - replicas, len(group.machines or ()) - len(group.live_machines)
        evidence = [f"Its spec.replicas is {replicas}, and its bounds are {bounds}."]
        if short > 1:
            evidence.append(f"The autoscaler rejects any scale-up by fewer than {short} machines.")
        if replicas == 1 and leaving:
            evidence.append(f"{counted(leaving, 'Machine')} of it being deleted: a null for replicas is stored as 1.")
        step = f"Raise spec.replicas to {bounds.least}, which creates {counted(short, 'machine')}"
        change = SetMachineSet(group.name, replicas=bounds.least).change()
        remedy = on_replicas(group, bounds.least, step, exposure(cluster, group, bounds, bounds.least), change)
        remedy = remedy.editing(Edit("replicas", str(replicas), str(bounds.least)))
        raises_itself = enforced and group.machine_api and _may_yet_be_raised(cluster, group)
        if enforced and not raises_itself:
            evidence.append("enforceNodeGroupMinSize is on, but the autoscaler has not raised it.")
        yield BELOW_MINIMUM.about(
            group.subject,
            f"{group.title} has {counted(replicas, 'replica')}, below its minimum of {bounds.least}.",
            evidence=[*evidence, *logged(cluster, group.name, Sign.BELOW_MIN)],
            remedy=Remedy("Wait: enforceNodeGroupMinSize makes the autoscaler raise it.") if raises_itself else remedy,
            severity="info" if raises_itself else "warning",
            chart=wanted_and_present("Replicas", [(group.name, bounds.least, replicas)]),
        )


@check(AT_MAXIMUM, needs=[GROUPS, LOG])
def at_maximum(cluster: Cluster) -> Iterator[Finding]:
    for group in cluster[GROUPS]:
        bounds, replicas = group.bounds, group.replicas or 0
        if not (group.in_order and bounds) or replicas < bounds.most or replicas == bounds.least:
            continue
        above = replicas > bounds.most
        yield AT_MAXIMUM.about(
            group.subject,
            f"{group.title} cannot grow: it is {'above' if above else 'at'} its maximum of {bounds.most}.",
            evidence=[
                f"Its spec.replicas is {replicas}, and its bounds are {bounds}.",
                *(
                    ["A removal that leaves it above the maximum is likely to be rejected too."]
                    if replicas > bounds.most + 1
                    else []
                ),
                *logged(cluster, group.name, Sign.AT_MAX),
            ],
            remedy=Remedy(f"Raise the maximum{', or scale the set down yourself' if above else ' if it is to grow'}."),
            severity="warning" if above else "info",
        )


@check(PAUSED, needs=[GROUPS, STATUS])
def group_paused(cluster: Cluster) -> Iterator[Finding]:
    taken_over = {group.name for group in cluster[GROUPS] if not group.machine_api and group.meant_to_scale}
    for group in cluster[GROUPS]:
        if group.why_left_out and group.meant_to_scale and not (group.machine_api and group.name in taken_over):
            yield PAUSED.about(
                group.subject,
                f"{group.title} is not scaled, as {group.why_left_out}.",
                evidence=[
                    f"Its annotations give the bounds {group.bounds or 'in a malformed way'}.",
                    *_unlisted(cluster, group),
                ],
                remedy=Remedy(_how_to_resume(group)),
            )


def _how_to_resume(group: Group) -> str:
    if PAUSED_KEY in group.annotations:
        return "Unpause it when its owner is done."
    if group.copies_are_read:
        return f"Cluster API is taking it over, so put the bounds on its copy in {COPIES_NAMESPACE}."
    return (
        f"Set spec.authoritativeAPI to MachineAPI on the MachineSet in {NAMESPACE}, and give it a MachineAutoscaler. "
        "Before OpenShift 4.23, no set that Cluster API is in charge of is autoscaled."
    )


def _is_reset(cluster: Cluster, group: Group) -> bool:
    """Another finding names the owner that keeps it at this size."""
    reset = reset_of(cluster, group)
    return bool(reset and reset.severity != "info")


def _may_yet_be_raised(cluster: Cluster, group: Group) -> bool:
    recent = cluster.now - last_change(group) < _ENFORCED_WITHIN_SECONDS
    return bool(recent and fresh_status(cluster) and not group.why_hidden and not signs_of_failure(cluster, group))


def _unlisted(cluster: Cluster, group: Group) -> list[str]:
    status = fresh_status(cluster)
    missing = status and group.meant_to_scale and group.key not in status.groups
    return ["The autoscaler's status ConfigMap does not list it."] if missing else []


def _quoted(text: str | None) -> str:
    return "not set" if text is None else repr(text)
