"""Beginning a batch: wait for its turn, claim its nodes, and note what must be back afterwards."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

from ..._domain.campaigns.record import CampaignRecord, cordon_owner
from ..._domain.disruption.recovery import availability, namespaces_to_read
from ..._domain.disruption.verdicts import why_it_stays
from ..._domain.disruption.workloads import is_serving, workload_of
from ..._domain.leases.admission import Admission, claims_for
from ..._domain.pools.phase import phase_of
from ..._domain.pools.pools import MACHINE_CONFIG_POOL, pools_of
from ..._kube.kinds import DISRUPTION_BUDGET, NODE, POD
from ..._kube.lookup import list_if_possible, list_if_served
from ..._kube.nodes import Node
from ..._kube.objects import namespace_of
from ..._kube.pods import is_daemon
from ..._kube.quantities import parse_quantity
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from ..._model.text import duration, listed
from ..role_input import drain_options
from .context import Context
from .health import ETCD_GUARDS, closed_guards

_LOOK_EVERY_SECONDS = 2


def begin(context: Context) -> None:
    run, batch = context.run, context.batch
    run.result.update(
        number=batch.number, window_closed=False, claimed=[], drain={"nodes": []}, work={}, prepares=False
    )
    nodes = context.read(batch.nodes)
    is_new = not any(map(context.is_half_done, nodes))
    if is_new and not _wait_for_turn(context, nodes):
        run.result["window_closed"] = True
        return
    claimed = _claim(context, nodes)
    if is_new and not context.window_is_open:
        run.result["window_closed"] = True
        return
    # Another run of the same campaign may have done some of them meanwhile.
    nodes = [node for node in claimed if getattr(context.record(node), "step", "") != "done"]
    records = {node.name: _take_up(context, node) for node in nodes}
    if batch.number == 1:
        _mark_the_rest(context)
    work = {batch.hosts[node.name]: _work(context, node, records[node.name]) for node in nodes}
    draining = [node.name for node in nodes if _needs_draining(node, records[node.name])]
    per_node = {name: _drain_options(context, name) for name in draining}
    run.result.update(
        drain={"nodes": draining, "per_node": per_node},
        owner=cordon_owner(context.name),
        work=work,
        prepares=any(one["tasks_before"] for one in work.values()),
    )
    if nodes:
        context.say(records, "draining" if is_new else "continuing where the last run stopped")


def _wait_for_turn(context: Context, nodes: Sequence[Node]) -> bool:
    """False if the window is closed, or closes first."""
    started, reported = time.monotonic(), ""
    while context.window_is_open:
        if not (waits := list(_reasons_to_wait(context, nodes))):
            return True
        reason, timeout = waits[0]
        if time.monotonic() - started >= timeout:
            raise NodecareError(
                f"{listed(context.batch.nodes)} was not started: after {duration(timeout)}, {reason}. "
                "Run diagnose to see why, and then maintain again."
            )
        if reason != reported:
            context.say(context.batch.nodes, f"waiting, as {(reported := reason)}")
        time.sleep(_LOOK_EVERY_SECONDS)
    return False


def _reasons_to_wait(context: Context, nodes: Sequence[Node]) -> Iterator[tuple[str, int]]:
    client, own = context.client, context.own(nodes[0].name)
    if raws := list_if_served(client, MACHINE_CONFIG_POOL):
        pool = pools_of(raws, map(Node, client.list(NODE))).get(context.batch.pool)
        # The operator skips a node that is out, so a pool that has only those left is not waited for.
        if pool and pool.updating and (pool.can_pick(pool.outdated) or any(phase_of(n).updating for n in pool.nodes)):
            yield f"the Machine Config Operator is updating the pool {pool.name}", own.rollout_timeout
    if any(node.is_control_plane and node.ready and not node.cordoned for node in nodes):
        for name, why in closed_guards(list_if_possible(client, DISRUPTION_BUDGET) or ()).items():
            if name.endswith(ETCD_GUARDS):
                yield why, context.settings.gate_timeout


def _claim(context: Context, nodes: Sequence[Node]) -> list[Node]:
    run, first = context.run, context.own(nodes[0].name)
    limits = ("max_unavailable", "room_timeout", "override")
    per_node = {node.name: {key: _drain_options(context, node.name)[key] for key in limits} for node in nodes}
    # Another campaign's node may be out for as long as its drain, its reboot and its gate take.
    longest = first.drain_timeout + first.reboot_timeout + context.settings.gate_timeout
    run.params = {**run.params, "per_node": per_node, "timeout": longest * len(context.run.params["nodes"])}
    run.check_per_node({"max_unavailable": {"type": "str"}, "room_timeout": {"type": "int"}}, per_node)
    claims = claims_for(run, nodes, stops_work=True)
    claimed = Admission(run).claim(claims) if claims else []
    run.result["claimed"] = [node.name for node in claimed]
    return list({node.name: node for node in (*nodes, *claimed)}.values())


def _take_up(context: Context, node: Node) -> CampaignRecord:
    if context.is_half_done(node):
        return context.write(node, lambda record: record.at(record.step, context.client.now()))
    record = CampaignRecord({"begun": context.client.now()}, before=_what_must_be_back(context, node))
    context.run.update(NODE, node.name, lambda raw: context.patch_for(Node(raw), record), known=node.raw)
    return record


def _what_must_be_back(context: Context, node: Node) -> Json:
    pods = context.client.list(POD, fields=f"spec.nodeName={node.name}")
    moved = [pod for pod in pods if not why_it_stays(pod)]
    namespaces = namespaces_to_read(availability(moved, ()))
    counts = availability(moved, (pod for namespace in namespaces for pod in context.client.list(POD, namespace)))
    offered = dig(node.raw, "status", "allocatable", default={})
    special = {
        name: n for name, n in offered.items() if ("/" in name or name.startswith("hugepages-")) and parse_quantity(n)
    }
    daemons = (pod for pod in pods if is_daemon(pod) and is_serving(pod))
    return {
        "allocatable": special,
        "daemon_sets": sorted(f"{namespace_of(pod)}/{workload_of(pod).name}" for pod in daemons),
        "workloads": [[one.kind, one.name, one.namespace, count] for one, count in counts.items()],
    }


def _mark_the_rest(context: Context) -> None:
    names = set(context.run.params["nodes"]) - set(context.batch.nodes)
    for node in map(Node, context.client.list(NODE)) if names else ():
        if node.name in names and context.record(node) is None:
            context.set_awaited(node, True)


def _needs_draining(node: Node, record: CampaignRecord) -> bool:
    """Also after its tasks, if someone has uncordoned it before its reboot."""
    is_yet_to_reboot = record.step == "worked" and node.info("bootID") in record.old_boots
    return not record.has_reached("worked") or (is_yet_to_reboot and not node.cordoned)


def _drain_options(context: Context, name: str) -> Json:
    own = context.own(name)
    return {**drain_options(own, whole=True, in_campaign=True), "reason": own.reason}


def _work(context: Context, node: Node, record: CampaignRecord) -> Json:
    own = context.own(node.name)
    return {
        "node": node.name,
        "own": {"root": own.root, "override": list(own.override), "reboot_timeout": own.reboot_timeout},
        "tasks_before": None if context.is_half_done(node) else own.tasks_before,
        "tasks": None if record.has_reached("worked") else own.tasks,
        "tasks_after": own.tasks_after,
        "worked": record.has_reached("worked"),
        "returned": record.has_reached("returned"),
    }
