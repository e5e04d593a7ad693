"""Saving work on a must-gather's pods, which are most of what is read of it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .._kube.kinds import Kind
from .._model.data import Json, dig
from .fast_yaml import parse_usual

_NEXT_KEY = {width: re.compile(rf"\n(?!{' ' * (width + 1)}) *[a-z]") for width in (2, 4)}


class GatheredPods:
    """Each pod is there twice, in its namespace's list and in its own file, and half of its text is managedFields."""

    def __init__(self, kinds: Iterable[Kind]) -> None:
        shapes = [dig(kind.keep, "metadata") for kind in kinds if kind.kind == "Pod"]
        self._fields_are_read = not all(isinstance(shape, dict) and "managedFields" not in shape for shape in shapes)
        self._read: set[int] = set()
        self._in_this_file: set[int] = set()

    def in_own_file(self, content: bytes) -> list[Json] | None:
        """The pod of a whole small file, or none if it was read before. None leaves the file to the general reader."""
        text = content.removeprefix(b"---\n").decode(errors="replace")
        if not text.startswith("apiVersion: v1\nkind: Pod\n") or "\napiVersion:" in text:
            return None
        if (needed := self.needed_part(text, "")) is None:
            return []
        return [pod] if (pod := parse_usual(needed, is_item=False)) else None

    def needed_part(self, text: str, lead: str) -> str | None:
        """Of one pod's YAML, which starts with `lead`. None if the same pod was read before."""
        fingerprint = _fingerprint(text[len(lead) :].encode())
        if fingerprint in self._read:
            return None
        self._in_this_file.add(fingerprint)
        width = len(lead) + 2
        start = -1 if self._fields_are_read or width not in _NEXT_KEY else text.find(f"\n{' ' * width}managedFields:\n")
        end = _NEXT_KEY[width].search(text, start + 1) if start >= 0 else None
        return text[:start] + text[end.start() :] if end else text

    def end_file(self, kept: bool) -> None:
        """The pods of a file that is left out have not been read."""
        self._read.update(self._in_this_file if kept else ())
        self._in_this_file.clear()


def _fingerprint(content: bytes) -> int:
    """The two copies are indented and folded differently."""
    return hash(content.translate(None, b" \n"))
