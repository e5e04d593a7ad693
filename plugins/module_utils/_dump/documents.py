"""Streaming Kubernetes objects out of YAML or JSON text, one List item at a time."""

from __future__ import annotations

import marshal
import re
import zlib
from collections.abc import Iterator
from typing import Callable, TextIO

from .._model.data import Json
from .fast_yaml import NeededPart
from .json_reader import JsonReader
from .limits import BrokenDocument
from .text import PodLog, Text
from .yaml_reader import YamlReader

__all__ = ["BrokenDocument", "read_objects"]

_JSON_START = re.compile(r'\s*[{\[][\s{\[]*["\]}]')  # YAML may begin with a bracket too, but leaves its keys bare.


def read_objects(
    text: TextIO,
    *,
    type_of: Callable[[Json], Json] = lambda header: {},
    on_log: Callable[[PodLog], None] = lambda log: None,
    needed_part: NeededPart | None = None,
) -> Iterator[Json]:
    """Every object, and after a List's items the List itself with none, so that an empty one is seen too.

    `type_of` gives the kind and apiVersion of a document that has neither. `needed_part` is for a file that a
    must-gather wrote, which has nothing but YAML.
    """
    source = Text(text, on_log, may_be_pasted=needed_part is None)
    reader = (
        JsonReader(source)
        if _JSON_START.match(source.head)
        else YamlReader(source, needed_part or (lambda whole, lead: whole))
    )
    # In YAML a List's kind follows its items, which may be all the pods of a cluster. They wait in packed form.
    waiting: list[bytes] = []
    for header, item in reader.entries():
        source.start_object()
        if item is None:
            if "kind" not in header and "apiVersion" not in header:
                header = {**header, **type_of({"items": [], **header} if waiting else header)}
            yield from (_typed(marshal.loads(zlib.decompress(packed)), header) for packed in waiting)
            waiting = []
            yield header
        elif item.get("kind") or ("kind" in header and "apiVersion" in header):
            yield _typed(item, header)
        else:
            waiting.append(zlib.compress(marshal.dumps(item), 1))


def _typed(item: Json, header: Json) -> Json:
    """The API's own lists name the kind once, at the top."""
    if item.get("kind"):
        return item
    return {**item, "kind": str(header.get("kind", "")).removesuffix("List"), "apiVersion": header.get("apiVersion")}
