"""What the action plugins need of the controller: plain data, and the environment."""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from ansible import context

from ..module_utils._model.garbage import no_garbage_collection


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


def preload_the_client() -> None:
    """Before Ansible forks, this import is paid for once and not in every task. A run on a dump does not need it."""
    if "must_gather" not in str(context.CLIARGS.get("extra_vars")):
        with contextlib.suppress(ImportError), no_garbage_collection():
            importlib.import_module("kubernetes.client.rest")
            gc.freeze()
