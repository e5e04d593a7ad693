"""Editing the top-level fields of a kubelet config file in place, as nodes have no YAML library."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any

from ..._model.data import Json
from ..._model.encoding import without_marks
from ..._model.errors import NodecareError

_KIND = re.compile(r"""^( *)["']?kind["']? *: *["']?KubeletConfiguration\b""", re.MULTILINE)
_FIELD = re.compile(r"""(["']?)([\w./-]+)\1 *:(?:[ \t]+|$)""")
_NO_FIELD = re.compile(r"[ \t]*#| |-(?: |$)|[\]}]|<<")  # What else may begin a line at the top level.
_COMMENT = re.compile(r"(?:^|[ \t])#[^\"']*$|(?<=\w)[ \t]{1,80}#.*$")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'""")
_ANCHOR = re.compile(r"(?:^|(?<=[\s\[{,]))&([^\s,\[\]{}]+)")
_ALIAS = re.compile(r"(?:^|(?<=[\s\[{,]))\*([^\s,\[\]{}:]+)")


class ConfigText:
    def __init__(self, path: str, content: bytes) -> None:
        self._path, self._original = path, content
        self._written: Json = {}
        try:
            text = without_marks(content.decode())
            self._json: Json | None = json.loads(text) if text.lstrip().startswith("{") else None
        except UnicodeDecodeError:
            raise NodecareError(f"{path} is not UTF-8 text. Save it as UTF-8, and run again.") from None
        except (ValueError, RecursionError):
            raise NodecareError(f"{path} is neither JSON nor YAML in block style. Correct it, and run again.") from None
        text, crlf = text.replace("\r\n", "\n").replace("\r", "\n"), "\r\n" in text
        kind = _KIND.search(text)
        if not (self._json.get("kind") == "KubeletConfiguration" if self._json is not None else kind):
            raise NodecareError(
                f"{path} is not a KubeletConfiguration. Give the file that the kubelet's --config names."
            )
        self._newline = "\r\n" if crlf else "\n"
        self._indent = kind[1] if kind else ""
        self._lines = text.removesuffix("\n").split("\n")
        if self._json is None:
            for number in range(*self._document()):
                line = self._lines[number].removeprefix(self._indent)
                if line.strip() and not (_FIELD.match(line) or _NO_FIELD.match(line)):
                    raise NodecareError(f"{path} is not valid YAML at line {number + 1}. Correct it, and run again.")

    def get(self, field: str) -> Any:
        """None if it is not set. A value too deep to follow comes as its text."""
        if self._json is not None:
            return self._json.get(field)
        blocks = self._blocks(field)
        if not blocks:
            return None
        first, *rest = self._lines[slice(*blocks[-1])]
        inline = _COMMENT.sub("", first.partition(":")[2]).strip()
        if anchor := _ANCHOR.match(inline):
            inline = inline[anchor.end() :].strip()
        body = [line for line in (_COMMENT.sub("", line).rstrip() for line in rest) if line]
        return _scalar(" ".join([inline, *map(str.strip, body)]).strip()) if inline or not body else _block(body)

    def set(self, field: str, value: Any) -> None:
        self._written[field] = value
        if self._json is not None:
            self._json[field] = value
            return
        line = f"{self._indent}{field}: {json.dumps(value)}"
        blocks = self._blocks(field)
        for start, end in reversed(blocks):
            comment = _COMMENT.search(self._lines[start])
            self._lines[start:end] = [line + (comment[0] if comment else "")] if start == blocks[0][0] else []
        if not blocks:
            self._lines.insert(self._document()[1], line)

    def content(self) -> bytes:
        lines = self._lines if self._json is None else json.dumps(self._json, indent=2).split("\n")
        return self._newline.join([*lines, ""]).encode()

    def verify(self) -> None:
        """Reads the edited text back: it must hold what was set, and every other field as it was."""
        old, new = ConfigText(self._path, self._original), ConfigText(self._path, self.content())
        lost = Counter(old._marks(_ANCHOR)) - Counter(new._marks(_ANCHOR))
        if shared := [name for name in new._marks(_ALIAS) if name in lost]:
            raise NodecareError(
                f"{self._path} uses the YAML anchor &{shared[0]} of a value that would be replaced. "
                f"Write that value out in place of each *{shared[0]}, and run again."
            )
        expected = {**{field: old.get(field) for field in old._fields()}, **self._written}
        if wrong := [field for field in {*expected, *new._fields()} if new.get(field) != expected.get(field)]:
            raise NodecareError(f"{self._path} would not read back with the right {min(wrong)}. Edit it by hand.")

    def _fields(self) -> list[str]:
        if self._json is not None:
            return list(self._json)
        lines = (line for line in self._lines[slice(*self._document())] if line.startswith(self._indent))
        return [key[2] for line in lines if (key := _FIELD.match(line, len(self._indent)))]

    def _marks(self, pattern: re.Pattern[str]) -> list[str]:
        """The names of its anchors or its aliases."""
        lines = self._lines[slice(*self._document())] if self._json is None else []
        return [name for line in lines for name in pattern.findall(_COMMENT.sub("", _QUOTED.sub("", line)))]

    def _document(self) -> tuple[int, int]:
        """The lines of the document that is the KubeletConfiguration."""
        kind = next(number for number, line in enumerate(self._lines) if _KIND.match(line))
        marks = [number for number, line in enumerate(self._lines) if line.startswith(("---", "..."))]
        start = max((number + 1 for number in marks if number < kind), default=0)
        return start, min((number for number in marks if number > kind), default=len(self._lines))

    def _blocks(self, field: str) -> list[tuple[int, int]]:
        blocks: list[tuple[int, int]] = []
        inside = False
        for number in range(*self._document()):
            line = self._lines[number]
            if key := line.startswith(self._indent) and _FIELD.match(line, len(self._indent)):
                inside = key[2] == field
                blocks += [(number, number + 1)] if inside else []
            elif inside and line.strip() and not line.lstrip().startswith("#"):
                blocks[-1] = blocks[-1][0], number + 1
        return blocks


def _scalar(text: str) -> Any:
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except (ValueError, RecursionError):
        return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text or None


def _block(lines: list[str]) -> Any:
    items = [line.strip() for line in lines]
    if len({len(line) - len(line.lstrip()) for line in lines}) == 1:
        if all(item.startswith("- ") for item in items):
            return [_scalar(item[2:].strip()) for item in items]
        keys = [key for key in map(_FIELD.match, items) if key]
        if len(keys) == len(items):
            return {key[2]: _scalar(key.string[key.end() :]) for key in keys}
    return "\n".join(lines)
