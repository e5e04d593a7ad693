"""Taking out of a collection what may be secret. No check reads any of it."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any

REDACTED = "REDACTED"

_WHOLLY = re.compile(
    r"args|command|httpHeaders|staticPodURLHeader|stringData|binaryData|cloudInit\w*|helm|[\w.-]*(?:user|custom)-?data(?:Base64)?",
    re.IGNORECASE,
)
_AS_TEXT = re.compile(r".*(?:password|passwd|token|(?:secret|private|access|api)[_-]?key)", re.IGNORECASE | re.DOTALL)
_ENVIRONMENT = re.compile(r"env|\w+Env|environment")
_PATH_TO_SECRET = re.compile(r"/(?:env|args|command)(?:/|$)")
_COPY_OF_OBJECT = ("/last-applied-configuration", "kapp.k14s.io/original", "cattle.io/applied", "alm-examples")
_LABELS = ("labels", "matchLabels", "nodeSelector")
_LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s@\"']{1,256}@")
_BEARER_TOKEN = re.compile(r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|sha256~[\w-]{20,}")


def redacted(value: Any) -> Any:
    """A part with nothing to take out is returned itself, so that equal parts stay shared."""
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, dict):
        patches_secret = isinstance(value.get("path"), str) and "op" in value and _PATH_TO_SECRET.search(value["path"])
        clean: Any = {
            key: REDACTED if patches_secret and key == "value" else _member(str(key), part)
            for key, part in value.items()
        }
    elif isinstance(value, (list, tuple)):
        clean = [redacted(part) for part in value]
    else:
        return value
    return value if clean == value else clean


def _member(key: str, value: Any) -> Any:
    if not value:
        return value
    if not _is_special(key):
        return redacted(value)
    if _WHOLLY.fullmatch(key) or key.endswith(_COPY_OF_OBJECT):
        return REDACTED if isinstance(value, str) else [] if isinstance(value, list) else {}
    if _ENVIRONMENT.fullmatch(key) and isinstance(value, list):
        return [{"name": entry.get("name")} for entry in value if isinstance(entry, dict)]
    if key in _LABELS:
        return value  # Selectors must still match, whatever a label is called.
    return REDACTED if isinstance(value, str) and _AS_TEXT.fullmatch(key) else redacted(value)


@lru_cache(maxsize=2**12)
def _is_special(key: str) -> bool:
    patterns = (_WHOLLY, _ENVIRONMENT, _AS_TEXT)
    return key in _LABELS or key.endswith(_COPY_OF_OBJECT) or any(pattern.fullmatch(key) for pattern in patterns)


def _text(text: str) -> str:
    if text.lstrip()[:1] in ("{", "["):
        # Annotations hold patches and whole objects as JSON, and a kubelet gives its settings so.
        try:
            data = json.loads(text)
            return text if (clean := redacted(data)) == data else json.dumps(clean)
        except (ValueError, RecursionError):
            pass
    if "@" in text:
        text = _LOGIN_IN_URL.sub(f"{REDACTED}@", text)
    return _BEARER_TOKEN.sub(REDACTED, text) if "eyJ" in text or "sha256~" in text else text
