"""Since when something has been so, and saying that."""

from __future__ import annotations

from dataclasses import dataclass

from .._kube.objects import condition, format_time, parse_time
from .._model.cause import Cause
from .._model.data import Json, dig
from .._model.text import duration
from .causes.quoting import excerpt

MINUTE = 60
HOUR = 3600


@dataclass(frozen=True)
class Moment:
    """The time of the observation."""

    now: float
    certain: bool = True  # If not, it is only known to be no earlier.

    def age(self, time: float | None) -> float:
        """What does not say since when is taken to be old: it is visibly wrong, and nothing excuses it."""
        return float("inf") if time is None else max(0.0, self.now - time)

    def lasting(self, time: float | None) -> str:
        """A phrase with its leading space, or nothing."""
        if time is None:
            return ""
        known = self.certain and self.now > time
        return (
            f" for {duration(self.age(time))} (since {format_time(time)})" if known else f" since {format_time(time)}"
        )


def created(obj: Json) -> float | None:
    return parse_time(dig(obj, "metadata", "creationTimestamp"))


def deleted(obj: Json) -> float | None:
    return parse_time(dig(obj, "metadata", "deletionTimestamp"))


def changed(obj: Json, condition_type: str) -> float | None:
    return parse_time(condition(obj, condition_type).get("lastTransitionTime"))


def latest(*times: float | None) -> float | None:
    return max(filter(None, times), default=None)


def is_false(entry: Json) -> bool:
    # A YAML tool may have dropped the quotes.
    return entry.get("status") in ("False", False)


def is_true(entry: Json) -> bool:
    return entry.get("status") in ("True", True)


def quote_condition(entry: Json, known: Cause | None = None) -> str:
    reason = f" ({entry['reason']})" if entry.get("reason") else ""
    message = f": {excerpt(entry['message'], known)}" if entry.get("message") else "."
    return f"Its condition {entry.get('type')} is {entry.get('status')}{reason}{message}"
