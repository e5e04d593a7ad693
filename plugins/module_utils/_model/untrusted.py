"""The boundary for all that comes from a cluster or a node. Results, reports, the terminal and collections use it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from .secrets import masked

# Ansible also lets a string choose its own delimiters, with a first line that starts #jinja2:
_TEMPLATE_START = re.compile(r"\{(?=[{%#])|#(?=jinja2:)")
_LONGEST_CACHED = 1000
_MOST_SEARCHED = 50_000


def cleaned(text: str) -> str:
    """With no secret, and nothing that Ansible would run, whoever reads it back as a variable."""
    return _cleaned(text) if len(text) > _LONGEST_CACHED else _cleaned_once(text)


def _cleaned(text: str) -> str:
    return _TEMPLATE_START.sub(r"\g<0> ", masked(text))


_cleaned_once = lru_cache(maxsize=2**14)(_cleaned)


def cleaned_data(value: Any, own_words: Collection[str] = ()) -> Any:
    """Every text in plain data, keys included. `own_words` are what the user gave, and stay."""
    if isinstance(value, str):
        return value if value in own_words else cleaned(value)
    if isinstance(value, dict):
        return {cleaned_data(key, own_words): cleaned_data(part, own_words) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [cleaned_data(part, own_words) for part in value]
    return value


def words_in(value: Any) -> Iterator[str]:
    """Each text in plain data, and each of its words."""
    if isinstance(value, str):
        yield from (value, value.strip(), *value.split())
    elif isinstance(value, (dict, list, tuple)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from words_in(part)


def shortened(text: object, most: int) -> str:
    """On one line, and cut in the middle, as an error's cause comes last."""
    # A cut could part a secret from the name that marks it, so masking comes first.
    words = " ".join(masked(str(text)[:_MOST_SEARCHED]).split())
    if len(words) <= most:
        return words
    head = most // 2
    return f"{words[:head]} ... {words[head - most :]}"
