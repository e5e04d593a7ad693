"""The node_health_facts module."""

from __future__ import annotations

from ...._host.files import RootFiles
from ...._model.errors import NodecareError
from ...._model.run import Run
from ..model.facts import HEALTH_FACT, read_health


def report_health(run: Run) -> None:
    if run.params["timeout"] < 1:
        raise NodecareError(f"timeout is {run.params['timeout']}. Give at least 1 second.")
    fact = read_health(RootFiles(run.params["root"]), run.params["timeout"])
    for part, why in fact["unread"].items():
        run.warn(f"The node's {part.replace('_', ' ')} could not be read: {why}.")
    run.result["ansible_facts"] = {HEALTH_FACT: fact}
