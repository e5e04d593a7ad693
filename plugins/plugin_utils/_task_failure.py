"""The result of any failed task, as one short sentence."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..module_utils._model.untrusted import shortened

_MOST_CHARACTERS, _MOST_OF_STDERR = 2000, 400


def describe_failure(result: Mapping[str, Any]) -> str:
    items = (item for item in result.get("results") or () if isinstance(item, Mapping) and item.get("failed"))
    first = next(items, result)
    message = shortened(
        first.get("msg") or first.get("censored") or first.get("reason") or "no message", _MOST_CHARACTERS
    )
    stderr = shortened(first.get("stderr") or first.get("module_stderr") or "", _MOST_OF_STDERR)
    return f"{message.rstrip('.')}." + (f" It printed: {stderr}" if stderr else "")
