"""A misspelt guard would be ignored, and so widen the run. Users' own variables are left alone."""

from __future__ import annotations

import difflib
import re
from functools import cache

from ...module_utils._engine.registry import DESIRED_STATE
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.settings import HOST_SETTINGS, NODE_SETTINGS, PREFIX, RUN_SETTINGS
from .play import HostVariables

SETTINGS = tuple(
    PREFIX + name for name in (*(one.name for one in (*RUN_SETTINGS, *HOST_SETTINGS, *NODE_SETTINGS)), *DESIRED_STATE)
)
# What the collection itself sets, and would otherwise take for a mistake.
_OUR_OWN = tuple(PREFIX + name for name in ("roles", "plan", "kubelet", "report", "batch"))
_LONG_NAME = len("nodecare") + 8


def refuse_near_misses(host: HostVariables) -> None:
    for name in host.raw:
        # One that the real variable is made from is not a mistake.
        if (meant := meant_by(str(name))) and not re.search(rf"\b{name}\b", str(host.raw.get(meant, ""))):
            raise NodecareError(
                f"{name} is not a variable of nodecare, and would be ignored. Did you mean {meant}? "
                "If it is your own, give it a name that is less alike."
            )


@cache
def meant_by(name: str) -> str | None:
    typed = _letters(name)
    if name in SETTINGS or name in _OUR_OWN or not typed.startswith("n"):
        return None
    slips, meant = min((_slips(typed, _letters(real)), real) for real in SETTINGS)
    return meant if slips <= (2 if len(typed) >= _LONG_NAME else 1) else None


def _letters(name: str) -> str:
    return name.lower().replace("_", "")


def _slips(typed: str, real: str) -> int:
    """Letters added, dropped or replaced. Two that changed places, or another ending, count as one."""
    wrong = [place for place, pair in enumerate(zip(typed, real)) if pair[0] != pair[1]]
    swapped = sorted(typed) == sorted(real) and len(wrong) == 2 and wrong[1] - wrong[0] == 1
    if swapped or typed == f"{real}ed":
        return 1
    steps = difflib.SequenceMatcher(None, typed, real).get_opcodes()
    return sum(max(end - start, other_end - other) for step, start, end, other, other_end in steps if step != "equal")
