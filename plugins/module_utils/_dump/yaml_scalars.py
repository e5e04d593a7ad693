"""The value of a YAML scalar. Kubernetes reads YAML 1.1, where `no` is false and `0644` is octal, as PyYAML does."""

from __future__ import annotations

import contextlib
import re
from functools import lru_cache
from typing import Any

with contextlib.suppress(ImportError):
    import yaml

AS_IN_JSON = re.compile(r"true|false|null|0|-?[1-9][0-9]{0,18}")
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float")}
_LONGEST_NUMBER = 64


def scalar_value(text: str, tag: str | None = None) -> Any:
    """Of a scalar without quotes, or with a tag. Times stay text, as the API gives them."""
    return _value(text, tag) if len(text) <= _LONGEST_NUMBER else text


@lru_cache(maxsize=2**14)
def _value(text: str, tag: str | None) -> Any:
    tag = tag or yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    if tag not in _TYPED_TAGS:
        return text
    try:
        return yaml.constructor.SafeConstructor().construct_object(yaml.ScalarNode(tag, text))
    except (ValueError, LookupError):
        return text
