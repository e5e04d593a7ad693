"""What the autoscaler itself says about a pod, and the machines that it is adding. Both outrank our model."""

from __future__ import annotations

from ...._domain.observation import Cluster
from ...._domain.pending.reasons import Answer, WhyPending
from ...._kube.objects import event_time
from ...._model.data import dig
from ..checks.inputs import TRIGGER_EVENTS
from .groups import Group
from .health import age_of, fresh_status, provision_seconds, signs_of_failure
from .status import group_key

# A refusal is repeated on every loop, but a repeated event is stored only every 5 minutes.
_REFUSAL_SECONDS = 900
_REFUSAL_SECONDS_IN_A_DUMP = 7200
_OWN_SCALE_DOWN_SECONDS = 600  # The default of scaleDown.delayAfterAdd.


def answer_for(cluster: Cluster, why: WhyPending) -> Answer | None:
    """A refusal that it no longer repeats is over."""
    limit = _REFUSAL_SECONDS if cluster.live else _REFUSAL_SECONDS_IN_A_DUMP
    return why.answer if why.answer and (why.answer.adds_a_node or why.answer.age <= limit) else None


def size_given(answer: Answer, group: Group) -> int:
    return next((size for group_id, size in answer.sizes.items() if group_key(group_id) == group.key), 0)


def is_growing(cluster: Cluster, group: Group) -> bool:
    """A machine of it is on its way to being a Ready node."""
    if signs_of_failure(cluster, group):
        return False
    status = fresh_status(cluster)
    if status and group.key in status.groups and status.groups[group.key].scale_up == "InProgress":
        return True
    ready = {node.name for node in group.nodes if node.ready}
    return any(
        dig(machine, "status", "nodeRef", "name") not in ready and age_of(cluster, machine) < provision_seconds(cluster)
        for machine in group.live_machines
    )


def undone_scale_up(cluster: Cluster, group: Group) -> int | None:
    """The size that the autoscaler gave a group too recently to have taken it back itself, if it is smaller now."""
    events = (cluster.optional(TRIGGER_EVENTS) or {}).values()
    answers = (Answer(True, str(event.get("message")), cluster.now - event_time(event)) for event in events)
    size = max((size_given(one, group) for one in answers if one.age < _OWN_SCALE_DOWN_SECONDS), default=0)
    return size if size > (group.replicas or 0) and not signs_of_failure(cluster, group) else None
