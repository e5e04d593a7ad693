"""The forecast as a drain's preflight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...._domain.disruption.options import DrainOptions
from ...._domain.forecast.admission import describe_unchecked
from ...._domain.forecast.forecaster import DrainForecast, Forecaster
from ...._domain.forecast.objections import vet_forecast
from ...._domain.survey import Survey
from ...._kube.objects import name_of, namespace_of
from ...._kube.pods import workload_of
from ...._kube.run import ClusterRun
from ...._model.errors import Unavailable
from ...._model.forecast import NodeForecast, PodForecast, Prediction, worst_impacts
from .departure import Departure


def forecast_drain(
    run: ClusterRun, options: Mapping[str, DrainOptions], pods: Mapping[str, Sequence[Departure]]
) -> tuple[DrainForecast, Survey | None]:
    """Warns or refuses. The cluster is read only if some pod is to leave."""
    survey = None
    try:
        if any(one.outstanding for on_it in pods.values() for one in on_it):
            survey = Survey.of(run.client)
        forecast = Forecaster(survey, options).of(list(options)) if survey else _all_stay(pods)
    except Unavailable as reason:
        forecast = DrainForecast([NodeForecast(name, unread=str(reason)) for name in options])
    run.result["forecast"] = [node.to_json() for node in forecast.nodes]
    run.result["workloads"] = [one.to_json() for one in worst_impacts(forecast.nodes)]
    if unchecked := describe_unchecked(forecast.nodes, is_live=True):
        run.result["not_checked"] = unchecked
    vet_forecast(run, forecast, options)
    return forecast, survey


def _all_stay(pods: Mapping[str, Sequence[Departure]]) -> DrainForecast:
    def staying(one: Departure) -> PodForecast:
        prediction = Prediction("stays", one.verdict.reason)
        return PodForecast(namespace_of(one.pod), name_of(one.pod), workload_of(one.pod), prediction)

    return DrainForecast([NodeForecast(name, [staying(one) for one in on_it]) for name, on_it in pods.items()])
