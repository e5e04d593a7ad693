"""VMs that do not start, and migrations that fail or do not begin."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.ages import HOUR, MINUTE, changed, created, is_false, latest, quote_condition
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import quote_event, times_since, words_of
from ...._domain.observation import Cluster, check
from ...._domain.pod_states import phase
from ...._domain.troubles import EVENTS, MIGRATIONS, MOMENT, TROUBLED, VMS, events_of
from ...._kube.objects import condition, full_name, is_finished, is_terminating, namespace_of, parse_time, subject_of
from ...._kube.pods import vm_of
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy, Skipped, Subject
from . import findings
from .common import being_down, kubectl, links, node_subjects

_START_GRACE = 5 * MINUTE
_BEGIN_GRACE = 10 * MINUTE
_COPY_GRACE = 6 * HOUR
_REPEATED = 3
_OF_ITS_POD = (findings.UNSCHEDULABLE, findings.REJECTED, findings.NOT_STARTING)


@check(findings.VM_NOT_STARTING, needs=[VMS, MOMENT, TROUBLED, EVENTS])
def vms_not_starting(cluster: Cluster) -> Iterator[Finding | Skipped]:
    yield from cluster.unread(VMS)
    moment, troubled = cluster[MOMENT], cluster.optional(TROUBLED)
    # Their pods say more, and know of a node that is on its way.
    with_a_pod = {vm_of(pod) for pod in troubled.pending} if troubled else set()
    for vm in cluster.optional(VMS) or ():
        if phase(vm) not in ("Pending", "Scheduling", "Scheduled") or is_terminating(vm):
            continue
        failing = next(filter(is_false, (condition(vm, name) for name in ("PodScheduled", "Synchronized"))), None)
        if not failing and phase(vm) == "Scheduled":
            failing = _sync_failure(cluster, vm)
        since = changed(vm, failing["type"]) or created(vm) if failing else None
        if not failing or moment.age(since) < _START_GRACE or subject_of(vm) in with_a_pod:
            continue
        node = dig(vm, "status", "nodeName")
        if failing["type"] == "PodScheduled" or (node and cluster.in_scope(node)):
            known = recognise(failing.get("message")) or (None if node else CAUSES["unschedulable"])
            yield findings.VM_NOT_STARTING.about(
                subject_of(vm),
                f"The VM {full_name(vm)} has not started{f' on {node}' if node else ''}{moment.lasting(since)}: "
                f"{known.meaning if known else excerpt(failing.get('message') or failing.get('reason'))}.",
                evidence=[quote_condition(failing, known)],
                remedy=Remedy(
                    known.advice if known else findings.VM_NOT_STARTING.advice, command=kubectl("describe", vm)
                ),
                cause=known,
            ).linked(follows_from=links(_OF_ITS_POD, [subject_of(vm)]))


def _sync_failure(cluster: Cluster, vm: Json) -> Json | None:
    """Older releases set no condition, and only repeat an Event."""
    events = events_of(cluster).about(vm, "SyncFailed", after=cluster[MOMENT].now - _BEGIN_GRACE)
    if not events or times_since(events[0], 0) < _REPEATED:
        return None
    return {"type": "Synchronized", "status": "False", "reason": "SyncFailed", "message": events[0].get("message")}


@check(findings.MIGRATION_FAILING, needs=[MIGRATIONS, MOMENT, VMS, EVENTS])
def failing_migrations(cluster: Cluster) -> Iterator[Finding | Skipped]:
    yield from cluster.unread(MIGRATIONS)
    moment, migrations = cluster[MOMENT], cluster.optional(MIGRATIONS) or []
    by_vm: dict[tuple[str, str], list[Json]] = {}
    for migration in sorted(migrations, key=lambda migration: created(migration) or 0):
        by_vm.setdefault((namespace_of(migration), str(dig(migration, "spec", "vmiName"))), []).append(migration)
    # KubeVirt runs only a few at once, and the rest wait their turn.
    queueing = any(not is_finished(one) and phase(one) not in ("", "Pending") for one in migrations)
    for (namespace, name), own in by_vm.items():
        last = own[-1]
        failed = [one for one in own if phase(one) == "Failed" and moment.age(_last_step(one)) < HOUR]
        grace = _COPY_GRACE if phase(last) == "Running" else _BEGIN_GRACE
        waits_its_turn = queueing and phase(last) in ("", "Pending")
        if (
            phase(last) == "Succeeded"
            or is_terminating(last)
            or dig(last, "status", "migrationState", "abortRequested")
        ):
            continue
        if len(failed) >= _REPEATED or (last in failed and moment.age(_last_step(last)) >= MINUTE):
            state = f"has failed{f' {len(failed)} times within the hour' if len(failed) > 1 else ''}"
            yield _migration(cluster, namespace, name, failed, state)
        elif not is_finished(last) and not waits_its_turn and moment.age(_last_step(last)) >= grace:
            state = f"has been {phase(last) or 'Pending'}{moment.lasting(_last_step(last))}"
            yield _migration(cluster, namespace, name, [last], state)


def _last_step(migration: Json) -> float | None:
    steps = dig(migration, "status", "phaseTransitionTimestamps", default=[])
    ended = parse_time(dig(migration, "status", "migrationState", "endTimestamp"))
    return latest(created(migration), ended, *(parse_time(step.get("phaseTransitionTimestamp")) for step in steps))


def _migration(cluster: Cluster, namespace: str, name: str, migrations: Sequence[Json], state: str) -> Finding:
    last, subject = migrations[-1], Subject("VirtualMachineInstance", name, namespace)
    vm = next((one for one in cluster.optional(VMS) or () if subject_of(one) == subject), {})
    course = dig(last, "status", "migrationState", default={})
    warnings = [*events_of(cluster).warnings(last), *events_of(cluster).warnings(vm, created(last) or 0)]
    conditions = dig(last, "status", "conditions", default=[])
    said = (course.get("failureReason"), *map(words_of, warnings), *(entry.get("message") for entry in conditions))
    known = min(filter(None, map(recognise, said)), key=lambda known: known.vague, default=CAUSES["migration-failed"])
    source, target = course.get("sourceNode") or dig(vm, "status", "nodeName"), course.get("targetNode")
    ends = [end for end in (source, target) if end]
    return findings.MIGRATION_FAILING.about(
        subject,
        f"The migration of the VM {namespace}/{name}{f' from {source}' if source else ''}"
        f"{f' to {target}' if target else ''} {state}{'' if known.vague else f': {known.meaning}'}.",
        evidence=[
            f"{full_name(last)} is {phase(last) or 'Pending'}. {excerpt(course.get('failureReason'))}".strip(),
            *map(quote_condition, conditions[:2]),
            *map(quote_event, warnings[:2]),
        ],
        remedy=Remedy(known.advice, command=kubectl("describe", last)),
        cause=known,
    ).linked(
        follows_from=links(_OF_ITS_POD, [subject])
        + links(("drain-blocked", findings.AGENT_FAILING), node_subjects(ends))
        + being_down(node for node in cluster.nodes if node.name in ends)
    )
