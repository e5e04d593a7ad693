# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs a cluster module inside the controller when its task is local: faster, and able to print progress.

meta/runtime.yml routes every cluster module here. Ansible wants an action to bear the name of a module, hence this one.
"""

from __future__ import annotations

import importlib
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.module_utils.common.parameters import remove_values
from ansible.plugins.action import ActionBase

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._kube.auth import preload_kubeconfig_reader
from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError
from ..plugin_utils._controller import Variables, environment_added, say
from ..plugin_utils._gathered import gathered_facts
from ..plugin_utils._lease_keeper import keep_lease
from ..plugin_utils._login import with_inventory_login
from ..plugin_utils._playbook_process import end_with_the_playbook, run_identity

preload_kubeconfig_reader()

_OPTIONS_WITH_VARIABLES = ("kubeconfig", "context", "cluster_id", "manifests_dir")


class ActionModule(ActionBase):
    _supports_async = True

    def run(self, tmp: None = None, task_vars: Json | None = None) -> Json:
        super().run(tmp, task_vars)
        name = self._task.action.rpartition(".")[2]
        module: ClusterModule = importlib.import_module(f"..modules.{name}", __package__).MODULE
        variables = Variables(self._templar, task_vars or {})
        try:
            arguments = self._arguments(module, variables)
        except NodecareError as error:
            return {"failed": True, "msg": str(error)}
        if self._connection.transport == "local":
            arguments = with_inventory_login(arguments, variables.registered("nodecare_inventory"))
            if not self._task.async_val:
                return self._run_here(name, module, arguments)
        wrap_async = bool(self._task.async_val) and not self._connection.has_native_async
        try:
            result: Json = self._execute_module(
                f"nodecare.core.{name}", arguments, task_vars=task_vars, wrap_async=wrap_async
            )
        finally:
            if not wrap_async:
                self._remove_tmp_path(self._connection._shell.tmpdir)
        return result

    def _arguments(self, module: ClusterModule, variables: Variables) -> Json:
        arguments = dict(self._task.args)
        for option in _OPTIONS_WITH_VARIABLES:
            if (
                option in module.argument_spec
                and not arguments.get(option)
                and (value := variables.get(f"nodecare_{option}"))
            ):
                arguments[option] = value
        if "holder" in module.options and not arguments.get("holder"):
            arguments["holder"] = run_identity()
        if module.changes and variables.get("nodecare_manifests_dir") and not module.declarative:
            # In this mode only files change, so a module that has no manifest just says what it would do.
            self._task.check_mode = True
        if module.changes and variables.get("nodecare_must_gather"):
            raise NodecareError(
                "nodecare_must_gather is set, and a dump cannot be changed. Unset it to work on a cluster."
            )
        if "node_facts_from" in module.options and arguments.get("node_facts_from"):
            arguments["node_facts"] = gathered_facts(variables, arguments.pop("node_facts_from"))
        return arguments

    def _run_here(self, name: str, module: ClusterModule, arguments: Json) -> Json:
        validated = ArgumentSpecValidator(module.argument_spec, **module.rules).validate(arguments)

        def hidden(value: Any) -> Any:
            return remove_values(value, validated._no_log_values) if validated._no_log_values else value

        def progress(message: str) -> None:
            if not self._task.no_log:
                say(f"{name}: {hidden(message)}")

        if validated.error_messages:
            return {"failed": True, "msg": hidden(f"{name}: {'; '.join(validated.error_messages)}")}
        run = module.start(validated.validated_parameters, self._task.check_mode, progress)
        environment: Json = {}
        self._compute_environment_string(environment)
        end_with_the_playbook()
        with environment_added(environment):
            result = run.outcome(module.work, self._task.diff)
            if name == "node_lease":  # Renewal outlives the task, so only the controller can start it.
                keep_lease(run)
        if run.warnings:
            result["warnings"] = run.warnings
        return dict(hidden(result))
