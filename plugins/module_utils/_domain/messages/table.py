"""The table of known messages. Conditions, Events, logs and pasted text all go through it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..._model.secrets import masked
from . import autoscaler, daemon, kernel, kubelet, machines, pods, scheduler
from .known import Known, Topic

# Within a line the first match wins, so a cause comes before the symptom that quotes it.
ALL = sorted(
    (*kubelet.ALL, *kernel.ALL, *daemon.ALL, *autoscaler.ALL, *machines.ALL, *pods.ALL, *scheduler.ALL),
    key=lambda known: known.vague,
)
BY_ID = {known.id: known for known in ALL}

LONGEST_QUOTE = 400
_KNOWN_PART = 150
_LONGEST_TEXT = 20_000
_NOISE = re.compile(r"\x1b\[[\d;]{0,20}m|\x00|\\+(?=\")")
# The kubelet logs the whole spec of a container that fails to start.
_ENVIRONMENT = re.compile(r"Env:\[\]EnvVar\{.*?(?:\},Resources:|$)", re.DOTALL)
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")


def plain(text: object) -> str:
    """Without what a terminal, a logger's quoting or a web page has added, and without environment values."""
    words = _ENVIRONMENT.sub("...", str(text or "")[:_LONGEST_TEXT])
    return " ".join(_NOISE.sub("", words).translate(_CURLY_QUOTES).split())


def matches(text: object, *topics: Topic) -> Iterator[Known]:
    """Every known message in a text, the most telling first. With no topic, of all topics."""
    words = plain(text)
    return (known for known in ALL if words and (not topics or known.topic in topics) and known.regex.search(words))


def recognise(text: object, *topics: Topic) -> Known | None:
    return next(matches(text, *topics), None)


def excerpt(text: object, known: Known | None = None) -> str:
    """Short enough for a finding. Go wraps errors from the left, so the end stays, and so does the known part."""
    words = masked(plain(text))  # A cut could part a secret from the name that marks it.
    if len(words) <= LONGEST_QUOTE:
        return words
    head, tail = LONGEST_QUOTE // 4, len(words) - LONGEST_QUOTE * 3 // 4
    found = known.regex.search(words) if known else None
    start = max(found.end() - _KNOWN_PART * 2 // 3, head) if found and found.end() > head else tail
    if start >= tail:
        return f"{words[:head]} ... {words[tail:]}"
    middle, end = words[start : start + _KNOWN_PART], words[tail + _KNOWN_PART :]
    return f"{words[:head]}{' ... ' * (start > head)}{middle} ... {end}"
