"""What the drain checks read. Beyond the pools, nothing is read unless a node is cordoned or being drained."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass
from typing import BinaryIO

from ...._domain.campaigns.record import awaited_campaigns, campaigns_on
from ...._domain.cordons.foreign import REMOVAL_TAINTS, has_taint
from ...._domain.cordons.missing import CORDON_DUE_SECONDS, cordon_is_overdue
from ...._domain.cordons.protection import RECORD
from ...._domain.cordons.record import MAINTENANCE, cordon_record
from ...._domain.disruption.budgets import Budgets
from ...._domain.disruption.hold_rules import why_held
from ...._domain.disruption.holds import Hold
from ...._domain.disruption.longhorn import LONGHORN_KINDS
from ...._domain.disruption.surge_record import MARK
from ...._domain.disruption.verdicts import why_it_stays
from ...._domain.events import Events
from ...._domain.forecast.webhooks import WEBHOOK_CONFIGURATIONS, Webhooks
from ...._domain.leases.lease import Leases
from ...._domain.machines import CAPI_HEALTH_CHECK, CAPI_MACHINES, HEALTH_CHECK, MACHINES, all_machines, node_of
from ...._domain.observation import PODS, PODS_BY_NODE, Cluster, Input, Observer
from ...._domain.pools.ages import request_age
from ...._domain.pools.phase import Phase, phase_of
from ...._domain.pools.pools import GROUP
from ...._domain.scheduling.demands import Demands
from ...._domain.survey import Survey
from ...._domain.troubles import NODE_EVENTS
from ...._kube.client import Client
from ...._kube.kinds import (
    CLAIM,
    DEPLOYMENT,
    DISRUPTION_BUDGET,
    KUBEVIRT,
    NODE,
    POD,
    VIRTUAL_MACHINE_INSTANCE,
    VOLUME,
    Kind,
)
from ...._kube.lookup import list_if_possible
from ...._kube.nodes import Node
from ...._kube.objects import annotations_of, condition, full_name, is_terminating, name_of
from ...._kube.pods import node_name_of, runs_a_vm
from ...._kube.source import Capture
from ...._kube.watch import Watches
from ...._model.data import Json
from ...._model.encoding import as_text
from ...._model.errors import Unavailable
from ...._model.untrusted import shortened
from ..modules.cordon_guard import lost_its_cordon

MACHINE_CONFIG_NODE = Kind("MachineConfigNode", "machineconfignodes", GROUP, ("v1", "v1alpha1"))
_MOST_NODES_READ_SINGLY = 20
_LONGEST_ERROR = 600
_LOGGED_ERROR = re.compile(r"node (\S+): Drain (?:failed|has been failing).*?Error message from drain: (.+)")


@dataclass(frozen=True)
class Occupants:
    pods: dict[str, list[Json]]  # By node.
    complete: bool  # A must-gather leaves out the users' namespaces.


def draining_nodes(cluster: Cluster) -> list[Node]:
    return [node for node in cluster.nodes if phase_of(node) is Phase.DRAINING and cluster.in_scope(node.name)]


def _read_deleted_machines(observer: Observer) -> list[Json]:
    """A Machine's controller cordons its node first. In a dump, the Node may have been read before that."""
    wanted = not observer.live or any(node.cordoned for node in observer.nodes)
    return [machine for machine in all_machines(observer) if is_terminating(machine)] if wanted else []


def _read_emptied_nodes(observer: Observer) -> list[Node]:
    """Those that someone other than the Machine Config Operator may be draining."""
    leaving = {node_of(machine) for machine in observer.optional(DELETED_MACHINES) or ()}

    def is_emptied(node: Node) -> bool:
        record = cordon_record(node)
        # Our other cordons only keep new pods away.
        cordoned = node.cordoned and (record is None or record.owner == MAINTENANCE)
        removed = is_terminating(node.raw) or any(has_taint(node, key) for key in REMOVAL_TAINTS)
        return cordoned or removed or node.name in leaving

    idle = (node for node in observer.nodes if not phase_of(node).needs_cordon and observer.in_scope(node.name))
    return list(filter(is_emptied, idle))


def _read_uncordoned(observer: Observer) -> list[Node]:
    """A request that is only seconds old gets a second look, when the operator has had its time."""
    suspects = [node for node in observer.nodes if lost_its_cordon(node) and observer.in_scope(node.name)]
    fresh = [node for node in suspects if not cordon_is_overdue(node, observer.now)]
    if not fresh:
        return suspects
    still_open = observer.source.derived("still uncordoned", lambda: [one.raw for one in _look_again(observer, fresh)])
    return [node for node in suspects if node not in fresh] + [Node(raw) for raw in still_open]


def _look_again(observer: Observer, fresh: list[Node]) -> list[Node]:
    if not isinstance(observer.source, Client):
        return fresh
    youngest = min(request_age(node, observer.now) or 0 for node in fresh)
    with Watches(observer.source) as watches:
        view = watches.add(NODE, fields=f"metadata.name={fresh[0].name}" if len(fresh) == 1 else None)

        def still_open() -> list[Node]:
            return [now for node in fresh if node.name in view and lost_its_cordon(now := Node(view[node.name]))]

        watches.until(lambda: not still_open(), CORDON_DUE_SECONDS - youngest)
        return still_open()


def _read_occupants(observer: Observer) -> Occupants:
    names = [node.name for node in (*draining_nodes(observer), *observer[EMPTIED_NODES])]
    if not names or (observer.live and len(names) <= _MOST_NODES_READ_SINGLY):
        return Occupants({name: observer.source.list(POD, fields=f"spec.nodeName={name}") for name in names}, True)
    return Occupants({name: observer[PODS_BY_NODE].get(name, []) for name in names}, not observer.source.partial)


