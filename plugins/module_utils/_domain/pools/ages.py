"""How long a step of an update has lasted. The annotations carry no time, so each age is a lower bound."""

from __future__ import annotations

from collections.abc import Iterable

from ..._kube.nodes import Node
from ..._kube.objects import condition, field_owners, holds, parse_time
from ..scheduling.constraints import CORDON_TAINT
from .phase import PREFIX
from .pools import Pool


def written_at(node: Node, *names: str) -> float | None:
    """When the writers of these annotations last changed the Node. Some dumps leave that out."""
    owners = (entry for name in names for entry in field_owners(node.raw, "metadata", "annotations", PREFIX + name))
    return _latest(parse_time(entry.get("time")) for entry in owners)


def request_age(node: Node, now: float) -> float | None:
    """For how long the drain has been wanted."""
    return _age(written_at(node, "desiredDrain"), now)


def step_age(node: Node, pool: Pool | None, now: float) -> float | None:
    """For how long the node's update has not moved."""
    written = written_at(node, "desiredConfig", "desiredDrain")
    if written is None:
        return quiet_for(pool, now) if pool else None
    return _age(_latest([written, _changed_state_at(node)]), now)


def quiet_for(pool: Pool, now: float) -> float | None:
    """For how long the pool has been Updating with no sign of progress on any node."""
    began = parse_time(condition(pool.raw, "Updating").get("lastTransitionTime"))
    if began is None or not holds(pool.raw, "Updating"):
        return None
    signs = [written_at(node, "desiredConfig", "desiredDrain") for node in pool.nodes]
    # An edit of the pool may be what has just let it go on: a new target, an unpause, or a higher limit.
    signs += [parse_time(entry.get("time")) for entry in field_owners(pool.raw, "spec")]
    return _age(_latest([began, *signs, *map(_changed_state_at, pool.nodes)]), now)


def _changed_state_at(node: Node) -> float | None:
    cordons = [taint.get("timeAdded") for taint in node.taints if taint.get("key") == CORDON_TAINT["key"]]
    return _latest(map(parse_time, [condition(node.raw, "Ready").get("lastTransitionTime"), *cordons]))


def _latest(times: Iterable[float | None]) -> float | None:
    return max(filter(None, times), default=None)


def _age(time: float | None, now: float) -> float | None:
    return None if time is None else max(0.0, now - time)
