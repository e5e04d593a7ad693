"""What a forecast means for a drain that is about to begin: a refusal, or a warning."""

from __future__ import annotations

from collections.abc import Mapping

from ..._model.forecast import NodeForecast, Prospect, Verdict
from ..._model.run import Run
from ..._model.text import listed
from ..disruption.options import DrainOptions
from ..disruption.workloads import title_of
from .forecaster import DrainForecast

WOULD_BLOCK = "drain-would-block"
WOULD_CAUSE_OUTAGE = "drain-would-cause-outage"
_MOST_CAUSES = 3


def vet_forecast(run: Run, forecast: DrainForecast, options: Mapping[str, DrainOptions]) -> None:
    for surge in forecast.surges:
        for refusal, reason in surge.objections:
            with run.for_node(surge.nodes[0]):
                run.refuse(
                    refusal,
                    f"{title_of(surge.workload)} cannot have an extra replica: {reason}. "
                    "Move it yourself, or accept that it is drained without one.",
                )
        if not surge.objections and not surge.has_readiness_probe:
            run.warn(f"{title_of(surge.workload)} has no readiness probe, so its new pod may be Ready before it works.")
    for node in forecast.nodes:
        with run.for_node(node.name):
            _vet_node(run, node, refuses=options[node.name].on_outage == "refuse")


def _vet_node(run: Run, node: NodeForecast, refuses: bool) -> None:
    blocked, outage = _sentence(node, "blocked", "would not end"), _sentence(node, "outage", "would cause an outage")
    if refuses and blocked:
        run.refuse(WOULD_BLOCK, blocked)
    if refuses and outage:
        run.refuse(WOULD_CAUSE_OUTAGE, outage)
    doubts = [_sentence(node, "tight", "may cause an outage")]
    if refuses and node.verdict == "unknown":
        doubts.append(f"The drain of {node.name} cannot be forecast. {node.reason}")
    for sentence in filter(None, doubts if refuses else (blocked, outage, *doubts)):
        # A task's warnings are shown when it ends, and by then the pods are gone.
        if not run.check_mode and sentence not in run.warnings:
            run.progress(sentence)
        run.warn(sentence)


def _sentence(node: NodeForecast, verdict: Verdict, what: str) -> str | None:
    pods: dict[Prospect, list[str]] = {}
    for pod in (pod for pod in node.pods if pod.prospect.verdict == verdict):
        pods.setdefault(pod.prospect, []).append(pod.full_name)
    causes = [f"{listed(names, 4)}: {prospect.reason}. {prospect.cure}" for prospect, names in pods.items()]
    more = [f"The forecast playbook shows {len(causes) - _MOST_CAUSES} more."] if len(causes) > _MOST_CAUSES else []
    return " ".join([f"The drain of {node.name} {what}.", *causes[:_MOST_CAUSES], *more]) if causes else None
