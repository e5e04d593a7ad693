"""Parsing the usual objects with rapidyaml, which is some 30 times as fast as PyYAML.

It stands between the text and PyYAML. Each object that is written the way kubectl writes is parsed here, and PyYAML
gets a placeholder for it. All else passes through, so anchors, YAML 1.1's spellings and errors have one reader.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
from collections.abc import Iterator
from typing import Callable, Optional

from .._model.data import Json
from .limits import BrokenDocument
from .text import Text
from .yaml_pieces import pieces
from .yaml_scalars import AS_IN_JSON, scalar_value

try:
    import ryml

    HAS_RAPIDYAML = True
except ImportError:
    HAS_RAPIDYAML = False

PLACEHOLDER = "!nodecare-parsed"
# Gets an object's text and the dash before it, if any. Returns what must be parsed of it, or None for nothing.
NeededPart = Callable[[str, str], Optional[str]]

_LINE = re.compile(
    r"(?P<lead> *(?:- )*)"
    r"""(?P<key>(?:"[^"\\]*"|'[^']*'|[\w./][^ ]*):(?: |$))?"""
    r"(?P<rest>.*)"
)
_BLOCK_HEADER = re.compile(r"\|[1-9]?[-+]?")
# A group matches where the quote is closed. Otherwise the scalar goes on in the next line.
_QUOTED = re.compile(r"""'[^']*(?:''[^']*)*(')?|"[^"\\]*(?:\\.[^"\\]*)*(?:(")|\\)?""")
_UNUSUAL_START = re.compile(r"""[][{}&*!|>%@`#,?:'" ]|<<|-$|- |---$|\.\.\.$""")
_UNUSUAL_ESCAPE = re.compile(r"\\(?:[0xUN_LP]|u[dD])")
_NUMBER_TO_RAPIDYAML = re.compile(r"[-+]?(?:[0-9]*\.?[0-9]*(?:[eE][-+]?[0-9]*)?|\.?(?i:inf|infinity|nan))")
_MOST_KNOWN_LINES = 50_000
_LONGEST_KNOWN_LINE = 200
_usual_lines: set[str] = set()  # Most lines of a dump occur many times.


class FastYaml:
    """The stream that PyYAML reads."""

    def __init__(self, source: Text, needed_part: NeededPart) -> None:
        self._pieces, self._needed_part = pieces(source), needed_part
        self._parsed: dict[str, Json | None] = {}
        self._count = 0

    def read(self, _size: int = 0, /) -> str:
        text, lead = next(self._pieces, ("", None))
        if lead is None:
            return text
        needed, value = self._needed_part(text, lead), None
        if needed is not None and (value := parse_usual(needed, bool(lead))) is None:
            return text
        self._count += 1
        self._parsed[str(self._count)] = value
        return f"{lead}{PLACEHOLDER} {self._count}" + "\n" * text.count("\n")

    def take(self, number: str) -> Json | None:
        if number not in self._parsed:
            raise BrokenDocument("it is not valid YAML")
        return self._parsed.pop(number)

    def finish(self) -> None:
        if self._parsed:
            raise BrokenDocument("it is not valid YAML: a quote or a bracket is left open")


def parse_usual(text: str, is_item: bool) -> Json | None:
    """None for what is left to PyYAML."""
    if len(_usual_lines) > _MOST_KNOWN_LINES:
        _usual_lines.clear()
    if not HAS_RAPIDYAML or not _is_usual(text):
        return None
    try:
        with _no_error_output():
            # emit_json never frees what it returns.
            as_json = ryml.emit_json_in_place(ryml.parse_in_arena(text.encode()), bytearray(4 * len(text) + 256))
        value = json.loads(str(as_json, "utf-8"))
    except (ryml.ExceptionBasic, ValueError, TypeError, IndexError):
        return None
    if is_item:
        value = value[0] if isinstance(value, list) and len(value) == 1 else None
    return value if isinstance(value, dict) else None


def _is_usual(text: str) -> bool:
    """Whether both parsers agree on it. rapidyaml's JSON knows nothing of YAML 1.1, anchors or tags."""
    in_block = ""  # The indentation of the block scalar that is being passed.
    open_quote = ""
    for line in text.split("\n"):
        if in_block:
            if not line or (line.startswith(in_block) and line.isprintable() and not line.isspace()):
                continue
            in_block = ""
        if line in _usual_lines and not open_quote:
            continue
        lead, key, value = _LINE.fullmatch(line).groups()  # type: ignore[union-attr]
        quoted = _QUOTED.fullmatch(open_quote + line if open_quote else value)
        if not line.isprintable() or _UNUSUAL_ESCAPE.search(line) or line.endswith(" "):
            return False
        if quoted and (open_quote or not quoted.lastindex):
            open_quote = "" if quoted.lastindex else quoted[0][0]
        elif open_quote:
            return False
        elif _BLOCK_HEADER.fullmatch(value) and (key or lead.endswith("- ")):
            in_block = " " * (len(lead) + (1 if key else -1))
        elif not quoted and not _is_usual_plain(value):
            return False
        elif len(line) <= _LONGEST_KNOWN_LINE:
            _usual_lines.add(line)
    # They also differ on a block that ends the file with no line break, and on an empty line after an escaped one.
    return not open_quote and (not in_block or text.endswith("\n")) and "\\\n\n" not in text


def _is_usual_plain(text: str) -> bool:
    if text in ("", "{}", "[]") or AS_IN_JSON.fullmatch(text):
        return True
    if _UNUSUAL_START.match(text) or _NUMBER_TO_RAPIDYAML.fullmatch(text) or " #" in text or ": " in text:
        return False
    return not text.endswith(":") and scalar_value(text) == text


@contextlib.contextmanager
def _no_error_output() -> Iterator[None]:
    """rapidyaml prints the line at fault, which may hold a secret."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
