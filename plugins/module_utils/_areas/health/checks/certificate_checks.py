"""Kubelets' certificates: those that have expired or soon will, and requests that nobody approves."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence

from ...._domain.ages import MINUTE, changed
from ...._domain.causes.catalogue import CAUSES
from ...._domain.machines import CAPI_MACHINES, MACHINES, all_machines
from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._domain.troubles import CSRS, MOMENT, NODE_EVENTS
from ...._kube.nodes import Node
from ...._kube.objects import format_time, subject_of
from ...._model.data import dig
from ...._model.findings import Finding, Remedy, Subject
from ...._model.text import counted, listed
from ..actions import ApproveClient, ApproveServing
from ..model.approver import Approver
from ..model.hosts import Host
from ..model.requests import CLIENT, SERVING, Request, kubelet_requests
from .common import being_down, links, remedy_on
from .findings import CERTIFICATE_EXPIRED, CERTIFICATE_EXPIRING, REQUEST_PENDING
from .inputs import HOSTS, LEASES, SERVICES, WAITING_REQUESTS
from .node_evidence import consequences, state_of

_GRACE = 5 * MINUTE
_ABANDONED = 20 * MINUTE  # A kubelet that still waits asks again every 15 minutes.
_RENEWED_BY = 0.9  # Of a certificate's lifetime.
_BE_SURE = "Approving hands out a node's identity, so be sure that the machine that asks is yours."


def expired_nodes(cluster: Cluster) -> dict[Node, list[Request]]:
    """The nodes that are down because they lack a client certificate, each with the requests that may be its own."""
    waiting, moment = cluster.optional(WAITING_REQUESTS) or {}, cluster[MOMENT]
    unnamed = waiting.get(("", CLIENT), [])
    found = {}
    for node in (node for node in cluster.nodes if node.down):
        # A kubelet that still posts its status has a working certificate.
        requests = (waiting.get((node.name, CLIENT)) or unnamed) if node.silent else []
        host = cluster[HOSTS].get(node.name)
        # A request that an approver will sign is signed within seconds.
        overdue = requests and (moment.age(requests[0].created) >= MINUTE or not moment.certain)
        stale = requests and moment.age(changed(node.raw, "Ready")) >= _GRACE
        if overdue or stale or (host and _expired_at(host, moment.now)):
            found[node] = requests
    return found


@check(
    CERTIFICATE_EXPIRED,
    needs=[LEASES, SERVICES, CSRS, HOSTS, MOMENT, WAITING_REQUESTS, MACHINES, CAPI_MACHINES, PODS_BY_NODE, NODE_EVENTS],
)
def certificates_expired(cluster: Cluster) -> Iterator[Finding]:
    expired = {node: own for node, own in expired_nodes(cluster).items() if cluster.in_scope(node.name)}
    approver = _approver(cluster) if expired else Approver({}, ())
    valid = {node: one for node, own in expired.items() if (one := _newest_if_valid(approver, own))}
    if valid:
        yield _expired(
            cluster,
            list(valid),
            [f"{one.name} asks for {node.name}, and passes every check." for node, one in list(valid.items())[:20]],
            Remedy(
                f"Approve each node's newest request, and the serving request that follows. {_BE_SURE}",
                tuple(ApproveClient(node.name).change(node.name) for node in valid),
            ),
        )
    if doubtful := [node for node, own in expired.items() if own and node not in valid]:
        requests = list(dict.fromkeys(one for node in doubtful for one in expired[node]))
        advice = f"Read the requests, and approve by hand each node's newest, then its serving request. {_BE_SURE}"
        remedy = Remedy(advice, command=shlex.join(["kubectl", "describe", "csr", requests[-1].name]))
        yield _expired(cluster, doubtful, _describe(cluster, approver, requests), remedy, "likely")
    if mute := [node for node, own in expired.items() if not own]:
        remedy = remedy_on(mute[0], CAUSES["certificate-expired"])
        if len(mute) > 1:
            yield _expired(
                cluster, mute, ["No request of their kubelets was found. Each needs the same steps."], remedy
            )
        else:
            yield _expired(cluster, mute, ["No request of its kubelet was found."], remedy)


@check(REQUEST_PENDING, needs=[WAITING_REQUESTS, MOMENT, CSRS, LEASES, SERVICES, MACHINES, CAPI_MACHINES, HOSTS])
def requests_pending(cluster: Cluster) -> Iterator[Finding]:
    waiting, moment = cluster[WAITING_REQUESTS], cluster[MOMENT]
    if not waiting:
        return
    approver = _approver(cluster)
    explained = {one for own in expired_nodes(cluster).values() for one in own}
    ours = {one.node for one in kubelet_requests(cluster[CSRS]) if one.approved_by_us and one.signer == CLIENT}
    approvable: dict[str, dict[str, list[Request]]] = {CLIENT: {}, SERVING: {}}
    for (name, signer), requests in waiting.items():
        # A run that approved a client request and then died leaves its serving request to the next one.
        young = moment.age(requests[0].created) < _GRACE and not (signer == SERVING and name in ours)
        if young or requests[0] in explained or (name and not cluster.in_scope(name)):
            continue
        node = approver.nodes.get(name)
        if _newest_if_valid(approver, requests):
            approvable[signer][name] = requests
        elif node or signer == CLIENT or not cluster.nodes or moment.age(requests[-1].created) < _ABANDONED:
            yield _refused(cluster, approver, name, requests)
    for signer, by_node in approvable.items():
        if by_node:
            yield _approvable(cluster, approver, signer, by_node)


@check(CERTIFICATE_EXPIRING, needs=[MOMENT, HOSTS])
def certificates_expiring(cluster: Cluster) -> Iterator[Finding]:
    moment = cluster[MOMENT]
    for host in cluster[HOSTS].values():
        node, now = host.node, host.fact.get("time") or moment.now
        for use, one in (host.fact.get("certificates") or {}).items():
            if now > one["from"] + _RENEWED_BY * (one["until"] - one["from"]) + _GRACE:
                over = now > one["until"]
                yield CERTIFICATE_EXPIRING.about(
                    node.subject,
                    f"The kubelet's {use} certificate on {node.name} {'expired' if over else 'expires'} at "
                    f"{format_time(one['until'])}, and has not been renewed.",
                    evidence=[f"{one['path']} is valid from {format_time(one['from'])}."],
                    remedy=Remedy(CERTIFICATE_EXPIRING.advice, command="kubectl get csr"),
                    severity="error" if over else None,
                ).linked(follows_from=links([CERTIFICATE_EXPIRED, REQUEST_PENDING], [node.subject]))
                break


def _approver(cluster: Cluster) -> Approver:
    return Approver(
        {node.name: node for node in cluster.nodes},
        all_machines(cluster),
        kubelet_requests(cluster.optional(CSRS) or ()),
        cluster.optional(LEASES) or {},
        cluster.optional(SERVICES) or (),
    )


def _newest_if_valid(approver: Approver, requests: Sequence[Request]) -> Request | None:
    return requests[-1] if requests and not approver.failure(requests[-1]) else None


def _expired_at(host: Host, now: float) -> bool:
    until = dig(host.fact, "certificates", "client", "until")
    if until:
        return bool(until < (host.fact.get("time") or now))
    said = [dig(host.fatal("kubelet"), "id"), *(known.id for known, _line in host.complaints())]
    return CAUSES["certificate-expired"].id in said


def _describe(cluster: Cluster, approver: Approver, requests: Sequence[Request]) -> list[str]:
    newest, failure = requests[-1], approver.failure(requests[-1])
    lines = [
        f"Pending{cluster[MOMENT].lasting(requests[0].created)}: {counted(len(requests), 'CSR')} for {newest.signer}, "
        f"from {newest.requester} ({listed((one.name for one in reversed(requests)), 5)})."
    ]
    return lines + ([f"{newest.name} fails the check {failure[0]}: {failure[1]}."] if failure else [])


def _expired(
    cluster: Cluster, nodes: Sequence[Node], evidence: list[str], remedy: Remedy, confidence: str = "confirmed"
) -> Finding:
    node, several = nodes[0], len(nodes) > 1
    until = dig(host.fact, "certificates", "client", "until") if (host := cluster[HOSTS].get(node.name)) else None
    return CERTIFICATE_EXPIRED.about(
        node.subject,
        f"{listed((one.name for one in nodes), 4)} {'have' if several else 'has'} not been Ready"
        f"{cluster[MOMENT].lasting(changed(node.raw, 'Ready'))}, because "
        + ("their kubelets' client certificates have" if several else "its kubelet's client certificate has")
        + " expired.",
        evidence=[
            *evidence,
            *([f"The certificate of {node.name} is valid until {format_time(until)}."] if until else []),
            *state_of(cluster, node),
            *consequences(cluster, nodes),
        ],
        remedy=remedy,
        confidence=confidence,
        cause=CAUSES["certificate-expired"],
    ).linked(also_about=[one.subject for one in nodes[1:]])


def _approvable(cluster: Cluster, approver: Approver, signer: str, by_node: dict[str, list[Request]]) -> Finding:
    names, action = sorted(by_node), ApproveClient if signer == CLIENT else ApproveServing
    effect = "cannot join" if signer == CLIENT else "cannot serve logs, exec or debug pods without that certificate"
    machines = filter(None, map(approver.machine_awaiting, names))
    # The checks are only as good as the Machines that they were made against.
    blind = any(cluster.unread(MACHINES, CAPI_MACHINES))
    present = [approver.nodes[name] for name in names if name in approver.nodes]
    return REQUEST_PENDING.about(
        Subject("Node", names[0]),
        f"Nobody has approved the {'client' if signer == CLIENT else 'serving'} certificate request (CSR) of "
        f"{listed(names, 4)}, which {effect}.",
        evidence=[line for name in names[:10] for line in _describe(cluster, approver, by_node[name])],
        remedy=Remedy(
            "Approve each node's newest request, and find out why the cluster's approver has not.",
            () if blind else tuple(action(name).change(name) for name in names),
        ),
    ).linked(
        also_about=[*(Subject("Node", name) for name in names[1:]), *map(subject_of, machines)],
        follows_from=being_down(present) if len(present) == len(names) and all(one.down for one in present) else (),
    )


def _refused(cluster: Cluster, approver: Approver, name: str, requests: Sequence[Request]) -> Finding:
    newest, node, machine = requests[-1], approver.nodes.get(name), approver.machine_awaiting(name)
    check, why = approver.failure(newest) or ("", "")
    advice = {
        "machine": "If that machine is yours and has no Machine, approve it by hand. If a node's host name has "
        "changed, as to localhost, restore the name and do not approve.",
        "machine-age": "If that machine is yours and was only slow to boot, approve it by hand.",
        "node-silent": "Do not approve it. If that kubelet is waiting, it asks again within 15 minutes.",
        "keys": "Approve by hand only the request whose key that node's kubelet holds. If its kubelet has only "
        "restarted, run this again in half an hour.",
        "node-ready": "Do not approve it. Look for a second machine with that name, or for a misused credential.",
    }.get(check, "Find out who made it, and approve it by hand only if that is one of your nodes.")
    return REQUEST_PENDING.about(
        node.subject if node else subject_of(requests[0].raw),
        f"The {'client' if newest.signer == CLIENT else 'serving'} certificate request (CSR) {newest.name}"
        f"{f' for {name}' if name else ''} stays Pending, and nodecare would not approve it: {why}.",
        evidence=_describe(cluster, approver, requests),
        remedy=Remedy(advice, command=shlex.join(["kubectl", "describe", "csr", newest.name])),
    ).linked(also_about=[subject_of(machine)] if machine else ())
