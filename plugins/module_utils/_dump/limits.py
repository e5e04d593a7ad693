"""What one object of a dump may cost, and the error for a file that cannot be used."""

from __future__ import annotations

import gc
from typing import Any

from .._model.errors import NodecareError

LARGEST_OBJECT = 32 * 2**20  # Characters. etcd stores at most 1.5 MiB.
DEEPEST_NESTING = 200
MOST_VALUES = 2_000_000


class BrokenDocument(NodecareError):
    """Its text says where the fault is and never quotes the file, which may hold secrets."""


def too_deep() -> BrokenDocument:
    return BrokenDocument(f"it is nested more than {DEEPEST_NESTING} levels deep")


def too_many_values() -> BrokenDocument:
    return BrokenDocument(f"one object in it has more than {MOST_VALUES:,} values")


def check_depth(value: Any, depth: int = 1) -> None:
    """`depth` is the level at which the value stands."""
    level = [value]
    for _level in range(depth, DEEPEST_NESTING + 1):
        # The members of all lists and mappings of one level, at the speed of C.
        if not (level := gc.get_referents(*level)):
            return
    raise too_deep()
