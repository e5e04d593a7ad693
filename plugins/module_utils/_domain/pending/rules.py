"""The one judgement of a pod that has no node. Every area asks here."""

from __future__ import annotations

from functools import cached_property

from ..._kube.kinds import CLAIM, VOLUME
from ..._kube.nodes import Node
from ..._kube.objects import event_time, is_terminating, subject_of
from ..._kube.pods import by_workload, is_a_migration_target, node_name_of, vm_of, why_unschedulable, workload_of
from ..._model.data import Json, dig
from ..._model.findings import Subject
from ..ages import MINUTE, created
from ..machines import CAPI_MACHINES, MACHINES, all_machines, node_of
from ..observation import PODS, Cluster, Input, Observer
from ..outages import SETTLING, excuse_for
from ..pod_states import phase, waiting_since
from ..pools.phase import phase_of
from ..scheduling.demands import Demands
from ..scheduling.occupancy import Occupancy
from ..scheduling.volumes import CSI_NODE
from ..troubles import EVENTS, LEAVING, MOMENT, TROUBLED, VMS, events_of
from .misfits import Misfit, misfits_of, would_take
from .reasons import Answer, Expected, NodeOnItsWay, NodeOutOnPurpose, Placeholder, WhyPending

_NEW_NODE_SECONDS = 20 * MINUTE  # The autoscaler gives a node 15 minutes.
_CORDON_SECONDS = 30 * MINUTE
_MOST_COMPARED = 100  # Workloads. Each costs a pass over all nodes.
PROMISES = ("TriggeredScaleUp", "Nominated")
ANSWERS = (*PROMISES, "NotTriggerScaleUp", "FailedScaleUp")


def why_pending(pod: Json, cluster: Cluster) -> WhyPending:
    """A check that calls this has PENDING among its needs."""
    return cluster[PENDING].why(pod)


class Pending:
    """The pods that have no node, and what is known of them."""

    def __init__(self, observer: Observer) -> None:
        self.pods = sorted(
            (pod for pod in observer[TROUBLED].pending if not node_name_of(pod)),
            key=lambda pod: waiting_since(pod) or 0,
        )
        if not self.pods:
            return
        self._moment, self._events, self._nodes = observer[MOMENT], events_of(observer), observer.nodes
        self._machines, self._leaving = all_machines(observer), observer[LEAVING]
        self._vms = {subject_of(vm): vm for vm in observer.optional(VMS) or ()}
        self._misfits: dict[Subject, list[Misfit]] = {}
        self._awaited: dict[Subject, list[Node]] = {}
        self._compare_with_the_nodes(observer)

    def why(self, pod: Json) -> WhyPending:
        failures = self._events.about(pod, "FailedScheduling")
        said = why_unschedulable(pod) or (str(failures[0].get("message")) if failures else "")
        rules = (self._placeholder, self._node_out_on_purpose, self._node_on_its_way)
        expected = next(filter(None, (rule(pod) for rule in rules)), None)
        return WhyPending(said, self._answer(pod), expected, self._misfits.get(workload_of(pod), []))

    def source_of(self, pod: Json) -> str:
        """The node that a migration's VM is to leave."""
        vm = vm_of(pod) if is_a_migration_target(pod) else None
        return str(dig(self._vms.get(vm), "status", "nodeName", default="")) if vm else ""

    def _compare_with_the_nodes(self, observer: Observer) -> None:
        """This may read all volumes, so fresh pods are left out unless they may be waiting for a node that is out."""
        out = [node for node in self._nodes if node.down or node.cordoned]
        waiting = [pod for pod in self.pods if out or self._waited(pod) >= MINUTE]
        if not waiting or observer.source.pasted:
            return
        occupancy = Occupancy(self._nodes, observer[PODS], Demands(observer.source), observer.now)
        for workload, (pod, *_others) in list(by_workload(waiting).items())[:_MOST_COMPARED]:
            self._misfits[workload] = misfits_of(pod, occupancy)
            self._awaited[workload] = [node for node in out if would_take(node, pod, occupancy)]

    def _waited(self, pod: Json) -> float:
        return self._moment.age(waiting_since(pod))

    def _answer(self, pod: Json) -> Answer | None:
        for event in self._events.about(pod, *ANSWERS):
            age = self._moment.age(event_time(event) or self._moment.now)
            return Answer(event["reason"] in PROMISES, str(event.get("message")), age)
        return None

    def _placeholder(self, pod: Json) -> Expected | None:
        return Placeholder() if (dig(pod, "spec", "priority") or 0) < 0 else None

    def _node_out_on_purpose(self, pod: Json) -> Expected | None:
        for node in self._awaited.get(workload_of(pod), ()):
            excuse = excuse_for(node, self._moment, self._leaving)
            if excuse is None or node.name == self.source_of(pod):
                continue
            is_planned = phase_of(node).updating or self._waited(pod) < max(_CORDON_SECONDS, excuse.grace)
            if is_planned and (not node.down or node.seconds_down(self._moment.now) < excuse.grace):
                return NodeOutOnPurpose(node, excuse)
        return None

    def _node_on_its_way(self, pod: Json) -> Expected | None:
        if answer := self._answer(pod):
            is_due = answer.age < _NEW_NODE_SECONDS and self._waited(pod) < 3 * _NEW_NODE_SECONDS
            return NodeOnItsWay(answer) if answer.adds_a_node and is_due else None
        has_a_sign = dig(pod, "status", "nominatedNodeName") or self._nodes_are_coming
        return NodeOnItsWay(None) if has_a_sign and self._waited(pod) < _NEW_NODE_SECONDS else None

    @cached_property
    def _nodes_are_coming(self) -> bool:
        starting = (
            one for one in self._machines if not (node_of(one) or is_terminating(one) or phase(one) == "Failed")
        )
        if any(self._moment.age(created(machine)) < _NEW_NODE_SECONDS for machine in starting):
            return True
        return any(self._moment.age(created(node.raw)) < SETTLING for node in self._nodes)


PENDING = Input(
    Pending, needs=[PODS, TROUBLED, MOMENT, EVENTS, LEAVING, MACHINES, CAPI_MACHINES, VMS, CSI_NODE, CLAIM, VOLUME]
)
