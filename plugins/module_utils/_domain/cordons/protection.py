"""Keeping the autoscaler and the health checks from deleting a node while it is out for maintenance."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..._kube.kinds import NODE, Kind
from ..._kube.lookup import list_if_served, may
from ..._kube.nodes import Node
from ..._kube.objects import annotations_of, format_time, full_name, labels_of, name_of, namespace_of, parse_time
from ..._kube.records import is_name, is_text, is_time, list_of, mapping_of, one_of, optional, read_record
from ..._kube.run import ClusterRun
from ..._kube.selectors import selects
from ..._model.data import Json, dig
from ..._model.errors import Forbidden, Unavailable
from ..machines import CAPI_HEALTH_CHECK, CAPI_MACHINE, HEALTH_CHECK, MACHINE
from .record import ANY_OWNER, MAINTENANCE

RECORD = "nodecare.core/protection"
FORMAT_VERSION = 1
NO_SCALE_DOWN = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
NO_REMEDIATION = "remediation.medik8s.io/exclude-from-remediation"
NO_DISRUPTION = "karpenter.sh/do-not-disrupt"
SKIP_REMEDIATION = "cluster.x-k8s.io/skip-remediation"
PAUSED = "cluster.x-k8s.io/paused"
_NODE_HEALTH_CHECK = Kind("NodeHealthCheck", "nodehealthchecks", "remediation.medik8s.io", ("v1alpha1",))
_WHOLE_CAPI_MACHINE = replace(CAPI_MACHINE, keep=True)
_PLACES = {
    NO_SCALE_DOWN: "annotations",
    NO_DISRUPTION: "annotations",
    SKIP_REMEDIATION: "annotations",
    NO_REMEDIATION: "labels",
}
_RULES = {
    "owner": is_text,
    "time": is_time,
    "replaced": mapping_of(one_of(*_PLACES, PAUSED), optional(is_text)),
    "nodes": list_of(is_name),
}


@dataclass(frozen=True)
class Protection:
    """On a Node or its Machine, or on a MachineHealthCheck that we paused."""

    owner: str
    time: float
    replaced: Json  # By each key that we set, the value that it had.
    nodes: Sequence[str] = ()  # On a check: the nodes that need it paused.

    def to_annotation(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **vars(self), "time": format_time(self.time)})


def protection_of(obj: Json) -> Protection | None:
    fields = read_record(obj, RECORD, _RULES)
    if fields is None:
        return None
    return Protection(fields["owner"], parse_time(fields["time"]) or 0.0, fields["replaced"], tuple(fields["nodes"]))


def protect(run: ClusterRun, node: Node, owner: str) -> None:
    """Call it after the cordon, so that an opt-out of ours never stands without one."""
    try:
        has_checks = bool(list_if_served(run.client, _NODE_HEALTH_CHECK))
    except Forbidden:
        has_checks = True
    # An autoscaler cannot always be detected, so its annotation is always set.
    keys = [NO_SCALE_DOWN]
    if any(label.startswith("karpenter.sh/") for label in node.labels):
        keys.append(NO_DISRUPTION)
    if has_checks:
        keys.append(NO_REMEDIATION)
    run.update(NODE, node.name, lambda raw: _opt_out(raw, keys, owner, run.client.now()))
    try:
        for kind, obj in _to_patch(run, node):
            if kind is HEALTH_CHECK:
                _pause(run, kind, obj, node.name, owner)
            else:
                _skip_remediation(run, obj, owner)
    except Unavailable as reason:
        run.warn(_unprotected(node, reason))


def vet_protection(run: ClusterRun, node: Node) -> None:
    """Before a reboot, which a health check would take for a failure."""
    try:
        for kind, obj in _to_patch(run, node):
            is_needed = PAUSED not in annotations_of(obj) or protection_of(obj)
            if is_needed and not run.check_mode and not may(run.client, "patch", kind, namespace=namespace_of(obj)):
                raise Forbidden(f"This account may not patch {kind.resource}.")
    except Unavailable as reason:
        run.refuse("health-check-active", _unprotected(node, reason))


def _unprotected(node: Node, reason: Unavailable) -> str:
    return (
        f"A MachineHealthCheck may delete the Machine of {node.name} while it is down. {reason} "
        f"Fix that, or annotate the check with {PAUSED} yourself."
    )


def unprotect(run: ClusterRun, node: Node, owner: str | None) -> None:
    """Removes only what we set. With an owner, only what was set for it."""
    record = protection_of(node.raw)
    if record is None or owner not in (None, ANY_OWNER, record.owner):
        return
    try:
        for machine_kind, kind, namespace, name in _machine_of(node):
            checks = list_if_served(run.client, kind, namespace)
            for check in checks:
                if node.name in getattr(protection_of(check), "nodes", ()):
                    _resume(run, kind, check, node.name)
            if checks and kind is CAPI_HEALTH_CHECK and (machine := run.client.get(machine_kind, name, namespace)):
                run.update(machine_kind, name, _opt_in, namespace=namespace, known=machine)
    except Forbidden as reason:
        run.warn(f"A MachineHealthCheck may stay switched off for {node.name}. {reason}")
    run.update(NODE, node.name, _opt_in, known=node.raw)


def _opt_out(raw: Json, keys: Sequence[str], owner: str, now: float) -> Json:
    record = protection_of(raw) or Protection(owner, now, {})
    patch: Json = {"annotations": {}, "labels": {}}
    replaced = dict(record.replaced)
    for key in keys:
        if (present := dig(raw, "metadata", _PLACES[key], key)) != "true":
            replaced[key], patch[_PLACES[key]][key] = present, "true"
    record = replace(record, replaced=replaced, owner=owner if owner == MAINTENANCE else record.owner)
    patch["annotations"][RECORD] = record.to_annotation()
    return {"metadata": {place: values for place, values in patch.items() if values}}


def _opt_in(raw: Json) -> Json | None:
    if (record := protection_of(raw)) is None:
        return None
    patch: Json = {"annotations": {RECORD: None}}
    for key, place in _PLACES.items():
        if key in record.replaced and dig(raw, "metadata", place, key) == "true":
            patch.setdefault(place, {})[key] = record.replaced[key]
    return {"metadata": patch}


def _machine_of(node: Node) -> Iterator[tuple[Kind, Kind, str, str]]:
    """The kind of its Machine and of that one's checks, and its namespace and name."""
    namespace, _slash, name = node.annotations.get("machine.openshift.io/machine", "").partition("/")
    if name:
        yield MACHINE, HEALTH_CHECK, namespace, name
    if name := node.annotations.get("cluster.x-k8s.io/machine", ""):
        yield (
            _WHOLE_CAPI_MACHINE,
            CAPI_HEALTH_CHECK,
            node.annotations.get("cluster.x-k8s.io/cluster-namespace", ""),
            name,
        )


