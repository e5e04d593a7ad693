"""Machines, their sets and their health checks, with or without an autoscaler."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ...._domain.ages import HOUR, MINUTE, changed, created, deleted, is_false, latest, quote_condition
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import quote_event
from ...._domain.machines import CAPI_MACHINES, CAPI_SETS, MACHINE_SETS, MACHINES, all_machines, error_of, node_of
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.pod_states import phase
from ...._domain.troubles import EVENTS, MOMENT, events_of
from ...._kube.nodes import NodeIndex
from ...._kube.objects import (
    annotations_of,
    condition,
    controller_of,
    field_owners,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
    parse_time,
    subject_of,
)
from ...._model.cause import Cause, Topic
from ...._model.data import Json, dig
from ...._model.findings import Finding, FindingType, Remedy, Skipped, Subject
from ...._model.text import counted, listed
from . import findings
from .common import kubectl, links, node_subjects
from .inputs import HEALTH_CHECKS, NODE_CLAIMS, WAITING_REQUESTS

_JOIN_GRACE = 20 * MINUTE
_METAL_JOIN_GRACE = HOUR
_LAUNCH_GRACE = 5 * MINUTE
_DELETE_GRACE = 30 * MINUTE
_HOOK_GRACE = 2 * HOUR
_DELETE_ERROR = 6 * HOUR
_SET_GRACE = 10 * MINUTE
_PAUSED = "cluster.x-k8s.io/paused"
_CLAIM_STEPS = ("Launched", "Registered")


@check(needs=[MACHINES, MACHINE_SETS, CAPI_MACHINES, CAPI_SETS, NODE_CLAIMS, *HEALTH_CHECKS])
def unread_machines(cluster: Cluster) -> Iterator[Skipped]:
    return cluster.unread(MACHINES, MACHINE_SETS, CAPI_MACHINES, CAPI_SETS, NODE_CLAIMS, *HEALTH_CHECKS)


@check(
    findings.MACHINE_FAILED,
    findings.MACHINE_WITHOUT_NODE,
    needs=[MOMENT, NODE_CLAIMS, MACHINES, CAPI_MACHINES, WAITING_REQUESTS, EVENTS],
)
def machines_without_nodes(cluster: Cluster) -> Iterator[Finding]:
    """The Machines of one set that fail alike get one finding."""
    moment = cluster[MOMENT]
    alike: dict[tuple[FindingType, Subject], list[Json]] = {}
    for machine in all_machines(cluster):
        kind = None
        if is_terminating(machine) or _is_paused(machine):
            continue
        if phase(machine) == "Failed":
            kind = findings.MACHINE_FAILED
        elif not node_of(machine) and phase(machine) != "Running" and (cluster.live or machine.get("status")):
            kind = findings.MACHINE_WITHOUT_NODE if moment.age(created(machine)) >= _join_grace(machine) else None
        if kind:
            alike.setdefault((kind, _set_of(machine) or subject_of(machine)), []).append(machine)
    for claim in cluster.optional(NODE_CLAIMS) or ():
        step = next((name for name in _CLAIM_STEPS if condition(claim, name).get("status") not in ("True", True)), None)
        failed = step == "Launched" and condition(claim, step).get("reason") not in (None, "AwaitingReconciliation")
        if step and not is_terminating(claim) and moment.age(created(claim)) >= _claim_grace(claim, failed):
            pool = Subject("NodePool", labels_of(claim).get("karpenter.sh/nodepool", ""))
            alike.setdefault((findings.MACHINE_FAILED if failed else findings.MACHINE_WITHOUT_NODE, pool), []).append(
                claim
            )
    for (kind, owner), machines in alike.items():
        by_cause: dict[Cause | None, list[Json]] = {}
        for machine in sorted(machines, key=lambda machine: created(machine) or 0):
            by_cause.setdefault(recognise(error_of(machine), Topic.MACHINE), []).append(machine)
        yield from (_without_node(cluster, kind, owner, group) for group in by_cause.values())


def _claim_grace(claim: Json, has_failed: bool) -> float:
    """Karpenter replaces a claim that fails to launch after five minutes, so a known cause gets little grace."""
    if not has_failed:
        return _JOIN_GRACE
    known = recognise(condition(claim, "Launched").get("message"), Topic.MACHINE)
    return MINUTE / 2 if known and not (known.is_a_symptom or known.passing) else _LAUNCH_GRACE - MINUTE


def _is_paused(obj: Json) -> bool:
    return _PAUSED in annotations_of(obj) or condition(obj, "Paused").get("status") == "True"


def _join_grace(machine: Json) -> float:
    marks = (
        f"{annotations_of(machine)} {dig(machine, 'spec', 'providerID')} {dig(machine, 'spec', 'infrastructureRef')}"
    )
    return _METAL_JOIN_GRACE if "metal" in marks.lower() else _JOIN_GRACE


def _set_of(machine: Json) -> Subject | None:
    owner = controller_of(machine)
    return Subject(owner.get("kind", ""), owner.get("name", ""), namespace_of(machine)) if owner else None


def _signs(cluster: Cluster, obj: Json) -> list[str]:
    """Its error, its failing conditions and its newest warning."""
    conditions = [
        *dig(obj, "status", "providerStatus", "conditions", default=()),
        *dig(obj, "status", "conditions", default=()),
    ]
    failing = [
        entry
        for entry in conditions
        if entry.get("message")
        and (is_false(entry) or entry.get("status") == "Unknown" or "Fail" in str(entry.get("reason")))
    ]
    error = [f"Its error is: {excerpt(error_of(obj))}"] if error_of(obj) else []
    return [*error, *map(quote_condition, failing[:3]), *map(quote_event, events_of(cluster).warnings(obj)[:1])]


def _without_node(cluster: Cluster, kind: FindingType, owner: Subject, machines: Sequence[Json]) -> Finding:
    machine, signs = machines[0], _signs(cluster, machines[0])
    known = recognise(" ".join(signs), Topic.MACHINE)
    launched = phase(machine) == "Provisioned" or condition(machine, "Launched").get("status") == "True"
    usual: Cause = CAUSES["no-node"] if launched else CAUSES["machine-failed"]
    why = known if known and not known.vague else _seen_elsewhere(cluster, machine) or usual
    others = f", like {counted(len(machines) - 1, 'more')} of its set" if len(machines) > 1 else ""
    title, advice = f"The {machine['kind']} {name_of(machine)}", why.advice
    if kind is findings.MACHINE_FAILED:
        summary = (
            f"{title} has failed{others}: "
            f"{why.meaning if why is not usual else excerpt(error_of(machine)) or why.meaning}"
        )
    else:
        state = f"has been {phase(machine) or 'waiting'} without a Node{cluster[MOMENT].lasting(created(machine))}"
        summary = f"{title} {state}{others}: {why.meaning}"
        if why is CAUSES["machine-failed"]:
            summary = f"{title} {state}{others}, and the provider has reported no instance for it"
    if why is CAUSES["no-node"] and cluster.optional(WAITING_REQUESTS) == {}:
        signs.append("No certificate request is Pending, so it has not reached the API server.")
    if not machine.get("status"):
        advice = "It has no status at all, so check that the machine controller runs."
    roles = labels_of(machine)
    if (
        roles.get("machine.openshift.io/cluster-api-machine-role") == "master"
        or "cluster.x-k8s.io/control-plane" in roles
    ):
        advice += " It belongs to the control plane: check etcd's quorum before you delete it."
    subjects = list(map(subject_of, machines))
    deployment = labels_of(machine).get("cluster.x-k8s.io/deployment-name")
    groups = [owner, Subject("MachineDeployment", deployment or "", namespace_of(machine))]
    return kind.about(
        subjects[0],
        f"{summary.rstrip('.')}.",
        evidence=[*signs, f"In the phase {phase(machine) or 'unset'}: {listed(map(name_of, machines))}."],
        remedy=Remedy(advice, command=why.command() if why is CAUSES["no-node"] else kubectl("describe", machine)),
        cause=why,
    ).linked(
        also_about=subjects[1:],
        follows_from=links([findings.REQUEST_PENDING], subjects) + links(["autoscaling-group-failing"], groups),
    )


def _seen_elsewhere(cluster: Cluster, machine: Json) -> Cause | None:
    """What the Machine's own errors do not say: that its Node is there, or that its instance is off."""
    if machine["kind"] != "Machine":
        return None
    addresses = [str(one.get("address")) for one in dig(machine, "status", "addresses", default=())]
    name, claimed = (
        NodeIndex(cluster.nodes).match(name_of(machine), *addresses),
        set(map(node_of, all_machines(cluster))),
    )
    for node in (node for node in cluster.nodes if node.name == name and name not in claimed and not node.silent):
        own, theirs = dig(machine, "spec", "providerID"), dig(node.raw, "spec", "providerID")
        if own != theirs:
            return CAUSES["other-provider-id" if theirs and own else "no-provider-id"] if own or not theirs else None
    state = str(dig(machine, "status", "providerStatus", "instanceState")).lower()
    return CAUSES["instance-off"] if state in ("poweredoff", "stopped", "shutoff", "deallocated") else None


