"""Nodes that are down. Each gets one finding: the nearest to the cause that the evidence allows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...._domain.ages import MINUTE, changed
from ...._domain.causes.catalogue import CAUSES, matches
from ...._domain.causes.quoting import excerpt
from ...._domain.cordons.fence import SILENT_TOGETHER_SECONDS
from ...._domain.cordons.foreign import OUT_OF_SERVICE_TAINT, has_taint
from ...._domain.disruption.workloads import title_of
from ...._domain.distributions import distributions_of
from ...._domain.events import words_of
from ...._domain.machines import CAPI_MACHINES, MACHINES, all_machines, node_of
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.outages import UNPLANNED_GRACE, excuse_for
from ...._domain.pod_states import describe_state, last_exit, serves_the_network
from ...._domain.troubles import LEAVING, MOMENT, NODE_EVENTS, node_events_of
from ...._kube.nodes import Node
from ...._kube.objects import condition, full_name, holds, is_finished, subject_of
from ...._kube.pods import workload_of
from ...._model.cause import Cause, Topic
from ...._model.commands import playbook_command
from ...._model.data import Json, dig
from ...._model.findings import Finding, Link, Remedy
from ...._model.text import counted, listed
from . import findings
from .boots import may_be_rebooting
from .certificate_checks import expired_nodes
from .common import links, remedy_on
from .inputs import HOSTS, WAITING_REQUESTS
from .node_evidence import consequences, state_of
from .service_checks import service_fault

_SHARED_LABELS = ("topology.kubernetes.io/zone", "topology.kubernetes.io/region")
_BEFORE_1_19 = re.compile(r"v1\.(?:\d|1[0-8])\.")


@check(
    findings.NOT_READY,
    findings.RUNTIME_DOWN,
    needs=[HOSTS, MOMENT, WAITING_REQUESTS, LEAVING, NODE_EVENTS, PODS_BY_NODE, MACHINES, CAPI_MACHINES],
)
def nodes_not_ready(cluster: Cluster) -> Iterator[Finding]:
    hosts, expired = cluster[HOSTS], expired_nodes(cluster)
    alike: dict[object, list[Node]] = {}
    first_silence = float("-inf")
    for node in sorted((node for node in cluster.nodes if node.down), key=lambda node: _since(node) or 0):
        if node in expired or (node.name in hosts and service_fault(cluster, hosts[node.name])):
            continue
        known, _words = _cause(cluster, node)
        if note := _too_early(cluster, node, known):
            yield note
        elif known is CAUSES["silent"] and (since := _since(node)):
            first_silence = first_silence if since - first_silence <= SILENT_TOGETHER_SECONDS else since
            alike.setdefault(first_silence, []).append(node)
        else:
            alike.setdefault(known if known is CAUSES["no-network"] else node, []).append(node)
    for nodes in alike.values():
        yield _finding(cluster, sorted(nodes, key=lambda node: (not cluster.in_scope(node.name), node.name)))


def fencing(cluster: Cluster, node: Node) -> str:
    """The command stays in the advice, as it is not the first thing to try."""
    if has_taint(node, OUT_OF_SERVICE_TAINT):
        return "It is fenced. Once it is back, release_nodes removes a taint that fence_nodes has set."
    pods = (cluster.optional(PODS_BY_NODE) or {}).get(node.name, ())
    held = sorted({title_of(workload_of(pod)) for pod in pods if _cannot_move(pod)})
    command = playbook_command("fence_nodes", nodes=node.name, allow="fence", tasks="power-off.yml") or "fence_nodes"
    return (
        f"If it does not come back, fence it to free {listed(held, 5) or 'its pods and volumes'}: `{command}`, "
        "with tasks of yours after which it is proven to be powered off."
    )


def _cannot_move(pod: Json) -> bool:
    has_a_claim = any("persistentVolumeClaim" in volume for volume in dig(pod, "spec", "volumes", default=()))
    is_unique = workload_of(pod).kind in ("StatefulSet", "VirtualMachineInstance")
    return (is_unique or has_a_claim) and not is_finished(pod)


def _since(node: Node) -> float | None:
    return changed(node.raw, "Ready")


def _too_early(cluster: Cluster, node: Node, known: Cause) -> Finding | None:
    """A cause that is seen needs no grace, unless a reboot or a planned outage would show the same."""
    moment, rebooting = cluster[MOMENT], may_be_rebooting(cluster, node)
    excuse = excuse_for(node, moment, cluster[LEAVING])
    grace = excuse.grace if excuse else UNPLANNED_GRACE if moment.certain and (rebooting or known.vague) else 0
    if moment.age(_since(node)) >= grace:
        return None
    return findings.NOT_READY.about(
        node.subject,
        f"{node.name} has not been Ready{moment.lasting(_since(node))}"
        + (f", but {excuse.why}." if excuse else ", which a reboot would explain." if rebooting else "."),
        evidence=state_of(cluster, node),
        remedy=Remedy("Wait, and diagnose again if it does not come back."),
        severity="info",
    )


def _cause(cluster: Cluster, node: Node) -> tuple[Cause, str]:
    """With the words that show it. The kubelet's own verdict comes first, unless its host shows what is behind it."""
    ready, host = condition(node.raw, "Ready"), cluster[HOSTS].get(node.name)
    verdict = f"{ready.get('reason')}: {ready.get('message')}"
    said = [(known, verdict) for known in matches(verdict, Topic.STARTUP, Topic.NODE)]
    logged = [(known, one["line"]) for known, one in host.complaints()] if host else []
    fallback = said[0] if said else (CAUSES["silent"] if node.silent else CAUSES["not-ready"], verdict)
    cause = next((one for one in (*said, *logged) if not one[0].vague), fallback)
    if cause[0] is CAUSES["silent"] and host and cluster[MOMENT].age(host.last_sign_of_life()) < 2 * MINUTE:
        return CAUSES["silent-while-up"], verdict
    if cause[0] is CAUSES["runtime-down"]:
        told = map(words_of, node_events_of(cluster).warnings(node.raw, (_since(node) or 0) - MINUTE))
        texts = (*(line for _known, line in logged), *told)
        return next(
            ((CAUSES["cri-version"], text) for text in texts if CAUSES["cri-version"].regex.search(text)), cause
        )
    if cause[0] is CAUSES["no-network"] and host and (bad := dig(host.fact, "network", "bad_config")):
        return CAUSES["bad-network-config"], f"file {bad['path']}"
    return cause


