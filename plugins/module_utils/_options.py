"""Checking the mappings that users write, in the inventory or inside an option."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ._data import Json
from ._errors import NodecareError
from ._text import listed, suggestion


def checked(variable: str, value: Any, options: Json, **rules: Any) -> Json:
    """The value with its types converted and every option present."""
    aliases = [alias for option in options.values() for alias in option.get("aliases", ())]
    with_known_keys(variable, value, [*options, *aliases])
    result = ArgumentSpecValidator(options, **rules).validate(value)
    if result.error_messages:
        raise NodecareError(f"{variable} is not valid: {'; '.join(result.error_messages)}")
    plain: Json = json.loads(json.dumps(result.validated_parameters))
    return plain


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
