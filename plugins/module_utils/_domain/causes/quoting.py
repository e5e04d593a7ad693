"""Making a message fit to be matched, and to be quoted."""

from __future__ import annotations

import re

from ..._model.cause import Cause
from ..._model.secrets import masked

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


def excerpt(text: object, known: Cause | None = None) -> str:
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
    gap = " ... " if start > head else ""
    return f"{words[:head]}{gap}{middle} ... {end}"
