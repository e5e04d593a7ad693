"""The diagnosis_info module."""

from __future__ import annotations

from .._engine.diagnosis import diagnose, open_dump
from .._kube.run import ClusterRun
from .._model.errors import NodecareError
from .._model.settings import Host, Settings


def report_diagnosis(run: ClusterRun) -> None:
    settings = _settings(run)
    source = open_dump(settings.must_gather, settings, run.progress) if settings.must_gather else run.client
    run.result.update(diagnose(source, settings, run.params["node_facts"]).to_json())


def _settings(run: ClusterRun) -> Settings:
    params = run.params
    if isinstance(params["settings_from"], dict):
        return Settings.from_json(params["settings_from"])
    if params["settings_from"]:
        raise NodecareError("settings_from is for the collection's own roles. Leave it out.")
    hosts = {
        name: Host((entry or {}).get("node_name"), (entry or {}).get("address"))
        for name, entry in (params["node_facts"] or {}).items()
    }
    return Settings(
        areas=tuple(params["areas"] or ()),
        nodes=tuple(params["nodes"] or ()),
        must_gather=params["must_gather"],
        rules=tuple(params["rules"] or ()),
        ignore=tuple(params["ignore"] or ()),
        desired=params["desired"] or {},
        hosts=hosts,
        limit=tuple(hosts) if params["only_hosts"] else None,
    )