def _finding(cluster: Cluster, nodes: Sequence[Node]) -> Finding:
    node, moment = nodes[0], cluster[MOMENT]
    (known, said), names = _cause(cluster, node), listed((one.name for one in nodes), 4)
    lasting = moment.lasting(_since(node))
    has, is_ = ("have", "are") if len(nodes) > 1 else ("has", "is")
    state = f"{names} {has} not been Ready{lasting}" if lasting else f"{names} {is_} not Ready"
    evidence = [*state_of(cluster, node), *consequences(cluster, nodes)]
    remedy = remedy_on(node, known)
    advice = remedy.summary
    if len(nodes) > 1 and known is CAUSES["silent"]:
        summary = f"{counted(len(nodes), 'node')} went silent together, and have not been Ready{lasting}: {names}."
        evidence += _what_they_share(cluster, nodes)
        advice = (
            f"Look for what they share: a switch, a hypervisor, a zone, or their connection to the API server. {advice}"
        )
    else:
        summary = f"{state}: {known.meaning_of(said)}."
    if known is CAUSES["not-ready"]:
        words = excerpt(condition(node.raw, "Ready").get("message"))
        summary = f"{state}. Its kubelet says: {words}" if words else f"{state}, and the input does not say why."
    if known is CAUSES["no-network"]:
        evidence += [line for one in nodes[:3] for line in _network_pods(cluster, one)]
    is_replaceable = {"karpenter", "eks", "aks", "gke"} & set(distributions_of(node))
    if known is CAUSES["silent"] and not is_replaceable and len(nodes) == 1:
        advice += f" {fencing(cluster, node)}"
    excuse = excuse_for(node, moment, cluster[LEAVING])
    evidence += [f"That is longer than is usual, even though {excuse.why}."] if excuse else []
    kind = findings.RUNTIME_DOWN if known in (CAUSES["runtime-down"], CAUSES["cri-version"]) else findings.NOT_READY
    return kind.about(
        node.subject,
        summary,
        evidence=evidence,
        remedy=Remedy(advice, command=remedy.command),
        severity="warning" if excuse and node.cordoned and moment.age(_since(node)) < 2 * excuse.grace else None,
        cause=known,
    ).linked(
        also_about=[one.subject for one in nodes[1:]],
        follows_from=_deeper_causes(cluster, node, known) if len(nodes) == 1 else (),
    )


def _what_they_share(cluster: Cluster, nodes: Sequence[Node]) -> Iterator[str]:
    if len(nodes) > 4:
        yield f"They are {listed((node.name for node in nodes), 50)}."
    if len(nodes) == len(cluster.nodes):
        yield "They are all of the cluster's nodes, so suspect the API server's address or their certificates."
    for label in _SHARED_LABELS:
        values = {node.labels.get(label) for node in nodes}
        if (
            len(values) == 1
            and None not in values
            and any(one.labels.get(label) not in values for one in cluster.nodes)
        ):
            yield f"All have the label {label}={nodes[0].labels[label]}."
            return


def _network_pods(cluster: Cluster, node: Node) -> Iterator[str]:
    pods = cluster.optional(PODS_BY_NODE)
    agents = list(filter(serves_the_network, (pods or {}).get(node.name, ())))
    for pod in agents:
        state = "Ready" if holds(pod, "Ready") else describe_state(pod)
        yield f"The network pod {full_name(pod)} on {node.name} is {state}. {last_exit(pod)}".strip()
    if pods is not None and not agents:
        yield f"No pod of a network DaemonSet was found on {node.name}."


def _deeper_causes(cluster: Cluster, node: Node, known: Cause) -> list[Link]:
    own: list[str] = [findings.KERNEL_FAULT.id] if known.vague else []
    if known.id == "pleg":
        own += ["startup-sync-loop-blocked", "startup-systemd-overload"]
    if known.id == "two-hugepage-sizes" or (node.silent and _BEFORE_1_19.match(node.info("kubeletVersion"))):
        own += ["hugepages-stale-resource", "hugepages-mixed-sizes"]
    machines = [subject_of(machine) for machine in all_machines(cluster) if node_of(machine) == node.name]
    return links(own, [node.subject]) + links([findings.MACHINE_FAILED], machines)
