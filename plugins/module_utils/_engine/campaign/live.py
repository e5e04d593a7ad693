"""The state machine's world, on a real cluster."""

from __future__ import annotations

import contextlib
import time
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Callable, TypeVar

from ..._areas.drain.modules.node_drain import drain_nodes
from ..._domain.campaigns import absent
from ..._domain.campaigns.evidence import Sighting, belongs_on
from ..._domain.campaigns.record import PREFIX, CampaignRecord, campaign_record, taints_with
from ..._domain.cordons.cordon import lift_cordon, may_lift, set_cordon
from ..._domain.cordons.protection import protect, unprotect
from ..._domain.disruption.awaited import Counts
from ..._domain.disruption.options import NODE_OPTIONS, DrainOptions
from ..._domain.disruption.recovery import Recovery, availability
from ..._domain.disruption.returning import POD_ON_A_NODE
from ..._domain.disruption.surge import remove_replicas
from ..._domain.forecast.forecaster import DrainForecast, Forecaster
from ..._domain.leases.admission import Admission, claims_for
from ..._domain.leases.availability import Claim, pool_name
from ..._domain.leases.lease import Leases
from ..._domain.pools.phase import phase_of
from ..._domain.pools.pools import MACHINE_CONFIG_POOL, pools_of
from ..._domain.survey import Survey
from ..._kube.kinds import DISRUPTION_BUDGET, LEASE, NODE
from ..._kube.lookup import list_if_served, named_nodes
from ..._kube.nodes import Node
from ..._kube.objects import condition, full_name
from ..._kube.run import ClusterRun
from ..._kube.watch import Watches
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from ..._model.forecast import NodeForecast
from ..._model.settings import Settings
from ..._model.text import counted
from .batches import narrowed
from .health import ETCD_GUARDS, UNCHECKED, Checkup, closed_guards, troubles
from .notebook import Notebook
from .state import State
from .world import Leaving, Pulse

T = TypeVar("T")
_STATUS_EVERY_SECONDS = 330  # Without a Lease, only its status shows that a kubelet lives.


