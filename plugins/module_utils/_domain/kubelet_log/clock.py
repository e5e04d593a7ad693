"""The time of a log line. klog and syslog write neither the year nor the zone."""

from __future__ import annotations

import calendar
import contextlib
import re
import time
from datetime import datetime, timezone

from ..._kube.objects import parse_time
from ..._model.errors import NodecareError

_DAY = 86400
_MONTHS = [name.encode() for name in "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()]  # noqa: SIM905
_UNIX_PREFIX = re.compile(rb"(\d{10}\.\d{1,9}) ")
_JSON_TIME = re.compile(rb'"ts\\?": ?"?(\d{10,13}(?:\.\d{1,12})?|\d\.\d{1,20}[eE]\+?(?:0?9|12))(?!\d)')
_JOURNAL_FIELD = re.compile(rb'"__REALTIME_TIMESTAMP" ?: ?"(\d{16})"')
# It begins at a colon and looks back, since a pattern with a fixed first character scans fast.
_KLOG = re.compile(rb":(?<=[IWEF](\d{4} \d\d:\d\d):)(\d\d(?:\.\d{1,9})?)")
_ISO = re.compile(rb"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?")
_SYSLOG = re.compile(rb"(" + b"|".join(_MONTHS) + rb") {1,2}(\d\d?) (\d\d):(\d\d):(\d\d(?:\.\d{1,9})?)")
_PREFIX_BYTES = 400
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": _DAY, "w": 7 * _DAY}
_AGO = re.compile(r"-?(\d{1,9}) ?(s|sec|seconds?|m|min|minutes?|h|hours?|d|days?|w|weeks?)(?: ago)?")


def parse_since(text: str, now: float) -> float:
    words = text.strip()
    if ago := _AGO.fullmatch(words.lower()):
        return max(0, now - int(ago[1]) * _UNITS[ago[2][0]])
    if words in ("today", "yesterday"):
        return now - now % _DAY - (_DAY if words == "yesterday" else 0)
    moment = parse_time(words) or parse_time(f"{words}:00") or parse_time(f"{words} 00:00:00")
    if moment is None:
        raise NodecareError(f"since is {text!r}. Give an age such as 2h, or a UTC time such as 2026-01-20 18:30.")
    return moment


class Clock:
    """A time without a zone is taken as UTC, and one without a year as nearest to the line before."""

    def __init__(self, now: float | None = None, since: float | None = None) -> None:
        self._now, self._since = time.time() if now is None else now, since
        self._midnights: dict[tuple[int, int], float] = {}
        self._minute = b"", 0.0  # The last one that was worked out.
        self.last: float | None = None

    def read(self, line: bytes) -> float | None:
        moment = self.peek(line)
        self.last = self.last if moment is None else moment
        return moment

    def peek(self, line: bytes) -> float | None:
        """For a line that was kept from earlier, and so must not move the clock."""
        if line.startswith(b"{"):  # A log shipper may have reordered its fields, so all of it is searched.
            if b"__REALTIME" in line and (field := _JOURNAL_FIELD.search(line)):
                return int(field[1]) / 1e6
            if epoch := _JSON_TIME.search(line):
                return _seconds(epoch[1])
        elif epoch := _UNIX_PREFIX.match(line):
            return float(epoch[1])
        klog = _KLOG.search(line, 0, _PREFIX_BYTES)
        if not klog:
            epoch = _JSON_TIME.search(line, 0, _PREFIX_BYTES)
            return _seconds(epoch[1]) if epoch else self._of_prefix(line)
        minute, second = klog.groups()
        if line[4:5] == b"-" and (dated := self._of_iso(line, klog.start())):
            # The prefix knows the date and the zone, and klog the exact second.
            return dated + (int(minute[8:]) * 60 + float(second) - dated + 450) % 900 - 450
        if minute != self._minute[0]:
            start = self._of_parts(int(minute[:2]), int(minute[2:4]), minute[5:7], minute[8:], b"0")
            if start is None:
                return None
            self._minute = minute, start
        return self._minute[1] + float(second)

    def _of_prefix(self, line: bytes) -> float | None:
        if syslog := _SYSLOG.search(line, 0, 48):
            return self._of_parts(_MONTHS.index(syslog[1]) + 1, int(syslog[2]), *syslog.groups()[2:])
        return self._of_iso(line, 48)

    def _of_iso(self, line: bytes, end: int) -> float | None:
        iso = _ISO.search(line, 0, end)
        return parse_time(iso[0].decode()) if iso else None

    def _of_parts(self, month: int, day: int, hour: bytes, minute: bytes, second: bytes) -> float | None:
        midnight = self._midnights.get((month, day))
        if midnight is None or abs(midnight - (self.last or midnight)) > 184 * _DAY:
            midnight = self._midnight(month, day)
            if midnight is None:
                return None
            self._midnights[month, day] = midnight
        return midnight + int(hour) * 3600 + int(minute) * 60 + float(second)

    def _midnight(self, month: int, day: int) -> float | None:
        if self.last is not None:
            return _nearest(month, day, self.last)
        if self._since is not None:
            near = _nearest(month, day, self._since)
            if near is not None and abs(near - self._since) < 3 * _DAY:
                return near
        return max((moment for moment in _in_years(month, day, self._now) if moment <= self._now + _DAY), default=None)


def _seconds(stamp: bytes) -> float:
    """The kubelet writes milliseconds, and some log shippers make seconds of them."""
    number = float(stamp)
    return number / 1000 if number > 1e11 else number


def _nearest(month: int, day: int, moment: float) -> float | None:
    return min(_in_years(month, day, moment), key=lambda midnight: abs(midnight - moment), default=None)


def _in_years(month: int, day: int, around: float) -> list[float]:
    """That day in each nearby year that has it."""
    midnights: list[float] = []
    with contextlib.suppress(ValueError, OverflowError, OSError):
        this_year = datetime.fromtimestamp(around, timezone.utc).year
        for year in range(this_year - 4, this_year + 2):
            if 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]:
                midnights.append(calendar.timegm((year, month, day, 0, 0, 0)))
    return midnights
