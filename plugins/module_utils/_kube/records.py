"""The records that we keep in annotations. Whoever may edit the object can write anything there, so each is checked."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any, Callable

from .._model.data import Json
from .objects import annotations_of, parse_time

Rule = Callable[[Any], bool]
_NAME = re.compile(r"[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?")


def read_record(obj: Json, key: str, rules: Mapping[str, Rule]) -> Json | None:
    """None where there is none, or a field breaks its rule. A field that is absent is given to its rule as None."""
    try:
        fields = json.loads(annotations_of(obj)[key])
    except (KeyError, TypeError, ValueError, RecursionError):
        return None
    is_valid = isinstance(fields, dict) and all(rule(fields.get(name)) for name, rule in rules.items())
    return fields if is_valid else None


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def is_name(value: Any) -> bool:
    return isinstance(value, str) and bool(_NAME.fullmatch(value))


def is_count(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and 0 <= value < 2**31


def is_time(value: Any) -> bool:
    return parse_time(value) is not None


def one_of(*choices: Any) -> Rule:
    return lambda value: value in choices


def optional(rule: Rule) -> Rule:
    return lambda value: value is None or rule(value)


def list_of(rule: Rule) -> Rule:
    return lambda value: isinstance(value, list) and all(map(rule, value))


def mapping_of(key_rule: Rule, value_rule: Rule) -> Rule:
    return lambda value: isinstance(value, dict) and all(map(key_rule, value)) and all(map(value_rule, value.values()))
