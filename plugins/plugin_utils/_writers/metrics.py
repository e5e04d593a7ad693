"""report.prom, for the textfile collector of Prometheus's node exporter."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from ...module_utils._model.codec import Record
from ...module_utils._model.findings import SEVERITIES
from ...module_utils._model.report import Outcome, Report

FILE = "report.prom"
_HELP = {
    "run_timestamp_seconds": "When the run ended.",
    "run_outcome": "1 for the outcome of the run, and 0 for the others.",
    "run_failed": "1 if the run failed, also through nodecare_fail_on.",
    "findings": "The findings that stand and are not ignored.",
    "findings_by_id": "The errors and warnings among them, by id.",
    "findings_new": "The errors and warnings that the baseline did not have.",
    "findings_resolved": "The findings of the baseline that are gone.",
    "checks_skipped": "The checks that apply and could not run.",
    "nodes": "The nodes in each state. One can be in several.",
}


@dataclass(frozen=True)
class Sample(Record):
    name: str
    labels: Mapping[str, str]
    value: int


def samples_of(report: Report) -> list[Sample]:
    common = {"cluster": report.cluster.name or report.cluster.id, "playbook": report.purpose.value}
    return [Sample(name, {**common, **labels}, int(value)) for name, labels, value in _values(report)]


def _values(report: Report) -> Iterator[tuple[str, dict[str, str], float]]:
    yield "run_timestamp_seconds", {}, time.time()
    yield from (("run_outcome", {"outcome": one}, one == report.outcome) for one in get_args(Outcome))
    yield "run_failed", {}, report.fails
    if not report.diagnosed:  # A count of 0 would end the alerts on what still stands.
        return
    counts = Counter((finding.severity, finding.id) for finding in report.standing)
    for severity in SEVERITIES:
        yield "findings", {"severity": severity}, sum(count for kind, count in counts.items() if kind[0] == severity)
    for (severity, finding_id), count in counts.items():
        if severity != "info":
            yield "findings_by_id", {"severity": severity, "id": finding_id}, count
    if report.baseline:
        yield "findings_new", {}, len(report.new_faults)
        yield "findings_resolved", {}, len(report.resolved)
    yield "checks_skipped", {}, len(report.gaps)
    for state, count in vars(report.cluster.states).items() if report.cluster.states else ():
        yield "nodes", {"state": state}, count


def render_metrics(samples: Sequence[Sample]) -> str:
    lines = []
    for name, meaning in _HELP.items():
        if own := [sample for sample in samples if sample.name == name]:
            lines += [f"# HELP nodecare_{name} {meaning}", f"# TYPE nodecare_{name} gauge"]
            lines += [f"nodecare_{name}{{{_labels(sample)}}} {sample.value}" for sample in own]
    return "".join(f"{line}\n" for line in lines)


def _labels(sample: Sample) -> str:
    escapes = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
    return ",".join(f'{name}="{value.translate(escapes)}"' for name, value in sample.labels.items())
