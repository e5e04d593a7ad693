"""Text that a person has pasted: `kubectl describe` output, a `kubectl get` table, a ticket, a piece of a log."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..._model.cause import Cause, Topic
from ..._model.findings import Subject
from ..causes.catalogue import recognise
from ..causes.quoting import excerpt, plain
from .tables import read_tables

_MOST_LINES = 4000
_SECTION = re.compile(r"^(?=Name:[ \t]+\S+[ \t]*$)", re.MULTILINE)
_FIELD = re.compile(r"^(Name|Namespace|Node|Status|Kind|Roles):[ \t]+([^\s/]+)", re.MULTILINE)
_LOG_HOST = re.compile(r"\d\d:\d\d:\d\d\S{0,16} ([A-Za-z\d][\w.-]{0,252}) (?:kubelet|kubenswrapper|hyperkube|kernel)\b")
_LOG_ENTRY = re.compile(r" (?=[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6} +\d+ \w+\.go)")
_READY_ROW = re.compile(r"^[ \t]*Ready[ \t]+True\b", re.MULTILINE)
_CONDITION_ROW = re.compile(r"[ \t]*\w+[ \t]+True\b")
_CLEAR_ROW = re.compile(r"[ \t]*(?:\w+Pressure|NetworkUnavailable)[ \t]+False\b")
_RECOVERY = re.compile(r"just became ready|\bNodeReady\b|Successfully assigned")
_OLD_EVENT = re.compile(r"\s*(?:Normal|Warning) +\w+ +\d+[hd]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}[mK]")
_NUMBERS = re.compile(r"\d+")
_OF_PODS = (Topic.SANDBOX, Topic.VOLUME, Topic.PULL, Topic.SCHEDULER)


@dataclass(frozen=True)
class Quote:
    known: Cause
    line: str
    subject: Subject | None = None
    node: str | None = None


@dataclass
class Pasted:
    quotes: list[Quote] = field(default_factory=list)
    understood: bool = False  # It has a form that can be judged, even if nothing in it is wrong.


def read_pasted(text: str, whole_log: bool = False) -> Pasted:
    """A whole log has temporary errors even on a healthy node, so there only the lasting ones count."""
    text = _COLOUR.sub("", text).replace("\u00a0", " ")
    understood, rows = read_tables(text)
    pasted = Pasted([Quote(row.known, excerpt(row.line), row.subject, row.node) for row in rows], understood)
    in_tables = {row.line for row in rows}
    for section in _SECTION.split(text):
        fields = dict(reversed(_FIELD.findall(section))) if section.startswith("Name:") else {}
        subject = _described(fields)
        pasted.understood |= subject is not None and subject.kind in ("Node", "Pod") and "Conditions:" in section
        pasted.quotes += _quotes_in(section, fields, subject, in_tables)
    pasted.understood |= bool(pasted.quotes)
    if whole_log:
        pasted.quotes = [one for one in pasted.quotes if not (one.known.passing or one.known.vague)]
    return pasted


def _described(fields: dict[str, str]) -> Subject | None:
    if "Name" not in fields:
        return None
    kind = fields.get("Kind") or ("Pod" if "Node" in fields else "Node" if "Roles" in fields else None)
    return Subject(kind, fields["Name"], fields.get("Namespace") if kind == "Pod" else None) if kind else None


def _quotes_in(section: str, fields: dict[str, str], subject: Subject | None, skipped: set[str]) -> Iterator[Quote]:
    node = fields.get("Name") if subject and subject.kind == "Node" else fields.get("Node", "").strip("<>")
    well = bool(_READY_ROW.search(section)) or fields.get("Status") in ("Running", "Succeeded")
    found: dict[str, Quote] = {}
    for line in _distinct_lines(section):
        if _RECOVERY.search(line):
            topics = (Topic.SCHEDULER,) if "assigned" in line else (Topic.NODE,)
            found = {key: one for key, one in found.items() if not (one.known.passing and one.known.topic in topics)}
        known = None if line in skipped or _CLEAR_ROW.match(line) else recognise(line)
        if known and not (well and _is_over(known, line)):
            host = _LOG_HOST.search(line, 0, 400)
            where = host[1] if host else None if node in ("", "none") else node
            about = subject or (Subject("Node", where) if where else None)
            found[known.id] = Quote(known, excerpt(line, known), about, where)
    return iter(found.values())


def _is_over(known: Cause, line: str) -> bool:
    """A described object that is healthy now still lists the Events of its start, and of troubles long past."""
    lasting = _CONDITION_ROW.match(line)
    return not lasting and (known.passing or known.vague or known.topic in _OF_PODS or bool(_OLD_EVENT.match(line)))


def _distinct_lines(section: str) -> list[str]:
    """Of lines that differ only in their numbers, the last. A ticket may have run a log's entries together."""
    lines: dict[str, str] = {}
    for whole in section.splitlines():
        parts = _LOG_ENTRY.split(whole)
        for line in parts if len(parts) > 2 else [whole]:
            shape = _NUMBERS.sub("", plain(line))
            lines.pop(shape, None)
            lines[shape] = line
    return list(lines.values())[-_MOST_LINES:]
