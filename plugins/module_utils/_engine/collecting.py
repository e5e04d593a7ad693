"""Diagnosing a live cluster, and saving all that the diagnosis read."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Callable

from .._dump.collection import Collection
from .._dump.recorder import Recorder
from .._kube.client import Client
from .._model.data import Json
from .._model.diagnosis import Diagnosis
from .._model.errors import NodecareError
from .._model.settings import Settings
from .diagnosis import diagnose
from .registry import DEFAULT_NAMES

_ENDING = re.compile(r"\.(tar\.gz|tgz)$")


def collect(
    client: Client, settings: Settings, node_facts: Mapping[str, Json], progress: Callable[[str], None]
) -> tuple[Diagnosis, Collection]:
    recorder = Recorder(client, progress)
    live = diagnose(recorder, settings, node_facts)
    header = {
        "cluster_id": live.cluster.id,
        "areas": list(settings.areas or DEFAULT_NAMES),
        "scope": None if live.scope.nodes is None else live.scope.names,
    }
    return live, recorder.collection(header, node_facts)


def findings_that_differ(live: Diagnosis, collection: Collection, settings: Settings) -> list[str]:
    """The ids of findings that the collection does not reproduce, as where a check rests on something secret."""
    again = diagnose(collection, replace(settings, nodes=(), limit=None))
    both = [{(one.id, one.subject, one.severity) for one in diagnosis.findings} for diagnosis in (live, again)]
    return sorted({finding_id for finding_id, _subject, _severity in both[0] ^ both[1]})


def destination(settings: Settings, moment: str) -> str:
    """A new name for each run and each batch of a play, unless the user gave one."""
    name = f"nodecare-{re.sub('[-:]', '', moment)}.tar.gz"
    path = settings.collect_file or os.path.join(settings.report_dir or os.getcwd(), name)
    if os.path.isdir(path):
        path = os.path.join(path, name)
    if not _ENDING.search(path):
        raise NodecareError(f"Cannot save the collection as {path}. Give a folder, or a name that ends in .tar.gz.")
    if any(host.turn == "later" for host in settings.hosts.values()):
        first = next((name for name, host in settings.hosts.items() if host.turn == "now"), "localhost")
        return _ENDING.sub(lambda ending: f"-{re.sub(r'[^A-Za-z0-9.-]', '_', first)}{ending[0]}", path)
    return path
