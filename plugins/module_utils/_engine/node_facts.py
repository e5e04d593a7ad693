"""Gathering a node's facts. This runs on nodes, so it takes the areas' readers without their checks."""

from __future__ import annotations

from collections.abc import Collection

from .._host.facts import Readers, gather
from .._host.files import RootFiles
from .._model.run import Run
from .registry import MANIFESTS, NAMES


def readers_of(areas: Collection[str]) -> dict[str, Readers]:
    return {name: load() for name in areas if (load := MANIFESTS[name].node_facts)}


def report_facts(run: Run) -> None:
    readers = readers_of(run.params["areas"] or NAMES)
    run.result["ansible_facts"] = gather(RootFiles(run.params["root"]), readers.values())
