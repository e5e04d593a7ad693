"""The sentences that any finding about a node that is down quotes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.ages import MINUTE, changed, quote_condition
from ...._domain.causes.catalogue import recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.cordons.foreign import has_taint
from ...._domain.events import quote_event
from ...._domain.observation import PODS_BY_NODE, Cluster
from ...._domain.troubles import node_events_of
from ...._kube.nodes import Node
from ...._kube.objects import condition, format_time, full_name, is_finished, is_terminating
from ...._kube.pods import is_daemon
from ...._model.cause import Topic
from ...._model.data import Json, dig
from ...._model.text import counted, listed
from .inputs import HOSTS

_POWERED_OFF = "node.cloudprovider.kubernetes.io/shutdown"


def state_of(cluster: Cluster, node: Node) -> Iterator[str]:
    if ready := condition(node.raw, "Ready"):
        yield quote_condition(ready, recognise(ready.get("message"), Topic.NODE))
    if node.down:
        shortly_before = (changed(node.raw, "Ready") or 0) - 15 * MINUTE
        yield from map(quote_event, node_events_of(cluster).warnings(node.raw, shortly_before)[:2])
        if has_taint(node, _POWERED_OFF):
            yield f"The cloud reports that its instance is shut down: it has the taint {_POWERED_OFF}."
        if error := dig(cluster.facts.get(node.name), "error"):
            yield f"Its host gave no facts either: {excerpt(error)}"
    if host := cluster[HOSTS].get(node.name):
        if bad := dig(host.fact, "network", "bad_config"):
            yield f"{bad['path']} is not JSON. {bad['error']}."
        for program in ("kubelet", "runtime"):
            if unit := host.unit(program):
                yield describe_unit(unit)
            if fatal := host.fatal(program):
                when = f" at {format_time(fatal['time'])}" if fatal["time"] else ""
                yield f"The {program}'s last fatal line{when} is: {fatal['line']}"
        if not host.fatal("kubelet"):
            lines = [one["line"] for known, one in host.complaints() if not known.vague][:2]
            errors = lines or dig(host.logs, "kubelet", "last_errors", default=[])[-1:]
            yield from (f"The kubelet's log has: {line}" for line in errors)


def describe_unit(unit: Json) -> str:
    since = f" since {unit['since']}" if unit.get("since") else ""
    restarts = f", after {unit['restarts']} restarts" if unit.get("restarts") not in (None, "", "0") else ""
    masked = ", and masked" if unit.get("load") == "masked" else ""
    return f"{unit['name']}.service is {unit['state']} ({unit['detail']}){since}{restarts}{masked}."


def consequences(cluster: Cluster, nodes: Sequence[Node]) -> Iterator[str]:
    pods_by_node = cluster.optional(PODS_BY_NODE) or {}
    down = [node for node in nodes if node.down]
    pods = [pod for node in down for pod in pods_by_node.get(node.name, ()) if not (is_daemon(pod) or is_finished(pod))]
    if stuck := [full_name(pod) for pod in pods if is_terminating(pod)]:
        yield f"No kubelet confirms the end of {listed(stuck, 5)}. A StatefulSet does not replace a Terminating pod."
    if others := [full_name(pod) for pod in pods if not is_terminating(pod)]:
        yield f"This affects {counted(len(others), 'pod')}: {listed(others, 5)}."
    if masters := [node.name for node in down if node.is_control_plane]:
        yield f"The control plane runs on {listed(masters)}."
