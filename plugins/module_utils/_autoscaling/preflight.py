"""What the three modules read and refuse before they write."""

from __future__ import annotations

from .._data import Json
from .._errors import NotServed, Unavailable
from .._kube.kinds import Kind
from .._kube.objects import name_of
from .._kube.run import ClusterRun
from .._kube.source import Source
from .._text import listed, suggestion
from .autoscalers import Autoscaler
from .groups import Group, build_groups
from .kinds import MACHINE, MACHINE_AUTOSCALER, MACHINE_SET, NAMESPACE


def list_if_possible(source: Source, kind: Kind, namespace: str | None = None) -> list[Json] | None:
    try:
        return source.list(kind, namespace)
    except Unavailable:
        return None


def read_autoscalers(source: Source) -> list[Autoscaler]:
    try:
        return [Autoscaler(raw) for raw in source.list(MACHINE_AUTOSCALER, NAMESPACE)]
    except NotServed:
        return []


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
    return group.status_replicas if group.machines is None else len(group.live_machines)


def refuse_if_paused(run: ClusterRun, group: Group) -> None:
    if why := group.why_paused:
        run.refuse(
            "not-authoritative",
            f"Nothing would act on a change to {group.title}, as {why}. "
            "Unpause it, or change its Cluster API copy in openshift-cluster-api.",
        )


def manifest(kind: Kind, name: str, spec: Json, **metadata: Json) -> Json:
    where = {"namespace": NAMESPACE} if kind.namespaced else {}
    extras = {key: value for key, value in metadata.items() if value}
    head = {"apiVersion": kind.api_version(), "kind": kind.kind}
    return {**head, "metadata": {"name": name, **where, **extras}, "spec": spec}
