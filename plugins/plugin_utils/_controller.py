"""What the action plugins need of the controller: plain data, and the environment."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from typing import Any


def plain(value: Any) -> Any:
    return json.loads(
        json.dumps(value, default=lambda other: dict(other) if isinstance(other, Mapping) else str(other))
    )


@contextlib.contextmanager
def environment_added(additions: Mapping[str, Any]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update({str(name): str(value) for name, value in additions.items()})
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
