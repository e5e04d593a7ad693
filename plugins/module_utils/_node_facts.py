"""The one place that knows every reader of node facts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Callable

from ._data import Json
from ._errors import NodecareError
from ._host.files import HostFiles, RootFiles
from ._hugepages import facts as hugepages
from ._run import Run
from ._startup import facts as startup

READERS: Mapping[str, Mapping[str, Callable[[HostFiles], Json]]] = {
    "hugepages": hugepages.READERS,
    "startup": startup.READERS,
}
UNAVAILABLE = "nodecare_unavailable"


def gather(files: HostFiles, areas: Iterable[str]) -> Json:
    """The areas' facts. One that cannot be read is named, with the reason, and does not stop the others."""
    facts: Json = {UNAVAILABLE: {}}
    for area in areas:
        for name, read in READERS.get(area, {}).items():
            try:
                facts[name] = read(files)
            except (NodecareError, OSError) as error:
                facts[UNAVAILABLE][name] = str(error)
    return facts


def report_facts(run: Run) -> None:
    run.result["ansible_facts"] = gather(RootFiles(run.params["root"]), run.params["areas"] or READERS)
