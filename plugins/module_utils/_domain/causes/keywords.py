"""The plain words that a pattern cannot match without. Looking for those first spares nearly every search."""

from __future__ import annotations

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"(?P<plain>[A-Za-z0-9 _:;,/=<>@%&'\"!~-]|\\[^A-Za-z0-9])"
    r"|(?P<repeat>(?:[*+?]|\{\d*,?\d*\})[?+]?)"
    r"|(?P<group>\((?:\?P<\w+>|\?[aims]*:|(?!\?)))"
    r"|(?P<other_group>\()"
    r"|\\(?:x..|u.{4}|U.{8}|N\{.*?\}|\d+|.)|\[\^?\]?(?:\\.|[^\]])*\]|.",
    re.DOTALL,
)
_IGNORES_SPACES = re.compile(r"\(\?[a-zA-Z]*x")
_ANY_TEXT = ("",)  # Every text holds the empty word.


def keywords_of(pattern: str) -> tuple[str, ...]:
    """In lower case. A text that the pattern matches holds at least one of them."""
    if _IGNORES_SPACES.search(pattern):
        return _ANY_TEXT
    return _of_group(_TOKEN.finditer(pattern))


def _of_group(tokens: Iterator[re.Match[str]]) -> tuple[str, ...]:
    """Reads up to the group's closing bracket, and takes the longest word of each alternative."""
    chosen: list[str] = []
    choices: list[tuple[str, ...]] = []
    word = ""
    for token in tokens:
        if token.lastgroup == "plain":
            word += token[0][-1].lower()
            continue
        if token.lastgroup == "repeat":
            # What is repeated may be absent: the word's last letter, or else the group before.
            if word:
                word = word[:-1]
            elif choices:
                choices.pop()
        choices.append((word,))
        word = ""
        if token[0] == ")":
            break
        if token[0] == "|":
            chosen += _best(choices)
            choices = []
        elif token.lastgroup == "group":
            choices.append(_of_group(tokens))
        elif token.lastgroup == "other_group":
            _of_group(tokens)
            choices.append(_ANY_TEXT)
        else:
            choices.append(_ANY_TEXT)
    return tuple(dict.fromkeys([*chosen, *_best([*choices, (word,)])]))


def _best(choices: list[tuple[str, ...]]) -> tuple[str, ...]:
    return max(choices, key=lambda words: min(map(len, words)))
