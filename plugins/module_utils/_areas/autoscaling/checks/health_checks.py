"""Checks of what the autoscaler itself reports, and of machines and nodes that make it hold back."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.causes.catalogue import recognise
from ...._domain.observation import Cluster, check
from ...._domain.pod_states import phase
from ...._kube.objects import format_time, name_of, subject_of
from ...._model.cause import Cause, Topic
from ...._model.errors import NotServed, Unavailable
from ...._model.findings import Finding, Link, Remedy, Skipped, Subject
from ...._model.text import counted, listed
from ..model.groups import Group
from ..model.health import fresh_status, last_change, signs_of_failure, unready_nodes
from ..model.kinds import DEPLOYMENT_SUBJECT, MACHINE_SET, NAMESPACE, SETTINGS_SUBJECT
from ..model.log import Sign
from .findings import CLUSTER_UNREADY, GROUP_FAILING, GROUP_INVISIBLE, LOG_ERROR, STATUS_STALE
from .inputs import (
    CLUSTER_API_GROUPS,
    GROUPS,
    LOG,
    MACHINE_SETS,
    OWN_GROUPS,
    SETTINGS,
    STATUS,
    UPSTREAM_STATUS,
    logged,
    spec_of,
)
from .remedies import AUTOSCALER_LOG, oc
from .upstream_checks import NODE_GROUP

_LOOP_SECONDS = 30
_SHOWN_BY_THE_STATUS = {Sign.FAILING, Sign.UNREADY, Sign.LIMIT, Sign.NO_RIGHTS}
_SYMPTOMS = (Sign.NO_ROOM, Sign.AT_MAX, Sign.NO_OPTIONS, Sign.KEPT)


@check(CLUSTER_UNREADY, needs=[OWN_GROUPS, STATUS, LOG])
def cluster_unready(cluster: Cluster) -> Iterator[Finding]:
    if not any(group.meant_to_scale for group in cluster[OWN_GROUPS]):
        return
    unready, status = unready_nodes(cluster), fresh_status(cluster)
    reported = bool(status and status.cluster.health == "Unhealthy")
    if reported or unready:
        count = sum(node.down for node in cluster.nodes)
        yield CLUSTER_UNREADY.about(
            SETTINGS_SUBJECT,
            f"The autoscaler has stopped, with {count} of {counted(len(cluster.nodes), 'node')} not Ready.",
            evidence=[
                *([f"Not Ready: {listed(unready)}. That is over 3 nodes, and over 45%."] if unready else []),
                *(["Its status ConfigMap calls the cluster Unhealthy."] if reported else []),
                *logged(cluster, "", Sign.UNREADY),
            ],
            remedy=Remedy("Fix or remove those nodes.", command="oc get nodes"),
        )


@check(GROUP_FAILING, needs=[GROUPS, LOG, STATUS, SETTINGS])
def group_failing(cluster: Cluster) -> Iterator[Finding | Skipped]:
    groups = [group for group in cluster[GROUPS] if group.meant_to_scale]
    if any(group.machines is None for group in groups):
        yield Skipped("The Machines cannot be read, so failed ones were not looked for.")
    if blank := [machine for group in groups for machine in group.live_machines if not machine.get("status")]:
        names = listed(map(name_of, blank), 3)
        yield Skipped(f"It is not known whether a Machine with no status has failed: {names}.", subject_of(blank[0]))
    for group in groups:
        if evidence := signs_of_failure(cluster, group):
            known = recognise(" ".join(evidence), Topic.MACHINE)
            known = known if known and not known.vague else None
            yield GROUP_FAILING.about(
                group.subject,
                f"{group.title} fails to add nodes{f', as {known.meaning}' if known else ''}. {evidence[0]}",
                evidence=[*evidence, *logged(cluster, group.name, Sign.FAILING)],
                remedy=_remedy_for_failing(group, known),
                cause=known,
            )


def _remedy_for_failing(group: Group, known: Cause | None) -> Remedy:
    machines = oc("get", f"machines.{group.api}", "-o", "wide", namespace=group.key[0])
    if any(phase(machine) == "Failed" for machine in group.live_machines):
        first = known.advice if known else "Remove the cause that their errors name."
        return Remedy(f"{first} Delete the Machines that have failed, so that new ones are made.", command=machines)
    if group.bounds and group.replicas is not None and group.replicas < group.bounds.least:
        return Remedy(
            f"Scale it to its minimum of {group.bounds.least}: the autoscaler rejects each step that ends below that.",
            command=group.command("scale", f"--replicas={group.bounds.least}"),
        )
    advice = known.advice if known else "No Machine has failed. Read the Events of those that have no node."
    return Remedy(advice, command=machines)


@check(GROUP_INVISIBLE, needs=[OWN_GROUPS, MACHINE_SETS, STATUS, LOG])
def group_invisible(cluster: Cluster) -> Iterator[Finding | Skipped]:
    groups = cluster[OWN_GROUPS]
    expected = [group for group in groups if group.in_order and not group.why_hidden]
    if not expected or any(group.bounds is None for group in groups):
        return
    if cluster[STATUS] is None and not any(group.machine_api for group in groups):
        yield Skipped("kube-system has no status ConfigMap of an autoscaler, so it is not known which groups one sees.")
    status = fresh_status(cluster)
    if status is None or status.updated is None:
        return
    on_openshift = cluster.optional(MACHINE_SETS) is not None
    for group in expected:
        settled_for = status.updated - last_change(group)
        if group.key in status.groups or settled_for < 0 or (group.machine_api or group.is_copy) != on_openshift:
            continue
        yield GROUP_INVISIBLE.about(
            group.subject,
            f"The autoscaler does not list {group.title}, though nothing in it is wrong.",
            evidence=[
                f"Its bounds are {group.bounds}, and its spec.replicas is {group.replicas}.",
                f"The status of {format_time(status.updated)} lists: "
                f"{listed(name for _namespace, name in status.groups) or 'no group'}.",
                *logged(cluster, group.name, Sign.SIZE_NOT_FOUND, Sign.NO_TEMPLATE, Sign.NO_ROOM),
            ],
            remedy=Remedy(
                "Set log_verbosity to 4, and read which groups it discovers. Auto-discovery flags may filter it out.",
                command=AUTOSCALER_LOG if group.machine_api else None,
            ),
            severity="warning" if settled_for > _LOOP_SECONDS else "info",
            confidence="likely",
        )


@check(LOG_ERROR, needs=[UPSTREAM_STATUS, GROUPS, LOG, SETTINGS, STATUS])
def log_errors(cluster: Cluster) -> Iterator[Finding | Skipped]:
    """What the log shows and no other finding quotes."""
    upstream = cluster.optional(UPSTREAM_STATUS)
    groups = None if upstream else cluster.optional(GROUPS)
    nothing_to_scale = groups is not None or isinstance(cluster.observed.get(GROUPS), NotServed)
    if nothing_to_scale and not (upstream or cluster.optional(SETTINGS)) and cluster.optional(LOG) is None:
        return
    try:
        log = cluster[LOG]
    except Unavailable as reason:
        # It has a subject, as it casts no doubt on a fix to any other object.
        yield Skipped.because(reason, subject=DEPLOYMENT_SUBJECT)
        return
    by_name: dict[str, list[Sign]] = {}
    for sign, name in log.seen:
        if sign not in _SYMPTOMS and not (groups and _is_explained(cluster, groups, sign, name)):
            by_name.setdefault(name, []).append(sign)
    for name, signs in by_name.items():
        known = signs[0].value
        # An autoscaler's status would show these if they had not passed.
        passed = (groups is not None and Sign.SHRINK_FAILED not in signs) or bool(
            upstream and set(signs) <= _SHOWN_BY_THE_STATUS
        )
        confirm = (
            ""
            if upstream or groups is not None
            else " To confirm it, diagnose the cluster, or a dump with its MachineSets."
        )
        yield LOG_ERROR.about(
            _subject_of(cluster, name),
            f"The autoscaler's log {'showed' if passed else 'shows'} that {known.meaning}"
            f"{f' ({name})' if name else ''}.",
            evidence=[log.quote(sign, name) for sign in signs],
            remedy=Remedy(
                "Nothing, unless the line keeps appearing: no object shows that fault now."
                if passed
                else known.advice + confirm
            ),
            severity="info" if passed else "warning",
            confidence="likely",
            cause=known,
        ).linked(follows_from=_said_by_the_status(name, signs) if upstream else ())


def _subject_of(cluster: Cluster, group_name: str) -> Subject:
    if status := cluster.optional(UPSTREAM_STATUS):
        return Subject(NODE_GROUP, group_name) if group_name else subject_of(status)
    return Subject(MACHINE_SET.kind, group_name, NAMESPACE) if group_name else SETTINGS_SUBJECT


def _said_by_the_status(name: str, signs: list[Sign]) -> list[Link]:
    found: list[Link] = [(CLUSTER_UNREADY.id, None), (STATUS_STALE.id, None)]
    return [*found, (GROUP_FAILING.id, Subject(NODE_GROUP, name) if name else None)] if Sign.FAILING in signs else found


@check(needs=[MACHINE_SETS, CLUSTER_API_GROUPS])
def unread_groups(cluster: Cluster) -> Iterator[Skipped]:
    """The checks run if one API's groups were read, so a failure to read the other's is reported here."""
    return cluster.unread(MACHINE_SETS, CLUSTER_API_GROUPS)


def _is_explained(cluster: Cluster, groups: list[Group], sign: Sign, name: str) -> bool:
    about = [group for group in groups if name in ("", group.name)]
    if sign is Sign.SHRINK_FAILED:
        return False  # No object shows it.
    if sign is Sign.LIMIT:
        return bool(spec_of(cluster).get("resourceLimits"))
    if sign is Sign.UNREADY:
        return bool(unready_nodes(cluster))
    if sign is Sign.FAILING:
        return any(signs_of_failure(cluster, group) for group in about)
    if sign is Sign.BELOW_MIN:
        return any(group.bounds and (group.replicas or 0) < group.bounds.least for group in about)
    status = fresh_status(cluster)
    if name and status and any(group.key in status.groups for group in about):
        return True  # The autoscaler has seen the group since.
    return any(group.bounds is None for group in groups) or any(one.meant_to_scale and one.why_hidden for one in about)
