# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs a cluster module inside the controller when its task is local: faster, and able to print progress.

meta/runtime.yml routes every cluster module here.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Mapping
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.module_utils.common.parameters import remove_values
from ansible.plugins.action import ActionBase

from ..module_utils._ansible.cluster_module import ClusterModule
from ..module_utils._model.data import Json, dig
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.run import Run
from ..module_utils._model.settings import PREFIX
from ..module_utils._model.text import printable
from ..module_utils._model.wording import in_variables
from ..plugin_utils._cautions import note_cautions
from ..plugin_utils._controller import environment_added, plain, preload_the_client
from ..plugin_utils._gathered import gathered_facts
from ..plugin_utils._lease_keeper import keep_leases
from ..plugin_utils._login import with_inventory_login
from ..plugin_utils._playbook_process import end_with_the_playbook, run_identity
from ..plugin_utils._terminal import say_progress
from ..plugin_utils._variables.play import HostVariables, PlayHosts
from ..plugin_utils._variables.registered import RUN, Registered

preload_the_client()

_OPTIONS_WITH_VARIABLES = ("kubeconfig", "context", "cluster_id", "manifests_dir")


class ActionModule(ActionBase):
    _supports_async = True

    def run(self, tmp: None = None, task_vars: Json | None = None) -> Json:
        super().run(tmp, task_vars)
        name = self._task.action.rpartition(".")[2]
        module: ClusterModule = importlib.import_module(f"..modules.{name}", __package__).MODULE
        task_vars = task_vars or {}
        try:
            variables = self._variables(task_vars)
            arguments = self._arguments(module, variables, task_vars)
        except NodecareError as error:
            return {"failed": True, "msg": str(error)}
        if self._runs_here(task_vars):
            arguments = with_inventory_login(arguments, variables["inventory"])
            if not self._task.async_val:
                return self._run_here(name, module, arguments, _in_our_role(task_vars))
        wrap_async = bool(self._task.async_val) and not self._connection.has_native_async
        return dict(
            self._execute_module(f"nodecare.core.{name}", arguments, task_vars=task_vars, wrap_async=wrap_async)
        )

    def _runs_here(self, task_vars: Json) -> bool:
        if self._connection.transport == "local":
            return True
        if not (_in_our_role(task_vars) and self._task.delegate_to == "localhost"):
            return False
        # With "-i localhost," Ansible would connect to the controller over SSH.
        own = task_vars["hostvars"].raw_get("localhost")
        return "ansible_connection" not in own and "ansible_host" not in own

    def _variables(self, task_vars: Json) -> Json:
        """In our roles they are the run's, whichever host has set them. Elsewhere they are this host's."""
        if _in_our_role(task_vars):
            play, login = PlayHosts(self._task, self._templar, task_vars), plain(task_vars[RUN]["login"])
            return {
                **login,
                "inventory": None,
                **{name: play.of(host).get(PREFIX + name) for name, host in login["hosts"].items()},
            }
        own = HostVariables(task_vars.get("inventory_hostname", ""), task_vars, self._templar, lenient=False)
        return {name: own.get(PREFIX + name) for name in (*_OPTIONS_WITH_VARIABLES, "must_gather", "inventory")}

    def _arguments(self, module: ClusterModule, variables: Json, task_vars: Json) -> Json:
        # As a module in its own process gets them. Ansible's subclasses of str break parts of the standard library.
        arguments: Json = plain(self._task.args)
        for option in _OPTIONS_WITH_VARIABLES:
            if option in module.argument_spec and not arguments.get(option) and variables.get(option):
                arguments[option] = variables[option]
        if module.governed and variables.get("state_name"):
            arguments["state_name"] = variables["state_name"]
        if "holder" in module.options and not arguments.get("holder"):
            arguments["holder"] = run_identity()
        if module.changes and variables.get("manifests_dir") and not module.declarative:
            # In this mode only files change, so a module that has no manifest just says what it would do.
            self._task.check_mode = True
        if module.changes and variables.get("must_gather"):
            raise NodecareError(
                "nodecare_must_gather is set, and a dump cannot be changed. Unset it to work on a cluster."
            )
        if "settings_from" in module.options and arguments.get("settings_from"):
            arguments["settings_from"] = Registered(task_vars).settings_json(arguments["settings_from"])
        if "node_facts_from" in module.options and arguments.get("node_facts_from"):
            hosts = dig(arguments, "settings_from", "hosts")
            arguments["node_facts"] = gathered_facts(task_vars, arguments.pop("node_facts_from"), hosts)
        return arguments

    def _speaker(self, name: str) -> str:
        return name

    def _outlive_the_task(self, name: str, run: Run) -> None:
        """Only the controller can start the renewal of a Lease."""
        if name == "node_lease" and run.params["state"] == "present" and run.changed:
            keep_leases(run, [run.params["name"].strip()], run.params["duration"])

    def _run_here(self, name: str, module: ClusterModule, arguments: Json, in_our_role: bool) -> Json:
        validated = ArgumentSpecValidator(module.argument_spec, **module.rules).validate(arguments)
        secrets = set(_no_log_values(module.argument_spec, arguments))

        def hidden(value: Any) -> Any:
            return remove_values(value, secrets) if secrets else value

        said: set[str] = set()

        def progress(message: str) -> None:
            said.add(printable(message))
            if not self._task.no_log:
                say_progress(self._speaker(name), hidden(in_variables(message) if in_our_role else message))

        if validated.error_messages:
            return {"failed": True, "msg": hidden(f"{name}: {'; '.join(validated.error_messages)}")}
        run = module.start(validated.validated_parameters, self._task.check_mode, progress)
        environment: Json = {}
        self._compute_environment_string(environment)
        end_with_the_playbook()
        with environment_added(environment):
            result = run.outcome(module.work, self._task.diff)
            self._outlive_the_task(name, run)
        if in_our_role and name in ("node_drain", "run_campaign") and run.changed and not run.check_mode:
            note_cautions(hidden([in_variables(one) for one in run.warnings]))
        # In a role, a warning that was printed before the work began is not printed again after it.
        warnings = [in_variables(one) for one in run.warnings if one not in said] if in_our_role else run.warnings
        if warnings:
            result["warnings"] = warnings
        if in_our_role and "msg" in result:
            result["msg"] = in_variables(result["msg"])
        return dict(hidden(result))


def _in_our_role(task_vars: Json) -> bool:
    return task_vars.get("ansible_collection_name") == "nodecare.core" and "login" in task_vars.get(RUN, ())


def _no_log_values(options: Json, values: Json) -> Iterator[str]:
    for name, option in options.items():
        value = values.get(name)
        if option.get("no_log") and value:
            yield str(value)
        elif "options" in option and isinstance(value, Mapping):
            yield from _no_log_values(option["options"], dict(value))
