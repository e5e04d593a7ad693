"""Cutting YAML text at its documents and at the items of its Lists, by indentation alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Optional

from .text import Text

# rapidyaml needs up to 150 bytes for each character, and ends the process if it cannot have them.
_LARGEST_PIECE = 2**18
_LOOKAHEAD = 128
_MARK = re.compile(r"(?:---|\.\.\.)\s")
_ITEM = re.compile(r" {0,16}- ")
_LINE_END = re.compile(r"\n")
_DOCUMENT_END = re.compile(r"\n(?=---\s|\.\.\.\s|items:)")

# The text and, if it is one whole object, what stands before its first key: nothing, or an item's dash.
Piece = tuple[str, Optional[str]]


def pieces(source: Text) -> Iterator[Piece]:
    """Joined, their texts are the whole text."""
    text = _Buffer(source)
    document_starts = items_follow = True
    dash = None
    while ahead := text.ahead():
        if _MARK.match(ahead) or ahead.startswith("items:"):
            yield from text.up_to(_LINE_END, None)
            document_starts, dash = ahead.startswith("---\n"), None
            items_follow = document_starts or ahead.startswith("items:\n")
        elif items_follow and (item := _ITEM.match(ahead)) and dash in (None, item[0]):
            document_starts, dash = False, item[0]
            yield from text.up_to(_item_end(dash), dash)
        else:
            for piece, lead in text.up_to(_DOCUMENT_END, "" if document_starts else None):
                yield piece, lead if lead is not None and _is_one_object(piece, text.ahead()) else None
            document_starts = items_follow = False


@cache
def _item_end(dash: str) -> re.Pattern[str]:
    """The next line that is indented no further, and is neither empty nor a comment."""
    return re.compile(rf'\n(?= {{0,{len(dash) - 2}}}[!"$-~])' if dash != "- " else r'\n(?=[!"$-~])')


def _is_one_object(document: str, following: str) -> bool:
    """Neither the head of a List, nor the output of two commands with no mark between."""
    starts = document.count("\napiVersion:") + document.startswith("apiVersion:")
    return starts < 2 and document[0] != " " and not following.startswith("items:")


class _Buffer:
    def __init__(self, source: Text) -> None:
        self._source, self._text, self._position = source, "", 0

    def ahead(self) -> str:
        while len(self._text) - self._position < _LOOKAHEAD and self._fill():
            pass
        return self._text[self._position : self._position + _LOOKAHEAD]

    def up_to(self, end: re.Pattern[str], lead: str | None) -> Iterator[Piece]:
        while not (found := end.search(self._text, self._position)):
            if len(self._text) - self._position > _LARGEST_PIECE:
                lead = None
                yield self._take(len(self._text) - _LOOKAHEAD), None
            if not self._fill():
                break
        piece = self._take(found.end() if found else len(self._text))
        yield piece, lead if len(piece) <= _LARGEST_PIECE else None

    def _take(self, end: int) -> str:
        piece, self._position = self._text[self._position : end], end
        return piece

    def _fill(self) -> bool:
        if chunk := self._source.read():
            self._text, self._position = self._text[self._position :] + chunk, 0
        return bool(chunk)