def _waits_for_a_grace_period(cluster: Cluster, node: str | None) -> bool:
    pods = (cluster.optional(PODS_BY_NODE) or {}).get(node, ()) if node else ()
    return any((deleted(pod) or 0) + _LAUNCH_GRACE > cluster[MOMENT].now for pod in pods)


def _claimed_node(machine: Json) -> str | None:
    return dig(machine, "status", "nodeName") if machine["kind"] == "NodeClaim" else None


@check(findings.MACHINE_DELETING, needs=[MOMENT, PODS_BY_NODE, NODE_CLAIMS, MACHINES, CAPI_MACHINES, EVENTS])
def machines_deleting(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for machine in filter(is_terminating, [*all_machines(cluster), *(cluster.optional(NODE_CLAIMS) or ())]):
        hooks = [
            f"{hook.get('name')} of {hook.get('owner')}"
            for stage in ("preDrain", "preTerminate")
            if machine["kind"] == "Machine"
            for hook in dig(machine, "spec", "lifecycleHooks", stage, default=())
        ]
        node, age = node_of(machine) or _claimed_node(machine), moment.age(deleted(machine))
        draining = any(is_false(condition(machine, name)) for name in ("Drained", "DrainingSucceeded"))
        held = (hooks and not draining) or is_false(condition(machine, "Drainable"))
        if age < (_HOOK_GRACE if held else _DELETE_GRACE) or (node and not cluster.in_scope(node)):
            continue
        if not held and _waits_for_a_grace_period(cluster, node):
            continue
        signs = _signs(cluster, machine)
        known = recognise(" ".join(signs), Topic.DRAIN, Topic.MACHINE) if not (held or draining) else None
        known = known if known and not known.is_a_symptom else None
        if known:
            why, advice = known.meaning, known.advice
        elif held:
            why, advice = f"the lifecycle hook {listed(hooks) or 'in its condition'} holds it", "Ask the hook's owner."
            if "EtcdQuorumOperator" in f"{hooks} {condition(machine, 'Drainable')}":
                advice = "Leave the hook: etcd waits for a new member. Add a control-plane Machine, or fix the new one."
        elif draining:
            why, advice = (
                f"the drain of {node or 'its node'} does not end",
                "Find the pod that will not leave, and free it.",
            )
        else:
            why, advice = "its instance or its Node is not being removed", "Read the machine controller's log."
        yield findings.MACHINE_DELETING.about(
            subject_of(machine),
            f"The {machine['kind']} {name_of(machine)} has been deleting{moment.lasting(deleted(machine))}: {why}.",
            evidence=signs or [f"Its finalizers are {listed(dig(machine, 'metadata', 'finalizers', default=()))}."],
            remedy=Remedy(
                f"{advice} Removing the Machine's finalizer leaks the instance.", command=kubectl("describe", machine)
            ),
            severity="error" if age >= _DELETE_ERROR else None,
            cause=known,
        ).linked(
            also_about=node_subjects([node] if node else []),
            follows_from=links(["drain-blocked"], node_subjects([node] if node and not (held or known) else [])),
        )


@check(findings.SET_SHORT, needs=[MOMENT, MACHINE_SETS, CAPI_SETS, MACHINES, CAPI_MACHINES, EVENTS])
def sets_short(cluster: Cluster) -> Iterator[Finding]:
    moment, machines = cluster[MOMENT], all_machines(cluster)
    counts = Counter(_set_of(machine) for machine in machines)
    growing = {_set_of(machine) for machine in machines if moment.age(created(machine)) < _SET_GRACE}
    for raw in (*(cluster.optional(MACHINE_SETS) or ()), *(cluster.optional(CAPI_SETS) or ())):
        subject, wanted = subject_of(raw), dig(raw, "spec", "replicas", default=0)
        present = max(counts[subject], dig(raw, "status", "replicas", default=0))
        if present >= wanted or subject in growing or is_terminating(raw) or _is_paused(raw):
            continue
        scaled = latest(
            created(raw), *(parse_time(entry.get("time")) for entry in field_owners(raw, "spec", "replicas"))
        )
        signs = _signs(cluster, raw)
        # A dump has no managedFields, but the controller answers a new generation within a second.
        unseen = dig(raw, "status", "observedGeneration", default=0) < dig(raw, "metadata", "generation", default=0)
        if moment.age(scaled) >= _SET_GRACE and (signs or cluster.live or (raw.get("status") and not unseen)):
            yield findings.SET_SHORT.about(
                subject,
                f"The MachineSet {subject.name} has {present} of its {counted(wanted, 'Machine')}, and makes no more.",
                evidence=[*signs, f"Its spec.replicas has been {wanted}, at most{moment.lasting(scaled)}."],
                remedy=Remedy(findings.SET_SHORT.advice, command=kubectl("describe", raw)),
            ).linked(follows_from=links(("autoscaling-group-failing", "autoscaling-group-paused"), [subject]))


@check(findings.REMEDIATION_STOPPED, needs=[MOMENT, *HEALTH_CHECKS])
def remediation_stopped(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for health_check in (one for wanted in HEALTH_CHECKS for one in cluster.optional(wanted) or ()):
        allowed, since = condition(health_check, "RemediationAllowed"), changed(health_check, "RemediationAllowed")
        expected, healthy = (
            dig(health_check, "status", name, default=0) for name in ("expectedMachines", "currentHealthy")
        )
        if _is_paused(health_check):
            yield findings.REMEDIATION_STOPPED.about(
                subject_of(health_check),
                f"The MachineHealthCheck {name_of(health_check)} is paused, so it checks nothing.",
                evidence=[f"It has the annotation {_PAUSED}."],
                remedy=Remedy("Ask whoever paused it."),
                severity="info",
            )
        # Machines that are still starting count as unhealthy, so a scale-up trips it for a while.
        elif is_false(allowed) and moment.age(since) >= _JOIN_GRACE:
            down = [node.name for node in cluster.nodes if node.down]
            yield findings.REMEDIATION_STOPPED.about(
                subject_of(health_check),
                f"The MachineHealthCheck {name_of(health_check)} has replaced no Machine{moment.lasting(since)}, "
                f"because too many are unhealthy: {expected - healthy} of {expected}.",
                evidence=[
                    quote_condition(allowed),
                    f"Its maxUnhealthy is {dig(health_check, 'spec', 'maxUnhealthy', default='100%')}, rounded down.",
                    *([f"Not Ready: {listed(down)}."] if down else []),
                ],
                remedy=Remedy(findings.REMEDIATION_STOPPED.advice, command=kubectl("describe", health_check)),
            )
