"""The errors that end a task with one sentence instead of a traceback."""

from __future__ import annotations

from typing import NamedTuple

from .text import printable


class NodecareError(Exception):
    """Its text names the cause and the next step."""

    def __str__(self) -> str:
        return printable(super().__str__())


class Refusal(NodecareError):
    """A safety rule stopped a change. The user can lift it by its id."""

    def __init__(self, refusal_id: str, reason: str) -> None:
        super().__init__(f"Refused ({refusal_id}): {reason} To go ahead anyway, add {refusal_id} to override.")
        self.refusal_id = refusal_id


class Objection(NamedTuple):
    """A reason to refuse that a check can also report."""

    refusal_id: str
    reason: str


class Unavailable(NodecareError):
    """An input cannot be had. The checks that need it are skipped."""


class NotServed(Unavailable):
    """The cluster has no such API."""


class Forbidden(Unavailable):
    """The account lacks a permission."""


class NotInDump(Unavailable):
    """The dump does not hold it."""
