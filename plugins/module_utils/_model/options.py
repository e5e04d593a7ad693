"""Checking the mappings that users write, in the inventory or inside an option."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.module_utils.parsing.convert_bool import boolean

from .data import Json, without_none
from .errors import NodecareError
from .text import listed, suggestion


def as_switch(value: object) -> bool | None:
    """None for what is neither true nor false."""
    try:
        return bool(boolean(str(value)))
    except TypeError:
        return None


def checked_limit(what: str, value: object) -> str:
    text = str(value).strip()
    if not re.fullmatch(r"[1-9]\d{0,8}%?", text):
        raise NodecareError(f"{what} is {text!r}. Give a number from 1 up, or a share such as 10%.")
    return text


def checked_state_name(what: str, name: str) -> str:
    if not re.fullmatch(r"[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?", name):
        raise NodecareError(f"{what} is {name!r}. Use at most 63 lower-case letters, digits, dashes and dots.")
    return name


def checked(what: str, value: Any, options: Json, mutually_exclusive: Sequence[tuple[str, str]] = ()) -> Json:
    """The value with its types converted and every option present."""
    _refuse_slips(what, value, options)
    validated = ArgumentSpecValidator(options, mutually_exclusive=mutually_exclusive).validate(without_none(value))
    if validated.error_messages:
        raise NodecareError(f"In {what}: {'; '.join(validated.error_messages).rstrip('.')}. Correct that.")
    return {name: validated.validated_parameters.get(name) for name in options}


def _refuse_slips(what: str, value: Any, options: Json) -> None:
    """Ansible suggests no key for a misspelt one, makes text of a whole list, and takes true for 1."""
    by_key = {key: option for name, option in options.items() for key in (name, *option.get("aliases", ()))}
    for key, entry in with_known_keys(what, value, by_key).items():
        option = by_key[key]
        if (option.get("type"), type(entry)) in (("str", list), ("str", dict), ("int", bool)):
            wanted = "text" if option["type"] == "str" else "a whole number"
            raise NodecareError(f"{what}.{key} is {entry!r}, but must be {wanted}.")
        for part in entry if isinstance(entry, list) else [entry]:
            if "options" in option and isinstance(part, Mapping):
                _refuse_slips(f"{what}.{key}", part, option["options"])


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


def checked_entry(label: str, entry: Json, required: Sequence[str], optional: Sequence[str] = ()) -> Json:
    with_known_keys(label, entry, [*required, *optional])
    if missing := [key for key in required if not str(entry.get(key) or "").strip()]:
        raise NodecareError(f"{label} has no {listed(missing)}. Add that.")
    return entry
