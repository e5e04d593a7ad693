# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps of diagnose_clusters. Ansible's forks read the clusters in parallel."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace

from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.settings import Purpose
from ..module_utils._model.text import listed
from ..plugin_utils._clusters.diagnosis import diagnose_cluster, report_unread
from ..plugin_utils._clusters.result import ClusterResult, why_they_fail
from ..plugin_utils._controller import environment_added, preload_the_client
from ..plugin_utils._playbook_process import end_with_the_playbook
from ..plugin_utils._role_step import RoleStep
from ..plugin_utils._terminal import Line, say
from ..plugin_utils._variables.clusters import SOURCES, OneCluster, cluster_hosts, source_of
from ..plugin_utils._variables.play import LOCAL_NAMES, PlayHosts
from ..plugin_utils._variables.registered import Registered
from ..plugin_utils._variables.settings import require_writable, run_value
from ..plugin_utils._writers.index import PAGE, save_index, summary_lines, totals

preload_the_client()

READ = "nodecare_cluster_read"


class ActionModule(RoleStep):
    def step(self, play: PlayHosts, registered: Registered) -> Json:
        step = self._task.args["step"]
        if step == "begin":
            return _begin(play)
        return self._read(play) if step == "read" else _finish(play, registered)

    def _read(self, play: PlayHosts) -> Json:
        name = play.task_vars["inventory_hostname"]
        if name in LOCAL_NAMES:
            return {"skipped": True}
        purpose = Purpose(self._task.args.get("purpose", "diagnose"))
        environment: Json = {}
        self._compute_environment_string(environment)
        end_with_the_playbook()
        with environment_added(environment):
            return {"result": diagnose_cluster(OneCluster(play, name), purpose).to_json()}


def _begin(play: PlayHosts) -> Json:
    if not any(map(source_of, cluster_hosts((*play.now, *play.later)))):
        raise NodecareError(
            f"No host of the inventory names a cluster. Give -i an inventory in which each host has one of "
            f"{listed(SOURCES)}. For the nodes of a single cluster, run nodecare.core.diagnose."
        )
    require_writable(run_value(play, "report_dir"))
    return {}


def _finish(play: PlayHosts, registered: Registered) -> Json:
    results = []
    for host in cluster_hosts(play.now):
        read = registered.of_host(host.name, READ) or {}
        if "result" in read:
            results.append(ClusterResult.from_json(read["result"]))
        elif read.get("failed"):
            results.append(report_unread(OneCluster(play, host.name), str(read.get("msg"))))
    if not results:
        return {"failure": None, "artifacts": {"nodecare_summary": totals(results)}}
    say("", *summary_lines(results))
    failure = why_they_fail(results)
    if folder := run_value(play, "report_dir"):
        try:
            save_index(results, folder)
            say(f"Index: {os.path.join(folder, PAGE)}")
        except NodecareError as error:
            say(Line("FAILED", str(error)))
            failure = failure or str(error)
    else:
        say("For each cluster's full report, set nodecare_report_dir.")
    return {"failure": failure, "artifacts": _artifacts(results)}


def _artifacts(results: Sequence[ClusterResult]) -> Json:
    """AWX merges the artifacts of a job's slices by their top-level names, so each cluster has its own."""
    own = {_artifact_name(one.name): replace(one, groups=one.groups[:10], metrics=()).to_json() for one in results}
    return {"nodecare_summary": totals(results), **own}


def _artifact_name(host: str) -> str:
    name = "nodecare_result_" + re.sub(r"\W", "_", host, flags=re.ASCII)
    # a.b and a_b must not take the name of a-b.
    return name if re.fullmatch(r"[A-Za-z0-9-]+", host) else f"{name}_{hashlib.sha256(host.encode()).hexdigest()[:6]}"
