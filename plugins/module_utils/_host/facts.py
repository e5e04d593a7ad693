"""Running the readers of a node's facts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Callable

from .._model.data import Json
from .._model.errors import NodecareError
from .files import HostFiles

Readers = Mapping[str, Callable[[HostFiles], Json]]  # By the fact's name.
UNAVAILABLE = "nodecare_unavailable"


def gather(files: HostFiles, of_areas: Iterable[Readers]) -> Json:
    """A fact that cannot be read is named, with the reason, and does not stop the others."""
    facts: Json = {UNAVAILABLE: {}}
    for readers in of_areas:
        for name, read in readers.items():
            try:
                facts[name] = read(files)
            except (NodecareError, OSError) as error:
                facts[UNAVAILABLE][name] = str(error)
    return facts
