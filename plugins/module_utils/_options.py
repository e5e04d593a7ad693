"""Checking a variable of the inventory as Ansible checks a module's options."""

from __future__ import annotations

import json
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ._data import Json
from ._errors import NodecareError


def checked(variable: str, value: Any, options: Json, **rules: Any) -> Json:
    """The value with its types converted and every option present."""
    if not isinstance(value, dict):
        raise NodecareError(f"{variable} must be a mapping, with keys from: {', '.join(options)}.")
    result = ArgumentSpecValidator(options, **rules).validate(value)
    if result.error_messages:
        raise NodecareError(f"{variable} is not valid: {'; '.join(result.error_messages)}")
    plain: Json = json.loads(json.dumps(result.validated_parameters))
    return plain


def given(values: Any, options: Json) -> Any:
    """Checked values without the options that were omitted, and without the aliases that they came under."""
    if isinstance(values, list):
        return [given(entry, options) for entry in values]
    return {
        name: given(values[name], option["options"]) if "options" in option else values[name]
        for name, option in options.items()
        if values.get(name) is not None
    }
