"""Telling a cordon that someone lifted from one that the Machine Config Operator has yet to set."""

from __future__ import annotations

from ..._kube.nodes import Node
from ..pools.ages import request_age
from ..pools.phase import Phase, is_degraded, phase_of
from ..scheduling.constraints import CORDON_TAINT
from .foreign import has_taint

# The operator hears of a drain request 5 s late, and only then cordons.
CORDON_DUE_SECONDS = 8


def cordon_is_overdue(node: Node, now: float) -> bool:
    age = request_age(node, now)
    was_cordoned = has_taint(node, CORDON_TAINT["key"])
    return phase_of(node) is Phase.DRAINED or is_degraded(node) or was_cordoned or (age or 0) >= CORDON_DUE_SECONDS
