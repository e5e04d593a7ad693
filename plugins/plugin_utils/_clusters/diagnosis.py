"""One cluster's whole run, from its host's variables to its saved report."""

from __future__ import annotations

import os
from dataclasses import replace

from ...module_utils._ansible.diagnosis_info import report_diagnosis
from ...module_utils._engine.baseline import with_baseline
from ...module_utils._engine.verification import unbegun, verify
from ...module_utils._kube.run import ClusterRun
from ...module_utils._model.diagnosis import Diagnosis
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.plan import Plan
from ...module_utils._model.report import Report
from ...module_utils._model.settings import Purpose, Settings
from ...module_utils._model.text import listed, printable
from ...module_utils._model.wording import in_variables
from .._controller import environment_added
from .._terminal import say_progress
from .._variables.clusters import SOURCES, OneCluster
from .._variables.settings import read_settings, run_value
from .._writers.files import save
from .._writers.index import DATA, folder_of
from .result import ClusterResult

# Any other K8S_AUTH_ variable is one cluster's address or credential, and must not be used for all of them.
_FOR_ANY_CLUSTER = ("K8S_AUTH_KUBECONFIG", "K8S_AUTH_PROXY", "K8S_AUTH_NO_PROXY", "K8S_AUTH_PERSIST_CONFIG")


def diagnose_cluster(cluster: OneCluster, purpose: Purpose) -> ClusterResult:
    settings = Settings(purpose)
    try:
        settings = read_settings(cluster, purpose, ["forecast"] if purpose is Purpose.FORECAST else [])
        report = verify(settings, _diagnosis(cluster, settings), Plan())
    except NodecareError as error:
        report = _unread(settings, str(error))
    return _saved(cluster, report, settings)


def report_unread(cluster: OneCluster, why: str) -> ClusterResult:
    """For a cluster whose task ended with no result."""
    return _saved(cluster, _unread(Settings(), why), Settings())


def _diagnosis(cluster: OneCluster, settings: Settings) -> Diagnosis:
    name, kubeconfig = cluster.host.name, run_value(cluster, "kubeconfig")
    if not (kubeconfig or settings.context or settings.must_gather):
        raise NodecareError(f"The host {name} names no cluster. Give it one of {listed(SOURCES)}.")
    login = {"kubeconfig": kubeconfig, "context": settings.context, "cluster_id": settings.cluster_id}
    params = {**login, "settings_from": settings.to_json(), "node_facts": None}
    run = ClusterRun(params, check_mode=True, progress=lambda message: say_progress(name, in_variables(message)))
    others = (key for key in os.environ if key.startswith("K8S_AUTH_") and not key.startswith(_FOR_ANY_CLUSTER))
    with environment_added(dict.fromkeys(others, "")):
        result = run.outcome(report_diagnosis, with_diff=False)
    if result.get("failed"):
        raise NodecareError(result["msg"])
    return Diagnosis.from_json(result)


def _unread(settings: Settings, why: str) -> Report:
    return unbegun(settings, printable(in_variables(why)), check_mode=False)


def _own_baseline(cluster: OneCluster) -> str | None:
    """The variable names the folder of an earlier run of all the clusters, its index, or this cluster's report."""
    path: str | None = run_value(cluster, "baseline")
    if path is None or (path.endswith(".json") and os.path.basename(path) != DATA):
        return path
    return os.path.join(path.removesuffix(DATA), folder_of(cluster.host.name), "report.json")


def _saved(cluster: OneCluster, report: Report, settings: Settings) -> ClusterResult:
    report = replace(report, cluster=replace(report.cluster, name=cluster.host.name))
    report = with_baseline(report, replace(settings, baseline=_own_baseline(cluster))).cleaned()
    result = ClusterResult.of(cluster.host.name, report)
    if folder := run_value(cluster, "report_dir"):
        try:
            save(report, os.path.join(folder, folder_of(result.name)))
        except NodecareError as error:
            return replace(result, failure=" ".join(filter(None, (result.failure, str(error)))))
    return result
