"""The pod_startup_facts module."""

from __future__ import annotations

import time

from ...._domain.kubelet_log.clock import parse_since
from ...._domain.kubelet_log.sources import STARTUP_FACT, from_file, from_node
from ...._host.files import RootFiles
from ...._model.errors import NodecareError
from ...._model.run import Run


def report_startup(run: Run) -> None:
    since = parse_since(run.params["since"], time.time()) if run.params["since"] else None
    if run.params["timeout"] < 1:
        raise NodecareError(f"timeout is {run.params['timeout']}. Give at least 1 second.")
    deadline = time.monotonic() + run.params["timeout"]
    if run.params["path"]:
        facts = from_file(run.params["path"], since, deadline)
    else:
        facts = from_node(RootFiles(run.params["root"]), since, deadline)
    if not facts["complete"]:
        run.warn("The log was not read to its end: it is cut short, or timeout passed. Narrow it with since.")
    if not facts["kubelets"]:
        run.warn(f"{facts['source']} holds no line of a kubelet's log. JSON must have one entry on each line.")
    run.result["ansible_facts"] = {STARTUP_FACT: facts}
