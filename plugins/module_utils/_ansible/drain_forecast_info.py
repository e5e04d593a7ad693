"""The drain_forecast_info module."""

from __future__ import annotations

from .._engine.diagnosis import diagnose, open_dump
from .._kube.run import ClusterRun
from .._model.errors import NodecareError
from .._model.settings import NodeSettings, Purpose, Settings


def report_forecast(run: ClusterRun) -> None:
    params = run.params
    if params["nodes"] == []:
        raise NodecareError("nodes is an empty list. Name at least one node, or leave it out to mean all.")
    own = NodeSettings(
        allow=tuple(consent for consent in ("stop_vms", "surge") if params[consent]),
        drain_timeout=params["timeout"],
        force=params["force"],
        delete_emptydir_data=params["delete_emptydir_data"],
        pod_selectors=tuple(params["pod_selectors"]),
    )
    settings = Settings(
        Purpose.FORECAST,
        areas=("forecast",),
        nodes=tuple(params["nodes"] or ()),
        selector=params["selector"],
        scenario=params["scenario"],
        pool=params["pool"],
        together=params["together"],
        cluster_id=params["cluster_id"],
        without_host=own,
    )
    source = open_dump(params["must_gather"], settings, run.progress) if params["must_gather"] else run.client
    diagnosis = diagnose(source, settings)
    run.result.update(
        {part: value for part, value in diagnosis.to_json().items() if part in ("findings", "skipped_checks")},
        workloads=[one.to_json() for one in diagnosis.workloads],
        nodes=[node.to_json() for node in diagnosis.forecast_in_full],
    )