class LiveWorld:
    def __init__(self, run: ClusterRun, settings: Settings, state: State, notebook: Notebook) -> None:
        self._run, self._client, self._settings = run, run.client, settings
        self._state, self._notebook = state, notebook
        self._leases = Leases(run.client, state.holder)
        self._watches, self._views = Watches(run.client), dict[object, Any]()

    def close(self) -> None:
        self._watches.__exit__()
        self._watches, self._views = Watches(self._client), {}

    def now(self) -> float:
        return self._client.now()

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def say(self, message: str) -> None:
        self._run.progress(message)

    def warn(self, message: str) -> None:
        self._run.progress(message)
        self._run.warn(message)

    def remember(self, state: State) -> None:
        self._notebook.write(state)

    def nodes(self) -> list[Node]:
        return [Node(raw) for raw in self._client.list(NODE)]

    def look(self, name: str) -> Sighting:
        # The Node last: a cordon that is lifted while the pods are read must not go unseen.
        pods = self._client.list(POD_ON_A_NODE, fields=f"spec.nodeName={name}")
        raw = self._client.get(NODE, name)
        return Sighting(Node(raw), pods) if raw else Sighting.of_a_missing_node(name)

    def pulse(self, name: str) -> Pulse:
        lease = self._client.get(LEASE, name, "kube-node-lease")
        posted = condition(self._client.get(NODE, name) or {}, "Ready").get("lastHeartbeatTime")
        signs = tuple(filter(None, (dig(lease, "spec", "renewTime"), posted)))
        return Pulse(signs, dig(lease, "spec", "leaseDurationSeconds", default=_STATUS_EVERY_SECONDS))

    def belongs_on(self, daemon_set: str, node: Node) -> bool:
        return belongs_on(self._client, daemon_set, node)

    def shortfalls(self, wanted: Counts, excuses_the_unschedulable: bool) -> list[str]:
        recovery = self._watched(frozenset(wanted.items()), lambda: Recovery(self._client, self._watches, wanted))
        return list(recovery.shortfalls(excuses_the_unschedulable))

    def troubles(self, unhealthy: Collection[str]) -> list[str]:
        nodes = self._watched(NODE, lambda: self._watches.add(NODE))
        budgets = self._watched(DISRUPTION_BUDGET, lambda: self._watches.add(DISRUPTION_BUDGET))
        return list(troubles(map(Node, nodes.values()), budgets.values(), unhealthy))

    def new_findings(self, unhealthy: Collection[str]) -> list[str]:
        checkup = Checkup(self._client, self._settings)
        is_accepted = all(UNCHECKED in self._state.jobs[name].own.override for name in self._state.batch)
        gaps = [] if is_accepted else [f"a health check could not run ({gap})" for gap in checkup.gaps]
        return [*checkup.new_findings(unhealthy), *gaps]

    def rollout(self, name: str) -> str | None:
        raws = list_if_served(self._client, MACHINE_CONFIG_POOL)
        nodes = {node.name: node for node in self.nodes()} if raws else {}
        pool = pools_of(raws, nodes.values()).get(pool_name(nodes[name], raws)) if name in nodes else None
        if pool is None:
            return None
        # The operator skips a node that is out, so a pool that has only those left is not waited for.
        if any(phase_of(node).updating for node in pool.nodes) or (pool.updating and pool.can_pick(pool.outdated)):
            left = counted(len(pool.outdated), "node")
            return f"the Machine Config Operator is updating the pool {pool.name}, with {left} to go"
        return None

    def closed_quorum_guards(self) -> list[str]:
        closed = closed_guards(self._client.list(DISRUPTION_BUDGET))
        return [why for name, why in closed.items() if name.endswith(ETCD_GUARDS)]

    def narrowed(self, names: Sequence[str]) -> Sequence[str]:
        options = {name: self._drain_options(name) for name in names}
        return narrowed(names, Forecaster(Survey.of(self._client), options, len(names)))

    def claim(self, names: Sequence[str], staying_in: Collection[str]) -> Collection[str]:
        own = self._state.jobs[names[0]].own
        # Another campaign's node may be out for as long as its drain, its reboot and its gate take.
        longest = (own.drain_timeout + own.reboot_timeout + self._state.gate_timeout) * len(self._state.nodes)
        with self._as_a_drain(names, timeout=longest) as run:
            going = named_nodes(self._client, names)
            limited = claims_for(run, [node for node in going if node.name not in staying_in], stops_work=True)
            claims = {name: Claim(name, None, False) for name in names} | {claim.name: claim for claim in limited}
            admission = Admission(run)
            admission.claim(list(claims.values()))
        return admission.taken

    def holds(self, name: str) -> bool:
        return self._leases.holds(name)

    def release(self, name: str) -> None:
        self._leases.release(name)
        self.close()

    def store(self, name: str, decide: Callable[[Node], CampaignRecord | None]) -> None:
        campaign = self._state.name

        def patch(raw: Json) -> Json:
            record = decide(Node(raw))
            annotations = {PREFIX + campaign: record and record.to_annotation()}
            return {"metadata": {"annotations": annotations}, **taints_with(Node(raw), campaign, awaited=False)}

        self._update_if_there(name, patch)

    def store_elsewhere(self, name: str, record: CampaignRecord | None) -> None:
        if record:
            absent.keep_record(self._run, self._state.name, name, record)
        else:
            absent.drop_record(self._run, self._state.name, name)

    def keep_pods_away(self, names: Collection[str]) -> None:
        campaign = self._state.name

        def patch(raw: Json) -> Json:
            return taints_with(Node(raw), campaign, awaited=campaign_record(Node(raw), campaign) is None)

        for name in names:
            self._update_if_there(name, patch)

    def drain(self, names: Sequence[str], before_the_cordon: Callable[[Mapping[str, Leaving]], None]) -> None:
        def foresee(forecast: DrainForecast, survey: Survey | None) -> None:
            before_the_cordon({node.name: _leaving(node, survey) for node in forecast.nodes})

        for name in names:
            self._leases.renew(name)  # The drain would take a lapsed one for its own, and release it.
        with self._as_a_drain(names) as run:
            drain_nodes(run, foresee)

    def cordon(self, name: str, wanted: Callable[[Node], bool]) -> None:
        own, (node,) = self._state.jobs[name].own, named_nodes(self._client, [name])
        if set_cordon(self._run, node, self._state.owner, own.reason, wanted):
            self.say(f"{name} was schedulable, and is cordoned again")
            if own.protect:
                protect(self._run, node, self._state.owner)

    def uncordon(self, name: str) -> None:
        owner, (node,) = self._state.owner, named_nodes(self._client, [name])
        with self._run.with_options({"override": self._state.jobs[name].own.override}):
            is_ours = may_lift(self._run, node, owner)
            remove_replicas(self._run, [name])
            unprotect(self._run, node, owner)
            if is_ours:
                lift_cordon(self._run, node, owner)

    def _drain_options(self, name: str) -> DrainOptions:
        own = self._state.jobs[name].own
        options = DrainOptions.from_settings(own, whole=True, in_campaign=not self._state.is_repair)
        return replace(options, reason=own.reason, wait_for_workloads=False)

    @contextlib.contextmanager
    def _as_a_drain(self, names: Sequence[str], **changed: Any) -> Iterator[ClusterRun]:
        per_node = {name: {**self._drain_options(name).as_params(), **changed} for name in names}
        defaults = {name: option.get("default") for name, option in NODE_OPTIONS.items()}
        request = {"name": names, "per_node": per_node, "owner": self._state.owner, "holder": self._state.holder}
        with self._run.with_options({**defaults, **request}):
            self._run.check_per_node(NODE_OPTIONS, names)
            yield self._run

    def _update_if_there(self, name: str, patch: Callable[[Json], Json]) -> None:
        try:
            self._run.update(NODE, name, patch)
        except NodecareError:
            if self._client.get(NODE, name):
                raise

    def _watched(self, key: object, start: Callable[[], T]) -> T:
        """A watch that has failed is begun again at the next look."""
        try:
            if key not in self._views:
                self._views[key] = start()
            self._watches.wait(0)
        except NodecareError:
            self.close()
            raise
        view: T = self._views[key]
        return view


def _leaving(node: NodeForecast, survey: Survey | None) -> Leaving:
    if survey is None:
        return Leaving({}, {})
    forecasts = {
        pod.full_name: pod for pod in node.pods if pod.prediction.outcome not in ("stays", "lost", "destroyed")
    }
    moved = [pod for pod in survey.pods_on.get(node.name, ()) if full_name(pod) in forecasts]
    serving = [forecasts[full_name(pod)] for pod in moved if survey.serves(pod)]
    waiting = Counter(pod.workload for pod in serving if pod.prediction.outcome in ("waits", "stranded"))
    return Leaving(availability(moved, survey.pods), dict(waiting))
