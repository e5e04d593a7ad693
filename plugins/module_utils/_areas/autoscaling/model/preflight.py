"""What the three modules read and refuse before they write."""

from __future__ import annotations

from ...._kube.argo_cd import read_applications
from ...._kube.client import FIELD_MANAGER
from ...._kube.kinds import Kind
from ...._kube.lookup import list_if_possible, list_if_served
from ...._kube.objects import labels_of, name_of
from ...._kube.run import ClusterRun
from ...._kube.source import Source
from ...._model.data import Json, dig
from ...._model.text import listed, suggestion
from .autoscalers import Autoscaler
from .capacity import KEYS, NEW_PREFIX
from .groups import Group, build_groups
from .hive import hive_pool, hive_resets
from .kinds import COPIES_NAMESPACE, MACHINE, MACHINE_AUTOSCALER, MACHINE_SET, NAMESPACE

_CAPACITY_KEYS = {key for keys in KEYS.values() for key in keys}


def read_autoscalers(source: Source) -> list[Autoscaler]:
    return [Autoscaler(raw) for raw in list_if_served(source, MACHINE_AUTOSCALER, NAMESPACE)]


def with_machines(source: Source, machine_set: Json) -> Group:
    return build_groups([machine_set], list_if_possible(source, MACHINE, NAMESPACE))[0]


def no_such_set(source: Source, name: str) -> str:
    known = sorted(map(name_of, source.list(MACHINE_SET, NAMESPACE)))
    return (
        f"There is no MachineSet named {name!r} in {NAMESPACE}.{suggestion(name, known)} "
        f"The sets are: {listed(known) or 'none'}."
    )


def observed_count(run: ClusterRun, group: Group) -> int:
    """The number of replicas that adds and removes no machine."""
    if doubt := group.doubt_about_count:
        run.refuse(
            "count-unconfirmed",
            f"The size of {group.title} is in doubt: {doubt}. A wrong count would add or delete machines. "
            "Look at its Machines, and give the number as replicas to nodecare.core.machine_set.",
        )
    return group.machine_count


def refuse_if_paused(run: ClusterRun, group: Group) -> None:
    if why := group.why_paused:
        run.refuse(
            "not-authoritative",
            f"Nothing would act on a change to {group.title}, as {why}. "
            f"Unpause it, or set its authoritativeAPI to MachineAPI. Its copy in {COPIES_NAMESPACE} can be scaled by "
            "hand, but is autoscaled only from OpenShift 4.23.",
        )


def refuse_if_hive_keeps(run: ClusterRun, *objects: Json | None) -> None:
    """For a change of bounds: `objects` are the MachineAutoscaler and its set."""
    if kept := next((obj for obj in objects if hive_pool(obj)), None):
        _refuse_for_hive(run, kept)


def _refuse_for_hive(run: ClusterRun, obj: Json) -> None:
    run.refuse(
        "owned-by-hive",
        f"{obj['kind']} {name_of(obj)} belongs to Hive, which would revert this change. "
        f"Set the size or the bounds in {hive_pool(obj)} instead.",
    )


def manifest(kind: Kind, name: str, spec: Json, **metadata: Json) -> Json:
    where = {"namespace": NAMESPACE} if kind.namespaced else {}
    extras = {key: value for key, value in metadata.items() if value}
    head = {"apiVersion": kind.api_version(), "kind": kind.kind}
    return {**head, "metadata": {"name": name, **where, **extras}, "spec": spec}


def declare_set(run: ClusterRun, group: Group) -> None:
    """The whole spec: applying a manifest that lacks replicas would set it to 1."""
    kept = {
        key: value for key, value in group.annotations.items() if key in _CAPACITY_KEYS or key.startswith(NEW_PREFIX)
    }
    spec = dict(group.raw.get("spec") or {})
    if group.replicas is None:
        spec["replicas"] = observed_count(run, group)
    run.declare(manifest(MACHINE_SET, group.name, spec, labels=labels_of(group.raw), annotations=kept))


def refuse_set_patch(run: ClusterRun, group: Group, patch: Json) -> None:
    refuse_if_paused(run, group)
    if "spec" in patch:
        autoscalers = read_autoscalers(run.client) if hive_pool(group.raw) else []
        applications = read_applications(run.client, [group.raw])
        (owned,) = build_groups([group.raw], None, autoscalers=autoscalers, applications=applications)
        if hive_resets(owned, patch["spec"]["replicas"]):
            _refuse_for_hive(run, group.raw)
        if not owned.git_keeps_replicas_of(FIELD_MANAGER):
            run.refuse_if_in_git(group.raw, "spec", "replicas")
    for key in dig(patch, "metadata", "annotations", default={}):
        run.refuse_if_in_git(group.raw, "metadata", "annotations", key)
