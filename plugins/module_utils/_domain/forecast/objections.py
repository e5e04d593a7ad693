"""What a forecast means for a drain that is about to begin: a refusal, or a warning."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..._kube.kinds import ALLOW, DENY
from ..._model.findings import Subject
from ..._model.forecast import NodeForecast, PodForecast, Prediction
from ..._model.run import Run
from ..._model.text import listed
from ..disruption.options import DrainOptions
from ..disruption.owner_consents import DENIED
from ..disruption.workloads import title_of
from .forecaster import DrainForecast
from .surging import Surge

WOULD_BLOCK = "drain-would-block"
WOULD_CAUSE_OUTAGE = "drain-would-cause-outage"
_MOST_CAUSES = 10


def vet_forecast(run: Run, forecast: DrainForecast, options: Mapping[str, DrainOptions]) -> None:
    with run.refusing_all_at_once():
        for surge in forecast.surges:
            with run.for_node(surge.nodes[0]):
                _vet_surge(run, surge)
        for node in forecast.nodes:
            with run.for_node(node.name):
                _vet_node(run, node, refuses=options[node.name].on_outage == "refuse")


def _vet_surge(run: Run, surge: Surge) -> None:
    title = title_of(surge.workload)
    for refusal, reason in surge.objections:
        run.refuse(
            refusal,
            f"{title} cannot have an extra replica: {reason}. "
            "Move it yourself, or accept that it is drained without one.",
        )
    if not surge.objections and not surge.has_readiness_probe:
        run.refuse(
            "surge-without-probe",
            f"{title} has no readiness probe, so its old pod would be evicted before the new one works. Give it one.",
        )


def _vet_node(run: Run, node: NodeForecast, refuses: bool) -> None:
    # The drain itself names the pods that it refuses to evict.
    blocked = [pod for pod in node.pods if pod.prediction.verdict == "blocked" and not pod.prediction.refusal]
    down = [pod for pod in node.pods if pod.prediction.verdict == "outage"]
    denied = [pod for pod in down if pod.outage_allowed is False]
    unasked = [pod for pod in down if pod.outage_allowed is None and refuses]
    if blocked and refuses:
        run.refuse(WOULD_BLOCK, _sentence(node, "would not end", blocked))
    elif blocked:
        _caution(run, _sentence(node, "would not end", blocked))
    if denied:
        sentence = _sentence(node, "would cause an outage", denied)
        run.refuse(DENIED, f"{sentence} Its annotation {DENY} forbids that, so ask its owner.")
    if unasked:
        sentence = _sentence(node, "would cause an outage", unasked)
        run.refuse(WOULD_CAUSE_OUTAGE, f"{sentence} To accept it for one workload, annotate that with {ALLOW}=outage.")
    if accepted := [pod for pod in down if pod not in denied and pod not in unasked]:
        _caution(run, _sentence(node, "would cause an outage", accepted))
    doubtful = [pod for pod in node.pods if not pod.prediction.passing]
    if tight := [pod for pod in doubtful if pod.prediction.verdict == "tight"]:
        _caution(run, _sentence(node, "may cause an outage", tight))
    if unknown := [pod for pod in doubtful if pod.prediction.verdict == "unknown"]:
        _caution(run, _sentence(node, "cannot be forecast", unknown))
    if node.unread:
        _caution(run, f"The drain of {node.name} cannot be forecast. {node.unread}")


def _caution(run: Run, sentence: str) -> None:
    # A task's warnings are shown when it ends, and by then the pods are gone.
    if not run.check_mode and sentence not in run.warnings:
        run.progress(sentence)
    run.warn(sentence)


def _sentence(node: NodeForecast, what: str, pods: Iterable[PodForecast]) -> str:
    alike: dict[tuple[Subject, Prediction], list[str]] = {}
    for pod in pods:
        alike.setdefault((pod.workload, pod.prediction), []).append(pod.full_name)
    causes = [
        f"{_who(workload, names)}: {prediction.reason}. {prediction.advice}"
        for (workload, prediction), names in alike.items()
    ]
    more = [f"The forecast playbook shows {len(causes) - _MOST_CAUSES} more."] if len(causes) > _MOST_CAUSES else []
    return " ".join([f"The drain of {node.name} {what}.", *causes[:_MOST_CAUSES], *more])


def _who(workload: Subject, pods: Sequence[str]) -> str:
    return title_of(workload) if workload.kind == "Pod" else f"{title_of(workload)} ({listed(pods, 2)})"
