# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs a step of a campaign's state machine, with the receipts that the hosts have signed."""

from __future__ import annotations

import dataclasses
from pathlib import Path

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._engine.loading import load_areas
from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.run import Run
from ..plugin_utils._campaign.files import NOTEBOOK, forget_campaign
from ..plugin_utils._campaign.keeper import start_keeper
from ..plugin_utils._campaign.last_words import prepare_last_words
from ..plugin_utils._campaign.receipts import receipt_for
from ..plugin_utils._task_failure import describe_failure
from ..plugin_utils._variables.registered import Registered
from .run_on_cluster import ActionModule as ClusterAction

_ROLES = Path(__file__).parents[2] / "roles"
load_areas(["health"])  # Before Ansible forks, so that it is compiled once and not for each gate.


class ActionModule(ClusterAction):
    def _arguments(self, module: ClusterModule, variables: Json, task_vars: Json) -> Json:
        arguments = {**super()._arguments(module, variables, task_vars), "notebook": NOTEBOOK.path}
        registered = Registered(task_vars)
        settings, diagnosis = registered.settings(), registered.diagnosis()
        if arguments["step"] == "start" and settings and diagnosis:
            forget_campaign()
            if not self._runs_here(task_vars):
                raise NodecareError("localhost has a connection to another machine, and this runs on the controller.")
            prepare_last_words(settings, diagnosis.cluster)
            if repair := arguments.get("repair"):
                files = {
                    name: str(_ROLES / repair["role"] / "tasks" / repair[name]) for name in ("tasks", "reboot_tasks")
                }
                return {**arguments, "repair": {**repair, **files}}
            scope = diagnosis.scope
            hosts = {name: scope.members[name].host for name in scope.names}
            return {**arguments, "hosts": {**hosts, **dict.fromkeys(scope.gone)}}
        if not NOTEBOOK.exists():
            raise NodecareError(describe_failure(registered.result("nodecare_directions")))
        receipts = {order.id: receipt_for(order, registered) for order in NOTEBOOK.read().orders}
        signed = {order: dataclasses.asdict(receipt) for order, receipt in receipts.items() if receipt}
        handlers = [str(handler.name) for block in self._task.get_play().handlers for handler in block.block]
        # The cluster's id was checked at the start, and its API server may be away for a reboot now.
        return {**arguments, "receipts": signed, "handlers": handlers, "cluster_id": None}

    def _speaker(self, name: str) -> str:
        return "maintain"

    def _outlive_the_task(self, name: str, run: Run) -> None:
        if run.params["step"] == "start" and not run.check_mode and (state := NOTEBOOK.read()).orders:
            start_keeper(dict(run.params), state)
