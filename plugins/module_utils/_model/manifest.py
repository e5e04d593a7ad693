"""How an area introduces itself. A manifest is light: it imports none of the area's checks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Callable

from .actions import Action
from .data import Json
from .stages import Stage, Tasks, one_task_each


@dataclass(frozen=True)
class DesiredVariable:
    name: str  # Less the prefix nodecare_.
    description: str
    # For a list: its entries, each with what it is about, so that those of several hosts can be joined.
    entries: Callable[[Any], Sequence[tuple[str, Json]]] | None = None


@dataclass(frozen=True)
class Manifest:
    """The area's checks are in the folder `checks` beside it."""

    name: str
    order: int  # Areas are repaired from the lowest up.
    role: str | None = None
    actions: Sequence[type[Action]] = ()
    tasks: Callable[[Stage], Tasks] = one_task_each  # Turns the chosen changes into what the role loops over.
    node_facts: Callable[[], Mapping[str, Any]] | None = None  # Loads the readers, by the name of their fact.
    desired: Sequence[DesiredVariable] = ()
    export: Callable[[], Callable[[Any], Any]] | None = None  # Loads what turns an Observer into an Export.
    by_default: bool = True  # Whether a diagnosis that names no area includes it.
