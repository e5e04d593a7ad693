"""Checking the mappings that users write, in the inventory or inside an option.

The engine runs without Ansible, so `checked` reads the part of an argument spec that desired state uses. A test holds
it to what Ansible's own validator returns.
"""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from .data import Json
from .errors import NodecareError
from .text import listed, suggestion

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "y", "t", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "off", "n", "f", "0", "0.0"), False),
}
_WANTED = {"str": "text", "int": "a whole number", "bool": "true or false", "list": "a list", "dict": "a mapping"}


def as_switch(value: object) -> bool | None:
    """None for what is neither true nor false."""
    return _SWITCHES.get(str(value).strip().lower())


def checked_limit(what: str, value: object) -> str:
    text = str(value).strip()
    if not re.fullmatch(r"[1-9]\d{0,8}%?", text):
        raise NodecareError(f"{what} is {text!r}. Give a number from 1 up, or a share such as 10%.")
    return text


def checked(what: str, value: Any, options: Json, mutually_exclusive: Sequence[tuple[str, str]] = ()) -> Json:
    """The value with its types converted and every option present."""
    aliases = {alias: name for name, option in options.items() for alias in option.get("aliases", ())}
    written = with_known_keys(what, value, [*options, *aliases])
    written.update({aliases[key]: entry for key, entry in written.items() if key in aliases})
    for one, other in mutually_exclusive:
        if one in written and other in written:
            raise NodecareError(f"{what} has both {one} and {other}, which are mutually exclusive. Keep one.")
    return {name: _option(f"{what}.{name}", written.get(name), option) for name, option in options.items()}


def _option(what: str, value: Any, option: Json) -> Any:
    if value is None:
        if option.get("required"):
            raise NodecareError(f"{what} is required, and missing. Add it.")
        return option.get("default")
    value = _converted(what, value, option["type"])
    if option["type"] == "list":
        return [_option(what, entry, {**option, "type": option.get("elements", "raw")}) for entry in value]
    if "choices" in option and value not in option["choices"]:
        raise NodecareError(f"{what} is {value!r}, but must be one of: {', '.join(option['choices'])}.")
    return checked(what, value, option["options"]) if "options" in option else value


def _converted(what: str, value: Any, wanted: str) -> Any:
    simple = isinstance(value, (str, int, float))
    if wanted == "raw" or (wanted, type(value)) in (("list", list), ("dict", dict)):
        return value
    if wanted == "str" and simple:
        return str(value)
    if wanted == "list" and simple:
        return str(value).split(",")
    if wanted == "bool" and (switch := as_switch(value)) is not None:
        return switch
    if wanted == "int" and (number := re.fullmatch(r"([-+]?\d{1,30})(\.0*)?", str(value).strip())):
        return int(number[1])
    if wanted == "dict" and isinstance(value, str):
        with contextlib.suppress(ValueError):
            pairs = (pair.split("=", 1) for pair in re.split(r"[\s,]+", value.strip()))
            return dict(json.loads(value) if value.startswith("{") else pairs)
    raise NodecareError(f"{what} is {value!r}, but must be {_WANTED[wanted]}.")


def with_known_keys(what: str, value: Any, keys: Collection[str]) -> Json:
    """The mapping, with its values as they were typed."""
    if not isinstance(value, Mapping):
        raise NodecareError(f"{what} must be a mapping, with keys from: {', '.join(keys)}.")
    for key in value:
        if key not in keys:
            raise NodecareError(
                f"{what} has the key {key!r}, but takes only {listed(keys, len(keys))}.{suggestion(str(key), keys)}"
            )
    return dict(value)


def given(values: Any, options: Json) -> Any:
    """Checked values without the options that were omitted, and without the aliases that they came under."""
    if isinstance(values, list):
        return [given(entry, options) for entry in values]
    return {
        name: given(values[name], option["options"]) if "options" in option else values[name]
        for name, option in options.items()
        if values.get(name) is not None
    }
