"""Who would be down, interrupted or reduced."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ...module_utils._model.forecast import IMPACTS, WorkloadImpact
from ...module_utils._model.report import Report
from ...module_utils._model.text import counted, listed
from .._terminal import Line

_MOST_DOWN, _MOST_NAMED = 10, 6


def workload_lines(report: Report) -> Iterator[Line]:
    harmed = [one for one in report.workloads if one.lowest < one.ready]
    # Their operators set the replicas, and every upgrade moves them.
    platform = [one for one in harmed if one.impact != "down" and one.namespace.startswith("openshift-")]
    harmed = [one for one in harmed if one not in platform]
    down, interrupted, reduced = ([one for one in harmed if one.impact == impact] for impact in IMPACTS)
    for one in down[:_MOST_DOWN]:
        yield Line("DOWN", f"{one.title}: no pod would serve while {_where(one, report)} is out.")
    if len(down) > _MOST_DOWN:
        yield Line("DOWN", f"{counted(len(down) - _MOST_DOWN, 'more workload')}, which the report lists.")
    if down:
        yield Line("", "The findings give the cause and the fix for each.")
    if interrupted:
        names = listed((f"{one.title} (on {_where(one, report)})" for one in interrupted), _MOST_NAMED)
        yield Line("INTERRUPTED", f"{names}: no pod would serve until a replacement has started.")
        yield Line("", f"Fix: {_cure(interrupted, report)}")
    if reduced:
        yield Line("REDUCED", listed((f"{one.title} ({one.lowest} of {one.ready})" for one in reduced), _MOST_NAMED))
    if platform:
        counts = Counter(one.impact for one in platform)
        impacts = listed(f"{counts[impact]} would be {impact}" for impact in IMPACTS if counts[impact])
        yield Line("PLATFORM", f"Of OpenShift's own workloads, {impacts}. The report lists them.")


def _where(workload: WorkloadImpact, report: Report) -> str:
    nodes = [node.name for node in report.forecast if workload.title in node.stops]
    if len(nodes) > 1:
        return f"the group of {listed(nodes, 3)}"
    return nodes[0] if nodes else "its node"


def _cure(interrupted: Sequence[WorkloadImpact], report: Report) -> str:
    cure = "Run a replica on another node."
    is_our_drain = all(node.scenario == "drain" for node in report.forecast)
    if is_our_drain and any(one.kind == "Deployment" and one.ready == 1 for one in interrupted):
        cure += " For a Deployment, nodecare_allow=surge starts the replacement first."
    return cure
