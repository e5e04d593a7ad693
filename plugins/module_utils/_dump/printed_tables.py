"""The rows of the tables that kubectl prints."""

from __future__ import annotations

import re
from collections.abc import Iterator

_HEADER = re.compile(r"\s*(?:NAMESPACE\s+)?(?:NAME|LAST SEEN)(?:\s+[A-Z][-A-Z_()]*)+\s*")
_TITLES = re.compile(r"\S+(?: \S+)*")
_AGE = re.compile(r"(\d{1,6})([smhdy])")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "y": 365 * 86400}


def seconds_in(age: str) -> int:
    return sum(int(count) * _UNITS[unit] for count, unit in _AGE.findall(age))


def table_rows(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    header = ""
    for line in text.splitlines():
        if _HEADER.fullmatch(line):
            header = line
        elif header and (cells := _cells(header, line)):
            yield line, cells
        else:
            header = ""


def _cells(header: str, line: str) -> dict[str, str] | None:
    """By the header's columns where the row keeps to them, since a cell may be empty. Otherwise word by word."""
    if len(line.split()) < 2 or not re.match(r"\s*[a-z\d][\w./:-]*\s", line):
        return None
    titles = list(_TITLES.finditer(header))
    starts = [title.start() for title in titles]
    if len(starts) > 1 and all(not line[start - 1 : start].strip() for start in starts[1:]):
        return {title[0]: line[start:end].strip() for title, start, end in zip(titles, starts, [*starts[1:], None])}
    words = re.sub(r" \(\w+ ago\)", "", line).split()
    names = [title[0] for title in titles] if len(titles) > 1 else header.split()
    return dict(zip(names, words)) if len(words) == len(names) else None
