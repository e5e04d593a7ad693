"""What a module file declares, and running it as an ordinary Ansible module."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Callable

from ansible.module_utils.basic import AnsibleModule

from .._model.data import Json
from .._model.run import OVERRIDE_OPTION, Run


@dataclass(frozen=True)
class Module:
    """A module that runs on a node."""

    work: Callable[[Any], None]
    options: Json
    changes: bool = True
    rules: Json = field(default_factory=dict)  # required_if, mutually_exclusive and the like.

    @property
    def argument_spec(self) -> Json:
        return {**self.options, **(OVERRIDE_OPTION if self.changes else {})}

    def start(self, params: Json, check_mode: bool, progress: Callable[[str], None]) -> Run:
        return Run(params, check_mode, progress)

    def main(self) -> None:
        module = self._ansible_module()
        run = self.start(dict(module.params), module.check_mode, lambda message: None)
        if isinstance(module.params.get("kubeconfig"), dict):
            # Marking the option no_log would blank every word of it, such as "v1", all over the result.
            module.params["kubeconfig"] = "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"
        result = run.outcome(self.work, module._diff)
        for warning in run.warnings:
            module.warn(warning)
        if result.pop("failed", False):
            module.fail_json(**result)
        module.exit_json(**result)

    def _ansible_module(self) -> Any:
        class Unlogged(AnsibleModule):  # type: ignore[misc]
            def _log_invocation(self) -> None:
                """An inline kubeconfig must not reach the node's journal."""

        module_type = Unlogged if "kubeconfig" in self.argument_spec else AnsibleModule
        return module_type(argument_spec=self.argument_spec, supports_check_mode=True, **self.rules)