def _to_patch(run: ClusterRun, node: Node) -> Iterator[tuple[Kind, Json]]:
    """Cluster API has an opt-out for one Machine. OpenShift has none, so there the checks themselves are paused."""
    for machine_kind, kind, namespace, name in _machine_of(node):
        checks = [one for one in list_if_served(run.client, kind, namespace) if not _is_for_spot_terminations(one)]
        machine = run.client.get(machine_kind, name, namespace) if checks else None
        if machine:
            over_it = [one for one in checks if selects(dig(one, "spec", "selector") or {}, labels_of(machine))]
            if kind is HEALTH_CHECK:
                yield from ((kind, one) for one in over_it)
            elif over_it:
                yield machine_kind, machine
        elif kind is CAPI_HEALTH_CHECK and not list_if_served(run.client, machine_kind, namespace):
            raise Unavailable("That Machine is in another cluster.")


def _is_for_spot_terminations(check: Json) -> bool:
    """It acts only when the cloud takes a machine away, which it must go on doing for all the others."""
    return {one.get("type") for one in dig(check, "spec", "unhealthyConditions", default=())} == {"Terminating"}


def _skip_remediation(run: ClusterRun, machine: Json, owner: str) -> None:
    def decide(raw: Json) -> Json:
        return _opt_out(raw, [SKIP_REMEDIATION], owner, run.client.now())

    run.update(_WHOLE_CAPI_MACHINE, name_of(machine), decide, namespace=namespace_of(machine), known=machine)


def _pause(run: ClusterRun, kind: Kind, check: Json, node_name: str, owner: str) -> None:
    def decide(raw: Json) -> Json | None:
        record = protection_of(raw)
        if record is None and PAUSED in annotations_of(raw):
            return None
        record = record or Protection(owner, run.client.now(), {PAUSED: None})
        record = replace(record, nodes=sorted({*record.nodes, node_name}))
        return {"metadata": {"annotations": {PAUSED: "", RECORD: record.to_annotation()}}}

    run.update(kind, name_of(check), decide, namespace=namespace_of(check))


def _resume(run: ClusterRun, kind: Kind, check: Json, node_name: str) -> None:
    def decide(raw: Json) -> Json | None:
        if (record := protection_of(raw)) is None:
            return None
        if others := [name for name in record.nodes if name != node_name and run.client.get(NODE, name)]:
            return {"metadata": {"annotations": {RECORD: replace(record, nodes=others).to_annotation()}}}
        run.progress(f"{kind.kind} {full_name(raw)} is on again")
        return {"metadata": {"annotations": {PAUSED: None, RECORD: None}}}

    run.update(kind, name_of(check), decide, namespace=namespace_of(check))
