"""A kubelet or a runtime that does not run, as the node's own units and logs show it."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.messages import kubelet
from ...._domain.messages.known import Known
from ...._domain.messages.table import BY_ID
from ...._domain.observation import Cluster
from ...._kube.objects import condition
from ...._model.data import Json, dig
from ...._model.findings import Finding, FindingType, Remedy
from ...._model.text import listed
from ..actions import StartKubelet
from ..model.ages import changed
from ..model.hosts import Host
from ..model.outages import excuse_for
from ..model.service_facts import exits, is_stopped
from .certificate_checks import expired_nodes
from .common import causes
from .findings import DISK, KUBELET_FAILING, KUBELET_STOPPED, RUNTIME_DOWN
from .inputs import HOSTS, LEAVING, MOMENT
from .node_evidence import consequences, state_of


def services_down(cluster: Cluster) -> Iterator[Finding]:
    expired = expired_nodes(cluster)
    for host in cluster[HOSTS].values():
        if host.node not in expired and (finding := service_fault(cluster, host)):
            yield finding


def service_fault(cluster: Cluster, host: Host) -> Finding | None:
    unit, fatal = host.unit("kubelet"), host.fatal("kubelet")
    known = _known(fatal)
    if _runtime_is_down(host, known):
        cause = _known(host.fatal("runtime"))
        why = cause or kubelet.RUNTIME_DOWN
        how = f"exits, because {cause.meaning}" if cause else "exits" if host.fatal("runtime") else "is down"
        name = dig(host.unit("runtime"), "name")
        return _finding(
            cluster,
            host,
            RUNTIME_DOWN,
            f"The container runtime{f' ({name})' if name else ''} of {host.node.name} {how}.",
            Remedy(why.advice, command=why.command(host.node.name)),
        )
    if fatal or exits(unit):
        why = known or BY_ID["kubelet-exits"]
        cause_text = (
            f", because {known.meaning}." if known and not known.vague else f": {fatal['line']}" if fatal else "."
        )
        summary = f"The kubelet of {host.node.name} exits{cause_text}"
        return _finding(
            cluster, host, KUBELET_FAILING, summary, Remedy(why.advice, command=why.command(host.node.name))
        )
    if is_stopped(unit) or (not unit and not host.node.ready and dig(host.logs, "kubelet", "stopped")):
        summary = f"The kubelet of {host.node.name} is stopped, with no fatal error."
        return _finding(cluster, host, KUBELET_STOPPED, summary, _starting(host, unit))
    return None


def _known(fatal: Json | None) -> Known | None:
    return BY_ID.get(fatal["id"]) if fatal else None


def _runtime_is_down(host: Host, kubelet_died_of: Known | None) -> bool:
    """An installed runtime that is stopped may not be the one in use, so the kubelet must miss it too."""
    if kubelet_died_of is kubelet.RUNTIME_DOWN:
        return True
    unit = host.unit("runtime")
    missed = any(known is kubelet.RUNTIME_DOWN for known, _line in host.complaints()) or bool(
        kubelet.RUNTIME_DOWN.regex.search(str(condition(host.node.raw, "Ready").get("message")))
    )
    if unit is None:
        return bool(host.fatal("runtime")) and (missed or not host.node.ready)
    # CRI-O is often not enabled: the kubelet's unit starts it.
    needed = is_stopped(host.unit("kubelet")) and (unit.get("enabled") == "enabled" or bool(host.fatal("runtime")))
    return (is_stopped(unit) or exits(unit)) and (missed or needed)


def _starting(host: Host, unit: Json | None) -> Remedy:
    node = host.node
    command = kubelet.SILENT.command(node.name)
    if node.cordoned:
        return Remedy("The node is cordoned, so someone may have stopped it on purpose. Ask before you start it.")
    if unit is None or unit["load"] == "masked":
        return Remedy("Find out who stopped or masked it, then start it.", command=command)
    enable = " It is disabled, so enable it too, or it will not start at boot." * (unit.get("enabled") == "disabled")
    return Remedy(f"Start it.{enable}", (StartKubelet(unit["name"]).change(node.name),))


def _finding(cluster: Cluster, host: Host, kind: FindingType, summary: str, remedy: Remedy) -> Finding:
    node, moment = host.node, cluster[MOMENT]
    since = changed(node.raw, "Ready") if node.down else moment.now
    evidence = [*state_of(cluster, node), *consequences(cluster, [node])]
    if _known(host.fatal("kubelet")) is kubelet.SWAP and host.fact.get("swap"):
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
    ).linked(follows_from=causes([DISK], [node.subject]) if "no space left" in " ".join(evidence) else ())
