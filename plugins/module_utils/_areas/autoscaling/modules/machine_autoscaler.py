"""The machine_autoscaler module: one MachineSet's bounds, and the repairs without which they would do nothing."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import asdict

from ...._domain.scheduling.constraints import is_object_name
from ...._kube.kinds import EVENT
from ...._kube.lookup import list_if_possible
from ...._kube.objects import format_time, is_terminating, name_of
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json, dig, merged, without_none
from ...._model.errors import NodecareError, Unavailable
from ...._model.text import duration, listed
from ..model.autoscalers import Autoscaler, Bounds, bounds_parts, reference_to
from ..model.groups import OWNER_KEY, Group, scales_down
from ..model.kinds import CLUSTER_AUTOSCALER, DEFAULT, MACHINE_AUTOSCALER, MACHINE_SET, NAMESPACE
from ..model.preflight import (
    declare_set,
    manifest,
    no_such_set,
    observed_count,
    read_autoscalers,
    refuse_if_hive_keeps,
    refuse_if_paused,
    refuse_set_patch,
    with_machines,
)

_NUDGE_KEY = "nodecare.core/reconcile-requested"
_WAKE_AFTER_SECONDS = 2
_TRAPPED = (
    "The operator cannot release its last target, whose kind it does not know. "
    "Delete the MachineAutoscaler, remove its finalizer, and create it again."
)


def set_machine_autoscaler(run: ClusterRun) -> None:
    name = run.params["name"] or _name_for(run, run.params["machine_set"] or "")
    if not is_object_name(name):
        raise NodecareError(f"{name!r} cannot name a MachineAutoscaler. Use lower-case letters, digits, - and dots.")
    if run.params["state"] == "absent":
        _remove(run, name)
    else:
        _ensure(run, name)


def _name_for(run: ClusterRun, target: str) -> str:
    existing = [one.name for one in read_autoscalers(run.client) if one.target == target]
    if len(existing) > 1:
        raise NodecareError(f"MachineSet {target} has the MachineAutoscalers {listed(existing)}. Give the name of one.")
    return existing[0] if existing else target


def _ensure(run: ClusterRun, name: str) -> None:
    targets: list[str] = []

    def decide(current: Json | None) -> Json:
        wanted = _wanted(run, name, current)
        targets.extend([Autoscaler(current).target] if current else [])
        run.declare(wanted.raw)
        _vet(run, wanted, current)
        return {"spec": wanted.raw["spec"]} if current else wanted.raw

    # The bounds come first, so that the set is never made visible under old ones.
    autoscaler = Autoscaler(
        run.update(
            MACHINE_AUTOSCALER, name, decide, namespace=NAMESPACE, create=lambda: decide(None), parts=bounds_parts
        )
    )
    written = run.changed
    if run.client.get(MACHINE_SET, autoscaler.target, NAMESPACE) is None:
        return
    run.update(MACHINE_SET, autoscaler.target, lambda current: _repair(run, current, autoscaler), namespace=NAMESPACE)
    if not run.check_mode and run.params["wait"]:
        _wait_for_annotations(run, autoscaler, may_wake=not written)
        for former in set(targets) - {autoscaler.target}:
            _restore_rightful_owner(run, former)


def _wanted(run: ClusterRun, name: str, current: Json | None) -> Autoscaler:
    options = {option: run.params[option] for option in ("machine_set", "min_replicas", "max_replicas")}
    if current:
        old = Autoscaler(current)
        if not options["machine_set"] and old.reference.get("kind") != MACHINE_SET.kind:
            raise NodecareError(f"MachineAutoscaler {name} points at no MachineSet. Name one as machine_set.")
        options = {**dict(zip(options, (old.target, *old.bounds))), **without_none(options)}
    if missing := [option for option, value in options.items() if value in (None, "")]:
        raise NodecareError(f"There is no MachineAutoscaler named {name!r} yet. To create it, give {listed(missing)}.")
    bounds = Bounds(options["min_replicas"], options["max_replicas"])
    if bounds.fault:
        raise NodecareError(
            f"The operator would ignore these bounds: {bounds.fault}. Correct min_replicas or max_replicas."
        )
    spec = {"minReplicas": bounds.least, "maxReplicas": bounds.most}
    return Autoscaler(
        manifest(MACHINE_AUTOSCALER, name, {**spec, "scaleTargetRef": reference_to(options["machine_set"])})
    )


def _vet(run: ClusterRun, wanted: Autoscaler, current: Json | None) -> None:
    """Every refusal, those for the set's repair too, so that none comes after a write."""
    if current and (is_terminating(current) or Autoscaler(current).trapped):
        why = _TRAPPED if Autoscaler(current).trapped else "It is being deleted. Run again once it is gone."
        raise NodecareError(f"MachineAutoscaler {wanted.name} cannot be changed. {why}")
    changed = [field for field, value in wanted.raw["spec"].items() if dig(current, "spec", field) != value]
    target = run.client.get(MACHINE_SET, wanted.target, NAMESPACE)
    if target is None:
        run.refuse("missing-target", no_such_set(run.client, wanted.target))
    rivals = _claimants(run, wanted.target, but=wanted.name)
    if rivals and current and target and Group(target).owner_mark == wanted.owner_mark:
        run.warn(f"{listed(one.name for one in rivals)} also names MachineSet {wanted.target}, and does nothing.")
    elif rivals:
        run.refuse(
            "second-autoscaler",
            f"MachineSet {wanted.target} already has the MachineAutoscaler {listed(one.name for one in rivals)}, and "
            "only one can own it. Change that one instead, or remove it first.",
        )
    if changed:
        refuse_if_hive_keeps(run, current, target)
    if current:
        for field in changed:
            run.refuse_if_in_git(current or {}, "spec", field)
    if target is not None:
        refuse_if_paused(run, Group(target))
        repaired = merged(target, _repair(run, target, wanted))
        _foresee(run, with_machines(run.client, repaired), wanted.bounds)


