"""A kubelet or a runtime that does not run, as the node's own units and logs show it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...._domain.ages import changed
from ...._domain.causes.catalogue import CAUSES, recognise_again, recognise_in_a_pod
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.outages import excuse_for
from ...._domain.troubles import LEAVING, MOMENT, NODE_EVENTS
from ...._kube.nodes import Node
from ...._kube.objects import condition
from ...._model.cause import Cause
from ...._model.data import Json, dig
from ...._model.findings import Finding, FindingType, Remedy
from ...._model.text import listed
from ..actions import StartKubelet
from ..model.hosts import Host
from ..model.service_facts import exits, is_stopped
from .boots import has_just_started
from .certificate_checks import expired_nodes
from .common import links, on_node, remedy_on
from .findings import DISK, KUBELET_FAILING, KUBELET_STOPPED, RUNTIME_DOWN
from .inputs import HOSTS, WAITING_REQUESTS
from .node_evidence import consequences, state_of

_FROZEN = "is frozen: a signal has stopped its process"


@check(
    KUBELET_FAILING,
    KUBELET_STOPPED,
    RUNTIME_DOWN,
    needs=[HOSTS, MOMENT, WAITING_REQUESTS, LEAVING, PODS_BY_NODE, NODE_EVENTS],
)
def services_down(cluster: Cluster) -> Iterator[Finding]:
    expired = expired_nodes(cluster)
    for host in cluster[HOSTS].values():
        if host.node not in expired and (finding := service_fault(cluster, host)):
            yield finding


def service_fault(cluster: Cluster, host: Host) -> Finding | None:
    node, unit, fatal = host.node, host.unit("kubelet"), host.fatal("kubelet")
    known, holder = _known(fatal), None if node.ready and not is_stopped(unit) else host.holder()
    if holder and holder["name"] != f"{dig(host.unit('runtime'), 'name')}.service":
        return _held(cluster, host, holder)
    if _runtime_is_down(host, known):
        return _runtime_down(cluster, host)
    if unit and unit.get("frozen"):
        return _finding(cluster, host, KUBELET_FAILING, f"The kubelet of {node.name} {_FROZEN}.", _thawing(node, unit))
    if fatal or exits(unit):
        why = f": {fatal['line']}" if fatal else "."
        if fatal and known and not known.vague:
            why = f", because {known.meaning_of(fatal['line'])}."
        remedy = remedy_on(node, known or CAUSES["kubelet-exits"])
        return _finding(cluster, host, KUBELET_FAILING, f"The kubelet of {node.name} exits{why}", remedy, known)
    if is_stopped(unit) or (not unit and not node.ready and dig(host.logs, "kubelet", "stopped")):
        summary = f"The kubelet of {node.name} is stopped, with no fatal error."
        return _finding(cluster, host, KUBELET_STOPPED, summary, _starting(host, unit))
    return None


def _held(cluster: Cluster, host: Host, holder: Json) -> Finding:
    name, failed = holder["name"], holder["state"] == "failed"
    why = f"{name} has failed" if failed else f"{name} is still starting"
    known = recognise_in_a_pod(holder.get("line"))
    known = known if known and not known.vague else None
    if holder.get("line"):
        why += f": {known.meaning_of(holder['line']) if known else holder['line']}"
    advice = known.advice if known else "Its journal says which step fails."
    finding = _finding(
        cluster,
        host,
        KUBELET_FAILING,
        f"The kubelet of {host.node.name} cannot start, because {why.rstrip('.')}.",
        Remedy(
            f"Fix {name}, which the kubelet waits for, and then start the kubelet. {advice}",
            command=on_node(host.node, "journalctl", "--boot", f"--unit={name}", "--no-pager"),
        ),
        known,
    )
    if known:
        finding = replace(finding, evidence=(f"The journal of {name} has: {holder['line']}", *finding.evidence))
    return replace(finding, severity="info") if not failed and has_just_started(cluster, host.node) else finding


def _runtime_down(cluster: Cluster, host: Host) -> Finding:
    node, unit, fatal = host.node, host.unit("runtime"), host.fatal("runtime")
    cause = _known(fatal)
    how, remedy = "exits" if fatal else "is down", remedy_on(node, cause or CAUSES["runtime-down"])
    if fatal and cause:
        how = f"exits, because {cause.meaning_of(fatal['line'])}"
    elif unit and unit.get("frozen"):
        how, remedy = _FROZEN, _thawing(node, unit)
    elif unit and not fatal and unit["state"] == "inactive":
        advice = f"Its log shows no fatal error. Find out who stopped it, then start {unit['name']}."
        how, remedy = "is stopped", Remedy(advice, command=remedy.command)
    name = f" ({unit['name']})" if unit else ""
    return _finding(cluster, host, RUNTIME_DOWN, f"The container runtime{name} of {node.name} {how}.", remedy, cause)


def _thawing(node: Node, unit: Json) -> Remedy:
    command = on_node(node, "systemctl", "kill", "--kill-who=main", "--signal=CONT", unit["name"])
    return Remedy("Let it continue, or restart it. Running containers outlive both.", command=command)


def _known(fatal: Json | None) -> Cause | None:
    return recognise_again(fatal["id"], fatal["line"]) if fatal else None


def _runtime_is_down(host: Host, kubelet_died_of: Cause | None) -> bool:
    """An installed runtime that is stopped may not be the one in use, so the kubelet must miss it too."""
    if kubelet_died_of is CAUSES["runtime-down"]:
        return True
    unit = host.unit("runtime")
    if dig(unit, "frozen"):
        return True
    missed = any(known is CAUSES["runtime-down"] for known, _line in host.complaints()) or bool(
        CAUSES["runtime-down"].regex.search(str(condition(host.node.raw, "Ready").get("message")))
    )
    if unit is None:
        return bool(host.fatal("runtime")) and (missed or not host.node.ready)
    # CRI-O is often not enabled: the kubelet's unit starts it.
    needed = is_stopped(host.unit("kubelet")) and (unit.get("enabled") == "enabled" or bool(host.fatal("runtime")))
    return (is_stopped(unit) or exits(unit)) and (missed or needed)


def _starting(host: Host, unit: Json | None) -> Remedy:
    node = host.node
    command = CAUSES["silent"].command(node.name)
    if node.cordoned:
        return Remedy("The node is cordoned, so someone may have stopped it on purpose. Ask before you start it.")
    if unit is None or unit["load"] == "masked":
        return Remedy("Find out who stopped or masked it, then start it.", command=command)
    advice = "Start it."
    if unit.get("enabled") == "disabled":
        advice += " It is disabled, so enable it too, or it will not start at boot."
    return Remedy(advice, (StartKubelet(unit["name"]).change(node.name),))


def _finding(
    cluster: Cluster, host: Host, kind: FindingType, summary: str, remedy: Remedy, cause: Cause | None = None
) -> Finding:
    node, moment = host.node, cluster[MOMENT]
    since = changed(node.raw, "Ready") if node.down else moment.now
    evidence = [*state_of(cluster, node), *consequences(cluster, [node])]
    if _known(host.fatal("kubelet")) is CAUSES["swap"] and host.fact.get("swap"):
        evidence.append(f"Its swap is {listed(one['path'] for one in host.fact['swap'])}.")
    # On the way down or up, both units are stopped for a while.
    excuse = excuse_for(node, moment, cluster[LEAVING])
    died = host.fatal("runtime") or (kind is KUBELET_FAILING and host.fatal("kubelet"))
    planned = excuse and not died and moment.age(since) < excuse.grace and (node.cordoned or node.down)
    if planned and excuse:
        evidence.append(f"That may be planned, as {excuse.why}.")
    return kind.about(
        node.subject,
        summary + (f" The node has not been Ready{moment.lasting(since)}." if node.down else ""),
        evidence=evidence,
        remedy=Remedy(remedy.summary, command=remedy.command) if planned else remedy,
        severity="info" if planned else "warning" if kind is KUBELET_STOPPED and node.cordoned else None,
        confidence="confirmed" if node.down or host.fact.get("units") else "likely",
        cause=cause,
    ).linked(follows_from=links([DISK], [node.subject]) if "no space left" in " ".join(evidence) else ())
