# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs a step of fence_nodes, and says which host of the play runs the power-off tasks of each node."""

from __future__ import annotations

from collections.abc import Mapping

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.settings import Settings
from ..plugin_utils._task_failure import describe_failure
from ..plugin_utils._variables.play import LOCAL_NAMES
from ..plugin_utils._variables.registered import Registered
from .run_on_cluster import ActionModule as ClusterAction


class ActionModule(ClusterAction):
    _orders: Mapping[str, Json] = {}

    def run(self, tmp: None = None, task_vars: Json | None = None) -> Json:
        result = super().run(tmp, task_vars)
        by_host: dict[str, list[Json]] = {}
        for order in (self._orders[name] for name in result.get("to_power_off", ())):
            by_host.setdefault(order["host"], []).append(order)
        return {**result, "orders": by_host}

    def _arguments(self, module: ClusterModule, variables: Json, task_vars: Json) -> Json:
        arguments, registered = super()._arguments(module, variables, task_vars), Registered(task_vars)
        settings, diagnosis = registered.settings(), registered.diagnosis()
        if not (settings and diagnosis):
            raise NodecareError("run_fence is a step of the role fence_nodes. Run that.")
        hosts = {name: _own_host(settings, diagnosis.scope.members[name].host) for name in diagnosis.scope.names}
        per_node = {name: {"override": list(settings.of_host(host).override)} for name, host in hosts.items()}
        arguments.update(name=list(hosts), per_node=per_node, timeout=settings.gate_timeout)
        if arguments["step"] == "vet":
            batch = task_vars["ansible_play_batch"]
            self._orders = {name: _order(settings, name, host, batch) for name, host in hosts.items()}
            return arguments
        receipts = {}
        for host in registered.result("nodecare_vetted")["orders"]:
            for signed in registered.of_host(host, "nodecare_power_offs") or ():
                receipts[signed["node"]] = describe_failure(signed["failure"]) if "failure" in signed else ""
        return {**arguments, "receipts": receipts}

    def _speaker(self, name: str) -> str:
        return "fence_nodes"


def _own_host(settings: Settings, host: str | None) -> str | None:
    return host if host and host in settings.hosts and settings.hosts[host].turn == "now" else None


def _order(settings: Settings, name: str, host: str | None, batch: list[str]) -> Json:
    """Never another node's host, whose variables would name the wrong machine."""
    own, carrier = settings.of_host(host), host or next((one for one in batch if one in LOCAL_NAMES), None)
    if "fence" not in own.allow:
        raise NodecareError(f"Fencing {name} needs consent: add fence to nodecare_allow.")
    if not own.tasks:
        raise NodecareError(
            f"nodecare_tasks is not set. Give a file of tasks that powers {name} off, and fails unless it is off. "
            "On a node that still runs, the out-of-service taint lets two writers corrupt a volume."
        )
    if carrier is None:
        raise NodecareError(f"The play has no host for {name}. Give it one, or use hosts: all:localhost.")
    return {"node": name, "host": str(carrier), "file": own.tasks}