def _read_budgets(observer: Observer) -> Budgets:
    return Budgets(observer.source.list(DISRUPTION_BUDGET) if any(observer[OCCUPANTS].pods.values()) else ())


def _read_holds(observer: Observer) -> dict[str, dict[Hold, list[str]]]:
    """By node, each hold with the pods that it holds, the worst first."""
    budgets = observer.optional(BUDGETS) or Budgets(())
    leaving = [pod for pods in observer[OCCUPANTS].pods.values() for pod in pods if not why_it_stays(pod)]
    depends_on_others = any(budgets.over(pod) or runs_a_vm(pod) for pod in leaving)
    pods = (observer.optional(PODS) if depends_on_others else None) or leaving
    survey = Survey(observer.source, observer.nodes, pods, budgets)
    found = [(hold, pod) for pod in leaving if (hold := why_held(pod, survey))]
    by_node: dict[str, dict[Hold, list[str]]] = {}
    for hold, pod in sorted(found, key=lambda pair: may_pass(pair[0])):
        by_node.setdefault(node_name_of(pod), {}).setdefault(hold, []).append(full_name(pod))
    return by_node


def _read_eviction_webhooks(observer: Observer) -> dict[str, list[str]]:
    """By pod, the webhooks that judge its eviction. They are read only if a drainer complains."""
    if not any(event.get("type") == "Warning" for event in observer[DRAINERS_EVENTS]):
        return {}
    webhooks = Webhooks(observer.source, Demands(observer.source))
    return {
        full_name(pod): webhooks.judging_eviction_of(pod) for pods in observer[OCCUPANTS].pods.values() for pod in pods
    }


def holds_on(node: Node, cluster: Cluster) -> dict[Hold, list[str]]:
    """As far as pods and budgets could be read."""
    return (cluster.optional(HOLDS) or {}).get(node.name, {})


def may_pass(hold: Hold) -> bool:
    return hold.course != "lasting" or hold.may_heal


def _errors_in_log(stream: BinaryIO, path: str) -> dict[str, str]:
    matches = (_LOGGED_ERROR.search(line) for line in as_text(stream) if "Error message from drain" in line)
    return {match[1]: match[2].strip() for match in matches if match}


def _read_operator_errors(observer: Observer) -> dict[str, str]:
    """By node, a sentence with the operator's own last word on why its drain failed."""
    errors = {
        node: f"The controller's log says: {shortened(error, _LONGEST_ERROR)}"
        for log in observer.source.captured(CONTROLLER_LOG)
        for node, error in log.value.items()
    }
    with contextlib.suppress(Unavailable):
        if draining_nodes(observer):
            for status in observer.source.list(MACHINE_CONFIG_NODE):
                drained = condition(status, "Drained")
                if drained.get("status") != "True" and "error" in str(drained.get("message")).lower():
                    errors[name_of(status)] = (
                        f"Its MachineConfigNode says: {shortened(drained['message'], _LONGEST_ERROR)}"
                    )
    return errors


def _read_paused_checks(observer: Observer) -> list[Json]:
    checks = (list_if_possible(observer.source, kind) for kind in (HEALTH_CHECK, CAPI_HEALTH_CHECK))
    return [check for of_kind in checks for check in of_kind or () if RECORD in annotations_of(check)]


def _read_claimed_nodes(observer: Observer) -> dict[str, str]:
    is_needed = observer[SURGED] or any(campaigns_on(node) or awaited_campaigns(node) for node in observer.nodes)
    return Leases(observer.source, "").holders() if is_needed and isinstance(observer.source, Client) else {}


CONTROLLER_LOG = Capture(r"/machine-config-controller/logs/current\.log$", _errors_in_log)
UNCORDONED_NODES = Input(_read_uncordoned)
DELETED_MACHINES = Input(_read_deleted_machines, needs=[MACHINES, CAPI_MACHINES])
EMPTIED_NODES = Input(_read_emptied_nodes, needs=[DELETED_MACHINES])
OCCUPANTS = Input(_read_occupants, needs=[POD, EMPTIED_NODES, PODS_BY_NODE])
BUDGETS = Input(_read_budgets, needs=[DISRUPTION_BUDGET, OCCUPANTS])
HOLDS = Input(
    _read_holds,
    needs=[
        *(OCCUPANTS, BUDGETS, PODS, VIRTUAL_MACHINE_INSTANCE, KUBEVIRT, CLAIM, VOLUME, DEPLOYMENT),
        *(*LONGHORN_KINDS, *WEBHOOK_CONFIGURATIONS),
    ],
)
OPERATOR_ERRORS = Input(_read_operator_errors, needs=[CONTROLLER_LOG, MACHINE_CONFIG_NODE])
PAUSED_CHECKS = Input(_read_paused_checks, needs=[HEALTH_CHECK, CAPI_HEALTH_CHECK])
SURGED = Input(lambda observer: list_if_possible(observer.source, DEPLOYMENT, labels=MARK) or [], needs=[DEPLOYMENT])
CLAIMED_NODES = Input(_read_claimed_nodes, needs=[SURGED])
DRAINERS_EVENTS = Input(
    lambda observer: observer[NODE_EVENTS] if observer[EMPTIED_NODES] else Events(), needs=[NODE_EVENTS, EMPTIED_NODES]
)
EVICTION_WEBHOOKS = Input(_read_eviction_webhooks, needs=[DRAINERS_EVENTS, OCCUPANTS, *WEBHOOK_CONFIGURATIONS])
