"""A maintenance window, such as "Sat,Sun 01:00-05:00 Europe/Berlin"."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime, timezone, tzinfo
from zoneinfo import ZoneInfo

from .errors import NodecareError

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DASH = r"\s*[-\u2013]\s*"
_WINDOW = re.compile(
    rf"(?P<days>[^\d]*?)\s*(?P<start>\d{{1,2}}:\d\d){_DASH}(?P<end>\d{{1,2}}:\d\d)(?:\s+(?P<zone>\S+))?"
)
_MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True)
class Window:
    days: frozenset[int]  # On which it opens. Monday is 0.
    start: int  # Minutes after midnight.
    end: int
    zone: tzinfo

    @classmethod
    def parse(cls, text: str) -> Window:
        try:
            if not (parts := _WINDOW.fullmatch(text.strip())):
                raise ValueError("it has no hours")
            start, end = _minutes(parts["start"]), _minutes(parts["end"])
            if start in (end, _MINUTES_A_DAY):
                raise ValueError("it is never open")
            return cls(_days(parts["days"]), start, end, _zone(parts["zone"]))
        except ValueError as error:
            raise NodecareError(
                f"nodecare_window is {text!r}, and {error}. Write it like: Sat,Sun 01:00-05:00 Europe/Berlin"
            ) from None

    def is_open(self, now: float) -> bool:
        local = datetime.fromtimestamp(now, self.zone)
        minute, day = local.hour * 60 + local.minute, local.weekday()
        if self.start < self.end:
            return day in self.days and self.start <= minute < self.end
        return (day in self.days and minute >= self.start) or ((day - 1) % 7 in self.days and minute < self.end)


def _minutes(clock: str) -> int:
    hours, minutes = map(int, clock.split(":"))
    if minutes > 59 or hours * 60 + minutes > _MINUTES_A_DAY:
        raise ValueError(f"{clock} is not a time of day")
    return hours * 60 + minutes


def _days(text: str) -> frozenset[int]:
    days: set[int] = set()
    for span in re.sub(_DASH, "-", text).replace(",", " ").split():
        first, *rest = map(_day, span.split("-", 1))
        days.update((first + offset) % 7 for offset in range(((rest or [first])[0] - first) % 7 + 1))
    return frozenset(days or range(7))


def _day(word: str) -> int:
    found = [number for number, name in enumerate(_DAYS) if len(word) > 1 and name.startswith(word.lower())]
    if not found:
        raise ValueError(f"{word!r} is not a day of the week")
    return found[0]


def _zone(name: str | None) -> tzinfo:
    if name is None or name.upper() == "UTC":
        return timezone.utc
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"this machine knows no time zone named {name}") from None
