"""The diagnosis_info module."""

from __future__ import annotations

from .._engine.diagnosis import diagnose, open_dump
from .._engine.registry import NAMES
from .._kube.run import ClusterRun
from .._model.errors import NodecareError
from .._model.settings import Host, Settings

DIAGNOSIS_OPTIONS = {
    "areas": {"type": "list", "elements": "str", "choices": list(NAMES)},
    "nodes": {"type": "list", "elements": "str"},
    "node_facts": {"type": "dict"},
    "node_facts_from": {"type": "str"},
    "settings_from": {"type": "raw"},
    "only_hosts": {"type": "bool", "default": False},
    "desired": {"type": "dict"},
    "state_name": {"type": "str"},
    "rules": {"type": "list", "elements": "dict"},
    "causes": {"type": "list", "elements": "dict"},
    "ignore": {"type": "list", "elements": "dict"},
}


def report_diagnosis(run: ClusterRun) -> None:
    settings = settings_of(run)
    source = open_dump(settings.must_gather, settings, run.progress) if settings.must_gather else run.client
    run.result.update(diagnose(source, settings, run.params["node_facts"]).to_json())


def settings_of(run: ClusterRun) -> Settings:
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
        must_gather=params.get("must_gather"),
        cluster_id=params["cluster_id"],
        rules=tuple(params["rules"] or ()),
        causes=tuple(params["causes"] or ()),
        ignore=tuple(params["ignore"] or ()),
        desired=params["desired"] or {},
        state_name=params["state_name"],
        hosts=hosts,
        limit=tuple(hosts) if params["only_hosts"] else None,
    )
