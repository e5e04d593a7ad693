"""Whether a pod can get off its node, apart from budgets."""

from __future__ import annotations

from ..._kube.nodes import Node
from ..._kube.objects import is_terminating, labels_of, parse_time
from ..._model.data import Json, dig
from ..._model.forecast import Outcome, Prospect
from ..._model.text import duration, listed
from ..disruption.options import DrainOptions
from .absences import absence_of_nodes

_PROMPT_FINALIZERS = ("batch.kubernetes.io/job-tracking", "foregroundDeletion")
_OVERDUE_SECONDS = 120
_ROUTER_LABEL = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"


def why_it_may_not_end(pod: Json, node: Node, options: DrainOptions, now: float) -> Prospect | None:
    gives_up = options.skip_wait_for_delete_timeout is not None
    if node.down and options.is_upgrade:
        absence = absence_of_nodes([node])
        outcome: Outcome = "unknown" if absence.passing else "blocked"
        return Prospect(outcome, absence.reason, absence.cure, node.subject, passing=absence.passing)
    if node.silent and not gives_up:
        cure = "Bring the node back or, once you know that it is off, set skip_wait_for_delete_timeout."
        return Prospect(
            "blocked", f"{node.name} is not Ready, so no kubelet confirms that it stops", cure, node.subject
        )
    finalizers = listed(one for one in dig(pod, "metadata", "finalizers", default=()) if one not in _PROMPT_FINALIZERS)
    if is_terminating(pod):
        overdue = now - (parse_time(dig(pod, "metadata", "deletionTimestamp")) or now)
        if gives_up or overdue < _OVERDUE_SECONDS:
            return None
        held = f"the finalizer {finalizers} holds it" if finalizers else "its kubelet has not finished stopping it"
        cure = "Look at that finalizer's controller." if finalizers else "Read the kubelet's log for a hung unmount."
        return Prospect("blocked", f"it should have been gone {duration(overdue)} ago, and {held}", cure)
    if finalizers and not gives_up:
        reason = f"it cannot go until a controller removes its finalizer {finalizers}"
        return Prospect("unknown", reason, "Check that this controller runs, and not only on this node.")
    grace = options.grace_seconds or dig(pod, "spec", "terminationGracePeriodSeconds", default=0)
    if grace > options.timeout:
        reason = f"it may take {duration(grace)} to stop, and the drain has {duration(options.timeout)}"
        if options.is_upgrade:
            cure = "If it takes that long, its node is Degraded until it has stopped, and the upgrade then goes on."
            return Prospect("unknown", reason, cure, passing=True)
        cure = "Give the drain more time, or set terminate_grace_period."
        # OpenShift's router has an hour, and stops as soon as its connections have closed.
        return Prospect("unknown", reason, cure, passing=_ROUTER_LABEL in labels_of(pod))
    return None