def _claimants(run: ClusterRun, target: str, but: str = "") -> list[Autoscaler]:
    return [one for one in read_autoscalers(run.client) if one.claims and one.target == target and one.name != but]


def _repair(run: ClusterRun, machine_set: Json, autoscaler: Autoscaler) -> Json:
    group, patch = Group(machine_set), Json()
    if group.replicas is None:
        patch["spec"] = {"replicas": observed_count(run, with_machines(run.client, machine_set))}
    mark = group.owner_mark
    if mark not in (None, autoscaler.owner_mark) and all(one.owner_mark != mark for one in _claimants(run, group.name)):
        patch["metadata"] = {"annotations": {OWNER_KEY: None}}
    if patch:
        declare_set(run, Group(merged(machine_set, patch)))
        refuse_set_patch(run, group, patch)
    return patch


def _foresee(run: ClusterRun, group: Group, bounds: Bounds) -> None:
    settings = list_if_possible(run.client, CLUSTER_AUTOSCALER)
    default = next((raw for raw in settings or () if name_of(raw) == DEFAULT), None)
    replicas = group.replicas or 0
    run.result["exposure"] = asdict(group.exposure(bounds, replicas, scales_down(default)))
    if settings is not None and default is None:
        run.warn(
            "There is no ClusterAutoscaler named default, so nothing scales yet. See nodecare.core.cluster_autoscaler."
        )
    if not bounds.least <= replicas <= bounds.most:
        run.warn(
            f"{group.title} has {replicas} replicas, outside {bounds}, and the autoscaler does not bring it within "
            "them. Set replicas with nodecare.core.machine_set."
        )
    if bounds.least == 0 and group.capacity.faults:
        run.warn(
            f"The autoscaler cannot start {group.name} from zero: {group.capacity.faults[0]}. "
            "Give its capacity with nodecare.core.machine_set."
        )


def _remove(run: ClusterRun, name: str) -> None:
    def vet(current: Json) -> None:
        refuse_if_hive_keeps(run, current)
        run.refuse_if_in_git(current)

    removed = run.client.get(MACHINE_AUTOSCALER, name, NAMESPACE)
    if removed and not is_terminating(removed):
        run.remove(MACHINE_AUTOSCALER, name, namespace=NAMESPACE, vet=vet)
    if run.check_mode or not run.params["wait"]:
        return
    with Watches(run.client) as watches:
        view = watches.add(MACHINE_AUTOSCALER, NAMESPACE, fields=f"metadata.name={name}")
        if not watches.until(lambda: not view, run.params["timeout"]):
            advice = _TRAPPED if removed and Autoscaler(removed).trapped else _operator_advice(run, name)
            raise NodecareError(
                f"MachineAutoscaler {name} still has its finalizer after {duration(run.params['timeout'])}. {advice}"
            )
    if target := (Autoscaler(removed).target if removed else run.params["machine_set"]):
        _restore_rightful_owner(run, target)


def _restore_rightful_owner(run: ClusterRun, target: str) -> None:
    """The operator strips a former target's annotations without asking whose they are, and may not write them again."""
    left: Sequence[Autoscaler] = _claimants(run, target)
    machine_set = run.client.get(MACHINE_SET, target, NAMESPACE)
    if len(left) != 1 or machine_set is None or left[0].bounds.fault or Group(machine_set).owner_mark:
        return
    _wait_for_annotations(run, left[0], may_wake=True)


def _wait_for_annotations(run: ClusterRun, autoscaler: Autoscaler, may_wake: bool) -> None:
    """A set with no owner wakes no MachineAutoscaler, and retries come minutes apart, so an idle one is touched."""
    with Watches(run.client) as watches:
        view = watches.add(MACHINE_SET, NAMESPACE, fields=f"metadata.name={autoscaler.target}")

        def annotated() -> bool:
            groups = map(Group, view.values())
            return any((one.bounds, one.owner_mark) == (autoscaler.bounds, autoscaler.owner_mark) for one in groups)

        if may_wake and not watches.until(annotated, min(_WAKE_AFTER_SECONDS, run.params["timeout"])):
            nudge = {"metadata": {"annotations": {_NUDGE_KEY: format_time(run.client.now())}}}
            run.update(MACHINE_AUTOSCALER, autoscaler.name, lambda current: nudge, namespace=NAMESPACE)
        if not watches.until(annotated, run.params["timeout"]):
            raise NodecareError(
                f"MachineAutoscaler {autoscaler.name} is saved, but after {duration(run.params['timeout'])} the "
                f"operator has not annotated MachineSet {autoscaler.target} with the bounds {autoscaler.bounds}. "
                f"{_operator_advice(run, autoscaler.name)}"
            )


def _operator_advice(run: ClusterRun, name: str) -> str:
    with contextlib.suppress(Unavailable):
        about = f"involvedObject.kind={MACHINE_AUTOSCALER.kind},involvedObject.name={name},type=Warning"
        for event in reversed(run.client.list(EVENT, NAMESPACE, fields=about)):
            return f"It reports {event.get('reason')}: {event.get('message')}"
    return f"See whether it runs: oc -n {NAMESPACE} logs deployment/cluster-autoscaler-operator"
