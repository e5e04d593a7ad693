"""Planning a campaign: its batches, a forecast of each, and every refusal that can be known beforehand."""

from __future__ import annotations

import dataclasses
import json
from collections import Counter
from collections.abc import Mapping, Sequence

from ..._areas.drain.model.departure import Departure
from ..._areas.drain.model.preflight import vet_nodes, vet_pods
from ..._areas.drain.modules.node_drain import NODE_OPTIONS
from ..._areas.forecast.checks.drain_checks import prospect_findings
from ..._domain.campaigns.record import cordon_owner
from ..._domain.cordons.record import cordon_record
from ..._domain.disruption.options import DrainOptions
from ..._domain.forecast.forecaster import Forecaster
from ..._domain.forecast.objections import vet_forecast
from ..._domain.forecast.survey import Survey
from ..._domain.leases.availability import pool_name
from ..._domain.leases.lease import Leases
from ..._domain.pools.phase import phase_of
from ..._domain.pools.pools import MACHINE_CONFIG_POOL, share_of, why_unavailable
from ..._kube.kinds import NODE, POD
from ..._kube.lookup import list_if_served
from ..._kube.nodes import Node
from ..._model.campaign import Batch
from ..._model.data import merged
from ..._model.diagnosis import Reported
from ..._model.errors import NodecareError
from ..._model.settings import NodeSettings
from ..._model.text import listed
from ..role_input import drain_options
from .batches import ALREADY_OUT, RESUMED, Candidate, in_batches
from .context import Context
from .health import unhealthy_now

_ZONE_LABELS = ("topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone")


def plan(context: Context) -> None:
    run, hosts = context.run, context.run.params["hosts"]
    run.result.update(nodes=list(hosts), batches=[], forecast=[], findings=[], to_reach=[], unhealthy="[]")
    everyone = [Node(raw) for raw in context.client.list(NODE)]
    pending = [node for node in everyone if node.name in hosts and getattr(context.record(node), "step", "") != "done"]
    if not pending:
        return
    run.result["window_closed"] = run.check_mode and not context.window_is_open
    own = {node.name: _settings_of(context, node, hosts[node.name]) for node in pending}
    batches = _batches(context, everyone, pending, own)
    run.result["batches"] = [dataclasses.asdict(batch) for batch in batches]
    run.result["to_reach"] = [hosts[node.name] for node in pending if _must_be_reachable(context, node, own[node.name])]
    half_done = [node.name for node in pending if context.is_half_done(node)]
    # Later batches will find the half-done nodes back in service.
    as_it_will_be = [_uncordoned(node) if node.name in half_done else node for node in everyone]
    survey = Survey(context.client, as_it_will_be, context.client.list(POD))
    _vet(context, survey, batches, own, is_at_rest=not half_done and not Leases(context.client, "").holders())
    run.result["unhealthy"] = json.dumps(sorted(unhealthy_now(context, survey, half_done)))


def _settings_of(context: Context, node: Node, host: str | None) -> NodeSettings:
    settings = context.settings
    if host is None or host not in settings.hosts or settings.hosts[host].turn != "now":
        raise NodecareError(
            f"No host of this play stands for the Node {node.name}, and maintain works through its host. "
            "Give an inventory with -i, such as inventory/nodes.yml, or set nodecare_node_name on the host."
        )
    own = settings.hosts[host].own
    if own.reboot and "reboot" not in own.allow:
        raise NodecareError(f"{node.name} is to be rebooted, which needs consent: add reboot to nodecare_allow.")
    if own.reboot and not settings.hosts[host].connects:
        raise NodecareError(f"{node.name} is to be rebooted, but the connection of its host is none. Give it one.")
    return own


def _must_be_reachable(context: Context, node: Node, own: NodeSettings) -> bool:
    record, host = context.record(node), context.settings.hosts[context.run.params["hosts"][node.name]]
    may_be_rebooting = record is not None and record.has_reached("worked")
    return host.connects and not may_be_rebooting and any((own.tasks_before, own.tasks, own.tasks_after, own.reboot))


def _batches(
    context: Context, everyone: Sequence[Node], pending: Sequence[Node], own: Mapping[str, NodeSettings]
) -> list[Batch]:
    pools = list_if_served(context.client, MACHINE_CONFIG_POOL)
    pool_of = {node.name: pool_name(node, pools) for node in everyone}
    sizes, claimed = Counter(pool_of.values()), Leases(context.client, "").holders()

    def stays_out(node: Node) -> bool:
        if node.name in claimed or phase_of(node).updating:
            return False
        is_ours = getattr(cordon_record(node), "owner", None) == cordon_owner(context.name)
        return bool(node.cordoned and not is_ours if node.name in own else why_unavailable(node))

    out = [node for node in everyone if stays_out(node)]
    candidates = [
        Candidate(
            node.name,
            context.run.params["hosts"][node.name],
            pool_of[node.name],
            next((node.labels[label] for label in _ZONE_LABELS if label in node.labels), None),
            node.is_control_plane,
            own[node.name].max_unavailable,
            RESUMED if context.is_half_done(node) else ALREADY_OUT if _is_out(node, claimed) else None,
        )
        for node in pending
    ]
    for one in {one.pool: one for one in candidates if one.why is None}.values():
        blocking = [node.name for node in out if pool_of[node.name] == one.pool]
        if len(blocking) >= share_of(one.limit, sizes[one.pool]):
            context.run.warn(
                f"{listed(blocking)} will stay out of service, which is all that the pool {one.pool} may have out. "
                "The run will stop at its other nodes. Bring those back, or raise max_unavailable."
            )
    is_proven = any(getattr(context.record(node), "step", "") == "done" for node in everyone)
    return in_batches(candidates, sizes, Counter(pool_of[node.name] for node in out), needs_canary=not is_proven)


def _is_out(node: Node, claimed: Mapping[str, str]) -> bool:
    return bool(why_unavailable(node)) and not phase_of(node).updating and node.name not in claimed


def _uncordoned(node: Node) -> Node:
    return Node(merged(node.raw, {"spec": {"unschedulable": None}}))


def _vet(
    context: Context, survey: Survey, batches: Sequence[Batch], own: Mapping[str, NodeSettings], is_at_rest: bool
) -> None:
    """While nodes are out, unready pods say little of later batches. Each drain then judges for itself."""
    run = context.run
    per_node = {name: drain_options(settings, whole=True, in_campaign=True) for name, settings in own.items()}
    run.params = {**run.params, "per_node": per_node}
    run.check_per_node(NODE_OPTIONS, per_node)
    options = {name: DrainOptions.of(values) for name, values in per_node.items()}
    forecaster = Forecaster(survey, options, len(batches))
    forecasts = [forecaster.of(batch.nodes) for batch in batches]
    nodes = [node for forecast in forecasts for node in forecast.nodes]
    run.result["forecast"] = [node.summary().to_json() for node in nodes]
    cluster_id = context.client.cluster_id()
    run.result["findings"] = [Reported.of(one, "forecast", cluster_id).to_json() for one in prospect_findings(nodes)]
    pods = [pod for name in own for pod in survey.pods_on.get(name, ())]
    vet_nodes(run, [survey.occupancy.nodes[name] for name in own], pods)
    vet_pods(run, [Departure(pod, forecaster.verdict(pod)) for pod in pods])
    for forecast in forecasts if is_at_rest else ():
        vet_forecast(run, forecast, options)
