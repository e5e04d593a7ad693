"""The drain: hold the cordon, evict, and believe only a final read."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from ...._domain.cordons.cordon import set_cordon, vet_cordon
from ...._domain.cordons.protection import protect
from ...._domain.cordons.record import MAINTENANCE
from ...._domain.disruption.options import DrainOptions
from ...._domain.pools.phase import Phase, phase_of
from ...._domain.survey import Survey
from ...._kube.eviction import Answer
from ...._kube.kinds import NODE, POD
from ...._kube.lookup import list_if_possible, named_nodes
from ...._kube.nodes import Node
from ...._kube.objects import namespace_of, parse_time
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import dig
from ...._model.errors import NodecareError
from ...._model.text import counted, listed
from .departure import Departure
from .evictor import Evictor
from .pod_tracker import PodTracker

_TICK_SECONDS = 0.1
_GATHERING_SECONDS_A_POD = 0.0001
# The scheduler may still bind a pod that it placed just before it heard of the cordon.
_QUIET_AFTER_CORDON_SECONDS = 0.3
_QUIET_FOR_RETURNS_SECONDS = 1.5
_PROGRESS_EVERY_SECONDS = 10
_MOST_CAUSES_NAMED = 20
DEAD_END_SECONDS = 15  # Time for a controller that adds a replica when it sees an eviction refused.


class Drain:
    """All nodes are cordoned before any pod moves, so that none moves twice."""

    def __init__(
        self, run: ClusterRun, watches: Watches, tracker: PodTracker, options: Mapping[str, DrainOptions]
    ) -> None:
        self._run, self._watches, self._pods, self._options = run, watches, tracker, options
        self._nodes: dict[str, Node] = {}
        self._names = list(options)
        self._evictor = Evictor(run.client, watches, {name: own.grace_seconds for name, own in options.items()})
        self._owner = run.params["owner"] or MAINTENANCE
        self._quiet_until = 0.0
        self._causes_given: set[str] = set()
        self._idle_at_first: set[str] = set()
        self._dead_ends: dict[str, float] = {}  # By budget, since when it has been seen to be one.
        self._restored_at: dict[str, str] = {}
        self.begun: set[str] = set()
        self.emptied: set[str] = set()

    def close_nodes(self, nodes: Sequence[Node]) -> None:
        self._nodes = {node.name: node for node in nodes}
        self._idle_at_first = {node.name for node in nodes if not phase_of(node).updating}
        for node in nodes:
            self._cordon(node)
            self.begun.add(node.name)
        for node in (node for node in nodes if self._options[node.name].protect):
            protect(self._run, node, self._owner)

    def empty_nodes(self) -> None:
        try:
            if self._run.check_mode:
                self._predict()
            else:
                self._empty()
            self.emptied = set(self._names)
        finally:
            self._evictor.close()
            for name, pods in self._pods.by_node().items():
                if evicted := [one.name for one in pods if one.asked and (one.leaving or one.gone)]:
                    self._run.record(f"Pods on {name}", {"pods": sorted(evicted)}, {"pods": []})

    def _predict(self) -> None:
        for one in self._pods.departures.values():
            if one.verdict.action == "evict":
                for budget in self._pods.budgets.over(one.pod):
                    if not budget.lets_go(one.pod):
                        self._run.warn(f"The drain would wait for {budget.describe()}.")
        for name, on_it in self._pods.by_node().items():
            if pods := sorted(one.name for one in on_it if one.verdict.action == "evict"):
                self._run.record(f"Pods on {name}", {"pods": pods}, {"pods": []})

    def _empty(self) -> None:
        views = {name: self._watches.add(NODE, fields=f"metadata.name={name}") for name in self._names}
        reported = started = time.monotonic()
        while True:
            for name, view in views.items():
                if name not in view:
                    raise NodecareError(f"The Node {name} was deleted during the drain. Check that this was intended.")
                self._nodes[name] = Node(view[name])
            held = self._hold_cordons()
            left = self._left()
            self._evictor.send_due([one for one in left if one.node_name in held], self._pods.budgets)
            now = time.monotonic()
            if not left and not self._evictor.in_flight and now >= self._quiet_until and self._proved():
                return
            if left and all(self._hopeless(one) for one in left):
                raise self._failure("cannot be drained", left)
            timeout = min(self._options[name].timeout for name in {one.node_name for one in left} or self._names)
            if now - started >= timeout:
                raise self._failure(f"was not drained within {timeout} s", left)
            if left and now - reported >= _PROGRESS_EVERY_SECONDS:
                reported = now
                self._report_progress(left)
            # A round looks at every pod, so on a full node events are left to gather, and handled together.
            time.sleep(min(len(left) * _GATHERING_SECONDS_A_POD, _TICK_SECONDS / 4))
            self._watches.wait(_TICK_SECONDS)

    def _report_progress(self, left: Sequence[Departure]) -> None:
        """Each cause is given once, and not at all if the forecast has given it."""
        forecast = (pod for node in self._run.result["forecast"] for pod in node["pods"])
        foreseen = {f"{pod['namespace']}/{pod['name']}" for pod in forecast if pod["outcome"] == "blocked"}
        causes = self._causes([one for one in left if one.name not in foreseen])
        cause = next((one for one in causes if one not in self._causes_given), "")
        self._causes_given.add(cause)
        self._run.progress(f"{counted(len(left), 'pod')} left. {cause}".rstrip())

    def _cordon(self, node: Node) -> bool:
        was_schedulable = set_cordon(self._run, node, self._owner, self._options[node.name].reason)
        if was_schedulable:
            self._quiet_until = max(self._quiet_until, time.monotonic() + _QUIET_AFTER_CORDON_SECONDS)
        return was_schedulable

    def _hold_cordons(self) -> set[str]:
        """Puts back what was lifted, and returns the nodes that are seen to be cordoned."""
        for name, node in self._nodes.items():
            version = dig(node.raw, "metadata", "resourceVersion")
            if not node.cordoned and self._restored_at.get(name) != version:
                self._restored_at[name] = version
                if self._cordon(node):
                    self._run.result["recordon_count"] += 1
                    self._run.progress(f"something uncordoned {name}, and the cordon is back")
        return {name for name, node in self._nodes.items() if node.cordoned}

    def _left(self) -> list[Departure]:
        self._pods.refresh()
        left = [one for one in self._pods.departures.values() if one.outstanding]
        for one in left:
            if (patience := self._options[one.node_name].skip_wait_for_delete_timeout) is None:
                continue
            due = parse_time(dig(one.pod, "metadata", "deletionTimestamp"))
            if due is not None and self._run.client.now() > due + patience:
                one.abandoned = True
                self._run.warn(f"{one.name} is still terminating, and was not waited for.")
        if any(one.leaving and one.can_return for one in left):
            self._quiet_until = time.monotonic() + _QUIET_FOR_RETURNS_SECONDS
        return [one for one in left if not one.abandoned]

    def _hopeless(self, one: Departure) -> bool:
        waits_for_the_dead = one.leaving and self._nodes[one.node_name].silent
        patient = self._options[one.node_name].skip_wait_for_delete_timeout is not None
        return one.stuck or (waits_for_the_dead and not patient) or self._is_at_a_dead_end(one)

    def _is_at_a_dead_end(self, one: Departure) -> bool:
        refused = one.last is not None and one.last.answer is Answer.BUDGET_SPENT
        budget = next(iter(self._pods.budgets.over(one.pod)), None) if refused else None
        if budget is None or not budget.is_a_dead_end:
            return False
        since = self._dead_ends.setdefault(f"{budget.name} {budget.version}", time.monotonic())
        return time.monotonic() - since >= DEAD_END_SECONDS

    def _proved(self) -> bool:
        # The Node last: a cordon that is lifted while the pods are read must not go unseen.
        empty = all(self._pods.agrees_with_server(name) for name in self._names)
        nodes = named_nodes(self._run.client, self._names)
        # The operator may have picked a node just before its cordon.
        for node in (node for node in nodes if node.name in self._idle_at_first and self._options[node.name].protect):
            with self._run.for_node(node.name):
                vet_cordon(self._run, node, for_maintenance=True)
        proved = empty and all(node.cordoned and phase_of(node) is not Phase.RELEASING for node in nodes)
        if not proved:
            self._quiet_until = time.monotonic() + _QUIET_AFTER_CORDON_SECONDS
        return proved

    def _causes(self, left: Sequence[Departure]) -> list[str]:
        pods: dict[str, list[str]] = {}
        survey = self._survey_for(left)
        for one in left:
            why = one.why_still_here(survey, self._options[one.node_name])
            pods.setdefault(why, []).append(one.name)
        return [f"{listed(names, 50)}: {why}" for why, names in pods.items()]

    def _survey_for(self, left: Sequence[Departure]) -> Survey:
        """Only a budget makes it necessary to look beyond the nodes that are drained."""
        client = self._run.client
        namespaces = sorted({namespace_of(one.pod) for one in left if one.waits_for_a_budget})
        pods = [pod for namespace in namespaces for pod in list_if_possible(client, POD, namespace) or ()]
        others = [Node(raw) for raw in list_if_possible(client, NODE) or ()] if namespaces else []
        return Survey(client, [*others, *self._nodes.values()], pods, self._pods.budgets)

    def _failure(self, what: str, left: Sequence[Departure]) -> NodecareError:
        names = listed(sorted({one.node_name for one in left}) or self._names)
        if not left:
            return NodecareError(
                f"{names} {what}: it is empty, but its cordon does not hold. The audit log shows who lifts it."
            )
        # The others are done, as far as a fresh read agrees.
        others = set(self._names) - {one.node_name for one in left}
        self.emptied = {name for name in others if self._nodes[name].cordoned and self._pods.agrees_with_server(name)}
        causes = self._causes(left)
        more = ["The returned pods have the rest."] if len(causes) > _MOST_CAUSES_NAMED else []
        return NodecareError(" ".join([f"{names} {what}, and stays cordoned.", *causes[:_MOST_CAUSES_NAMED], *more]))
