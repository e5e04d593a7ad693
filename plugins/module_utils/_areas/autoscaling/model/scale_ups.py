"""What the autoscaler itself says about a pod, and the machines that it is adding. Both outrank our model."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...._domain.observation import Cluster
from ...._kube.objects import full_name, parse_time, uid_of
from ...._model.data import Json, dig
from ..checks.inputs import REFUSAL_EVENTS, TRIGGER_EVENTS
from .groups import Group
from .health import age_of, fresh_status, provision_seconds, signs_of_failure
from .status import group_key

_SCALE_UP = re.compile(r"\{(\S+) \d+->(\d+) ")
# A refusal is repeated on every loop, but a repeated event is stored only every 5 minutes.
_REFUSAL_SECONDS = 900
_REFUSAL_SECONDS_IN_A_DUMP = 7200
_OWN_SCALE_DOWN_SECONDS = 600  # The default of scaleDown.delayAfterAdd.


@dataclass(frozen=True)
class Answer:
    """The autoscaler's last event about a pod."""

    scaled_up: bool
    message: str
    age: float

    @property
    def sizes(self) -> dict[tuple[str, str], int]:
        """The size that it gave each group."""
        return {group_key(group_id): int(size) for group_id, size in _SCALE_UP.findall(self.message)}


def answer_for(cluster: Cluster, pod: Json) -> Answer | None:
    events = ((cluster.optional(wanted) or {}).get(full_name(pod)) for wanted in (REFUSAL_EVENTS, TRIGGER_EVENTS))
    # A StatefulSet's pod has the name, and so the events, of the one before it.
    own = [one for one in events if one and dig(one, "involvedObject", "uid", default=uid_of(pod)) == uid_of(pod)]
    answer = min((_answer(cluster, event) for event in own), key=lambda one: one.age, default=None)
    limit = _REFUSAL_SECONDS if cluster.live else _REFUSAL_SECONDS_IN_A_DUMP
    return answer if answer and (answer.scaled_up or answer.age <= limit) else None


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
    answers = (_answer(cluster, event) for event in (cluster.optional(TRIGGER_EVENTS) or {}).values())
    size = max((one.sizes.get(group.key, 0) for one in answers if one.age < _OWN_SCALE_DOWN_SECONDS), default=0)
    return size if size > (group.replicas or 0) and not signs_of_failure(cluster, group) else None


def _answer(cluster: Cluster, event: Json) -> Answer:
    times = (dig(event, "series", "lastObservedTime"), event.get("lastTimestamp"), event.get("eventTime"))
    seen = next(filter(None, map(parse_time, times)), cluster.now)
    return Answer(event.get("reason") == "TriggeredScaleUp", str(event.get("message")), cluster.now - seen)
