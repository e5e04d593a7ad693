"""Planning a campaign: its batches, a forecast of each, and every refusal that can be known beforehand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..._areas.drain.model.departure import Departure
from ..._areas.drain.model.preflight import vet_nodes, vet_pods
from ..._areas.forecast.checks.drain_checks import prediction_findings
from ..._domain.campaigns.record import campaign_record
from ..._domain.cordons.foreign import is_being_removed
from ..._domain.cordons.protection import vet_protection
from ..._domain.cordons.record import cordon_record
from ..._domain.disruption.options import NODE_OPTIONS, DrainOptions
from ..._domain.disruption.workloads import is_serving
from ..._domain.forecast.forecaster import DrainForecast, Forecaster
from ..._domain.forecast.objections import vet_forecast
from ..._domain.leases.availability import pool_name
from ..._domain.leases.lease import Leases
from ..._domain.pools.phase import phase_of
from ..._domain.pools.pools import MACHINE_CONFIG_POOL, share_of, why_unavailable
from ..._domain.survey import Survey
from ..._kube.kinds import LEASE, POD
from ..._kube.lookup import list_if_served
from ..._kube.nodes import Node
from ..._kube.pods import is_active, node_name_of, workload_of
from ..._kube.run import ClusterRun
from ..._model.campaign import Batch
from ..._model.data import dig, merged
from ..._model.diagnosis import Reported
from ..._model.errors import NodecareError
from ..._model.findings import Subject
from ..._model.forecast import worst_impacts
from ..._model.settings import CONTROL_PLANE_FIRST, Settings
from ..._model.text import listed
from . import guards
from .batches import ALREADY_OUT, RESUMED, Candidate, in_batches, narrowed
from .health import UNCHECKED, Checkup, unhealthy_now
from .history import nodes_with_their_records, vet_history
from .state import Job, State


def plan(run: ClusterRun, settings: Settings, state: State, hosts: Mapping[str, str | None]) -> None:
    """Fills in the state. `hosts` are by node."""
    everyone = nodes_with_their_records(run, settings, state)
    named = [node for node in everyone if node.name in hosts]
    state.gone |= set(hosts) - {node.name for node in named}
    state.records = {node.name: record for node in named if (record := campaign_record(node, state.name))}
    state.cordoned = {node.name for node in named if node.cordoned}
    pending = []
    for node in named:
        record = state.records.get(node.name)
        if is_being_removed(node) and not (record and (record.tried or record.step == "done")):
            state.gone.add(node.name)
        elif record is None or record.step != "done":
            pending.append(node)
    state.jobs = {node.name: _job(settings, node.name, hosts[node.name]) for node in pending}
    options = {
        name: DrainOptions.from_settings(job.own, whole=True, in_campaign=True) for name, job in state.jobs.items()
    }
    per_node = {name: own.as_params() for name, own in options.items()}
    with run.with_options({"per_node": per_node}), run.refusing_all_at_once():
        run.check_per_node(NODE_OPTIONS, per_node)
        holders = Leases(run.client, state.holder).holders()
        vet_history(run, settings, state, everyone, hosts, holders)
        if pending:
            _Planner(run, state, everyone, holders, options).plan(settings)


def _job(settings: Settings, name: str, host_name: str | None) -> Job:
    host = settings.hosts.get(host_name or "")
    if host_name is None or host is None or host.turn != "now":
        raise NodecareError(
            f"No host of this play stands for the Node {name}, and maintain works through its host. "
            "Give an inventory with -i, such as inventory/nodes.yml, or set nodecare_node_name on the host."
        )
    if host.own.reboot and "reboot" not in host.own.allow:
        raise NodecareError(f"{name} is to be rebooted, which needs consent: add reboot to nodecare_allow.")
    if host.own.reboot and not host.connects:
        raise NodecareError(f"{name} is to be rebooted, but the connection of its host is none. Give it one.")
    return Job(name, host_name, host.own, host.connects, host.work)


class _Planner:
    def __init__(
        self,
        run: ClusterRun,
        state: State,
        everyone: Sequence[Node],
        holders: Mapping[str, str],
        options: Mapping[str, DrainOptions],
    ) -> None:
        self._run, self._state, self._everyone, self._holders, self._options = run, state, everyone, holders, options
        self._pending = [node for node in everyone if node.name in state.jobs]
        self._half_done = {
            node.name for node in self._pending if (one := state.records.get(node.name)) and one.is_half_done(node)
        }
        # By the time of a later batch, the nodes that a run or an operator has taken out will be back.
        at_work = {*self._half_done, *holders, *(node.name for node in everyone if phase_of(node).updating)}
        self._coming_back = {node.name for node in everyone if node.name in at_work and (node.cordoned or node.down)}
        as_it_will_be = [_uncordoned(node) if node.name in self._coming_back else node for node in everyone]
        self._survey = Survey(run.client, as_it_will_be, run.client.list(POD))
        self._forecaster = Forecaster(self._survey, options, len(options))

    def plan(self, settings: Settings) -> None:
        state = self._state
        state.planned = self._batches(settings.order == CONTROL_PLANE_FIRST)
        state.queue = list(state.planned)
        self._vet_the_work()
        self._vet_the_drains()
        checkup = Checkup(self._run.client, settings)
        self._vet_the_gate(checkup)
        state.unhealthy = guards.campaigns_baseline(
            state.records.values(), lambda: unhealthy_now(checkup, self._survey, self._half_done)
        )

    def _batches(self, control_plane_first: bool) -> list[Batch]:
        state, everyone = self._state, self._everyone
        pools = list_if_served(self._run.client, MACHINE_CONFIG_POOL)
        pool_of = {node.name: pool_name(node, pools) for node in everyone}
        sizes, out = Counter(pool_of.values()), [node for node in everyone if self._stays_out(node)]
        candidates = [
            Candidate(
                node.name,
                state.jobs[node.name].host,
                pool_of[node.name],
                node.zone,
                node.is_control_plane,
                state.jobs[node.name].own.max_unavailable,
                RESUMED if node.name in self._half_done else ALREADY_OUT if self._is_out(node) else None,
            )
            for node in self._pending
        ]
        for one in {one.pool: one for one in candidates if one.why is None}.values():
            blocking = [node.name for node in out if pool_of[node.name] == one.pool]
            if len(blocking) >= share_of(one.limit, sizes[one.pool]):
                self._run.warn(
                    f"{listed(blocking)} will stay out of service, which is all that the pool {one.pool} may have out. "
                    "The run will stop at its other nodes. Bring those back, or raise max_unavailable."
                )
        done = (node for node in everyone if getattr(campaign_record(node, state.name), "step", "") == "done")
        proven = {node.is_control_plane for node in done}
        state.needs_a_canary = False not in proven
        staying_out = Counter(pool_of[node.name] for node in out)
        return in_batches(
            candidates, sizes, staying_out, proven, control_plane_first, lambda names: narrowed(names, self._forecaster)
        )

    def _is_out(self, node: Node) -> bool:
        return bool(why_unavailable(node)) and not phase_of(node).updating and node.name not in self._holders

    def _stays_out(self, node: Node) -> bool:
        if not self._is_out(node) or node.name not in self._state.jobs:
            return self._is_out(node)
        return node.cordoned and getattr(cordon_record(node), "owner", None) != self._state.owner

    def _vet_the_work(self) -> None:
        run = self._run
        for node in self._pending:
            job = self._state.jobs[node.name]
            with run.for_node(node.name):
                if not (job.own.tasks or job.own.reboot):
                    run.refuse(
                        "no-work",
                        "Neither nodecare_tasks nor nodecare_reboot is set, so the nodes would be drained and then "
                        "marked as done for good, with no work done. Set one of them.",
                    )
                if job.may_reboot and job.own.protect:
                    vet_protection(run, node)

    def _vet_the_drains(self) -> None:
        run, state, survey = self._run, self._state, self._survey
        # Half-done nodes are drained again only if pods have landed, and that drain judges for itself.
        batches = [batch for batch in state.planned if batch.why != RESUMED]
        unsettled = self._unsettled_workloads()
        forecasts = [_without(self._forecaster.of(batch.nodes), unsettled) for batch in batches]
        nodes = [node for forecast in forecasts for node in forecast.nodes]
        state.forecast = [node.summary() for node in nodes]
        state.workloads = worst_impacts(nodes)
        state.foreseen = [Reported.of(one, "forecast", run.client.cluster_id()) for one in prediction_findings(nodes)]
        pods = [pod for node in nodes for pod in survey.pods_on.get(node.name, ())]
        vet_nodes(run, self._pending, pods)
        vet_pods(run, [Departure(pod, self._forecaster.verdict(pod)) for pod in pods])
        for forecast in forecasts:
            vet_forecast(run, forecast, self._options)

    def _unsettled_workloads(self) -> set[Subject]:
        """Those that lack a pod only because a node is out now. They say nothing of a later batch."""
        if not self._coming_back:
            return set()
        absent = (pod for pod in self._survey.pods if is_active(pod) and not is_serving(pod))
        return {
            workload_of(pod)
            for pod in absent
            if node_name_of(pod) in self._coming_back or dig(pod, "status", "phase") == "Pending"
        }

    def _vet_the_gate(self, checkup: Checkup) -> None:
        """What the gate could not check would keep it closed, with a node already changed."""
        first = self._pending[0].name
        self._run.client.get(LEASE, first, "kube-node-lease")
        with self._run.for_node(first):
            for gap in checkup.gaps:
                self._run.refuse(UNCHECKED, f"A health check cannot run, so no gate would open: {gap}.")


def _uncordoned(node: Node) -> Node:
    return Node(merged(node.raw, {"spec": {"unschedulable": None}}))


def _without(forecast: DrainForecast, workloads: set[Subject]) -> DrainForecast:
    nodes = [replace(node, pods=[pod for pod in node.pods if pod.workload not in workloads]) for node in forecast.nodes]
    return DrainForecast(nodes, [surge for surge in forecast.surges if surge.workload not in workloads])
