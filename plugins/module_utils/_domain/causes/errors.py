"""Picking the telling lines out of the log of any program."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from .catalogue import recognise_in_a_pod
from .quoting import excerpt, plain

_STAMP = re.compile(r"^\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:?\d\d) ")
_HEADER = re.compile(
    r"^(?:[IWEF]\d{4} [\d:.]{8,18} +\d{1,9} [\w./-]{1,80}:\d{1,6}\] |time=\"?[\dT:.Z+-]{19,35}\"? "
    r"|\d{4}[-/]\d\d[-/]\d\d[ T][\d:.,]{8,18}Z?\s+)"
)
_JSON_TEXT = re.compile(r'"(?:msg|message|err|error)": ?"(.*?)"(?=, ?"\w+":|\}$)')
_FATAL = re.compile(r"^F\d{4} |\bFATAL\b|level\W{1,3}(?:fatal|panic)|^panic: |^fatal error: ")
_ERROR = re.compile(
    r"^E\d{4} |\b(?:ERROR|ERR|CRITICAL)\b|level\W{1,3}error|\[error\]|(?:^|\] |: )[Ee]rror\b[: ]|\berr(?:or)?=\"?\w"
    r"|(?:^|: )(?:[Ff]ailed to|[Cc]ould not|[Cc]annot|[Uu]nable to) "
)
# A wrapper's last words say only that something before them went wrong.
_SAYS_NOTHING = re.compile(
    r"exit(?:ed)? (?:with|status|code)[\w :]{0,20}\d+\W*$|^\W*(?:\w+\W+){0,2}\w*$|^make(?:\[\d+\])?: \*\*\*"
    r"|dial unix \S{1,200} connect: "
)
_TRACE = re.compile(r"^(?:\+{1,4} |\s|goroutine \d)")
_VARYING = re.compile(r"[\da-f]*\d[\da-f]*")
_MOST_LINES = 30


def is_an_error(line: str) -> bool:
    return bool(_FATAL.search(line) or _ERROR.search(line))


def shape_of(line: str) -> str:
    """The same for lines that differ only in their times, ids and addresses."""
    return _VARYING.sub("", without_header(line)[:300])


def without_header(line: str) -> str:
    """Of a line in JSON, only its message and its error."""
    return (": ".join(_JSON_TEXT.findall(line)) if line.startswith("{") else "") or _HEADER.sub("", line)


def lines_of_note(lines: Iterable[str]) -> list[str]:
    """The last of each shape among the errors and the known messages, the latest last."""
    latest: dict[str, str] = {}
    for line in (_STAMP.sub("", line) for line in lines):
        if line.strip() and not _TRACE.match(line):
            shape = shape_of(line)
            latest.pop(shape, None)
            latest[shape] = plain(line)
    noted = [(line, known) for line in latest.values() if (known := recognise_in_a_pod(line)) or is_an_error(line)]
    return [excerpt(line, known) for line, known in noted[-_MOST_LINES:]]


def most_telling(lines: Sequence[str]) -> str | None:
    """Of something that has failed: its last line with a known cause, else its fatal one, else its last error."""
    for line in reversed(lines):
        if (known := recognise_in_a_pod(line)) and not known.vague:
            return line
    errors = [line for line in lines if is_an_error(line)]
    saying = [line for line in errors if not _SAYS_NOTHING.search(without_header(line))] or errors
    return next(reversed([line for line in saying if _FATAL.search(line)] or saying), None)
