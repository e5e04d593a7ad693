"""The errors that end a task with one sentence instead of a traceback."""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .text import printable

# Why a check was skipped. All but the last are gaps, and the most pressing comes first.
SkipCause = Literal["defect", "forbidden", "unreachable", "missing", "not_applicable"]


class NodecareError(Exception):
    """Its text names the cause and the next step."""

    def __str__(self) -> str:
        return printable(super().__str__())


class Refusal(NodecareError):
    """A safety rule stopped a change. The user can lift it by its id."""

    def __init__(self, refusal_id: str, reason: str) -> None:
        super().__init__(f"Refused ({refusal_id}): {reason} To go ahead anyway, add {refusal_id} to override.")
        self.refusal_id = refusal_id


class Refusals(Refusal):
    """All that stands in the way of one request. It goes by the id of the first."""

    def __init__(self, each: Sequence[Refusal]) -> None:
        super().__init__(each[0].refusal_id, "")
        self.args, self.each = (" ".join(map(str, each)),), each


class Objection(NamedTuple):
    """A reason to refuse that a check can also report."""

    refusal_id: str
    reason: str


class Unavailable(NodecareError):
    """An input cannot be had. The checks that need it are skipped."""

    cause: SkipCause = "missing"


class Unanswered(Unavailable):
    """What has it did not answer, or answered with an error."""

    cause = "unreachable"


class Defect(Unavailable):
    """Our own code failed."""

    cause = "defect"


class NotServed(Unavailable):
    """The cluster has no such API."""

    cause = "not_applicable"


class Forbidden(Unavailable):
    """The account lacks a permission."""

    cause = "forbidden"


class NotInDump(Unavailable):
    """The dump does not hold it."""


def as_unavailable(error: NodecareError) -> Unavailable:
    return error if isinstance(error, Unavailable) else Unanswered(str(error))


def require_packages(*modules: str) -> None:
    """Ansible's checks want every file to import without them, so their absence shows only here."""
    if missing := [name for name in modules if not importlib.util.find_spec(name)]:
        raise NodecareError(
            f"The Python module {missing[0]} is missing for {sys.executable}. "
            "Install the collection's requirements.txt there with pip."
        )
