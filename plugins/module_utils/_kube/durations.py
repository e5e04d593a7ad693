"""Durations as Go writes them, such as 1m30s."""

from __future__ import annotations

import re

_DURATION_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(ns|us|µs|μs|ms|s|m|h)")
_UNITS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}


def parse_duration(duration: object) -> float | None:
    """In seconds. None for anything else, and for a negative one."""
    text, position, total = str(duration).removeprefix("+"), 0, 0.0
    while part := _DURATION_PART.match(text, position):
        position, total = part.end(), total + float(part[1]) * _UNITS[part[2]]
    return total if text == "0" or (0 < position == len(text) and total < 2**63 / 1e9) else None
