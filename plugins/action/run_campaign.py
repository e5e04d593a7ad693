# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs a step of a campaign, with what the role's earlier tasks have registered."""

from __future__ import annotations

from ..module_utils._ansible.cluster_module import ClusterModule

# Imported before Ansible forks, so that they are compiled once and not for each of a campaign's many tasks.
from ..module_utils._areas.drain.modules import node_cordon, node_wait  # noqa: F401 # pylint: disable=unused-import
from ..module_utils._areas.health.checks import area  # noqa: F401 # pylint: disable=unused-import
from ..module_utils._engine.campaign import steps  # noqa: F401 # pylint: disable=unused-import
from ..module_utils._model.data import Json
from ..module_utils._model.run import Run
from ..plugin_utils._lease_keeper import keep_leases
from ..plugin_utils._variables.registered import Registered
from .diagnosis_info import ActionModule as ClusterAction


class ActionModule(ClusterAction):
    def _arguments(self, module: ClusterModule, variables: Json, task_vars: Json) -> Json:
        arguments, registered = super()._arguments(module, variables, task_vars), Registered(task_vars)
        if arguments["step"] == "plan" and (diagnosis := registered.diagnosis()):
            scope = diagnosis.scope
            return {**arguments, "hosts": {name: scope.members[name].host for name in scope.names}}
        plan = registered.result("nodecare_campaign_plan") if arguments["step"] in ("begin", "gate", "finish") else {}
        return {**arguments, "nodes": plan.get("nodes"), "unhealthy": plan.get("unhealthy")}

    def _speaker(self, name: str) -> str:
        return "maintain"

    def _outlive_the_task(self, name: str, run: Run) -> None:
        keep_leases(run, run.result.get("claimed", ()))
