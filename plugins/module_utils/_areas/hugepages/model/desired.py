"""The variable nodecare_pool_kernel_arguments."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...._model.data import Json, without_none
from ...._model.errors import NodecareError
from ...._model.options import with_known_keys
from ...._model.text import listed
from .wanted_arguments import read_request

VARIABLE = "nodecare_pool_kernel_arguments"
_ENTRY_KEYS = ("name", "pool", "arguments", "hugepages", "state", "wait", "timeout", "override")


def desired_entries(desired: Any) -> list[Json]:
    """The inventory's variable, as a list of the module's options. It may also be a mapping by pool."""
    if isinstance(desired, Mapping):
        entries = [{"pool": pool, **_entry(f"{VARIABLE}.{pool}", desired[pool])} for pool in desired]
    elif isinstance(desired, list):
        entries = [_entry(f"An entry of {VARIABLE}", entry) for entry in desired]
    else:
        raise NodecareError(f"{VARIABLE} must be a list, like [{{pool: worker, arguments: [nosmt]}}].")
    names = [read_request(entry).name for entry in entries]
    if twice := sorted({name for name in names if names.count(name) > 1}):
        raise NodecareError(f"{VARIABLE} describes {listed(twice)} twice. Join the entries, or name each one.")
    return entries


def _entry(what: str, value: Any) -> Json:
    return without_none(with_known_keys(what, value, _ENTRY_KEYS))
