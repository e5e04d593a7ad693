# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: summary
type: stdout
short_description: Progress, failures and the closing summary, without task banners
version_added: 0.2.0
author: nodecare contributors (!UNKNOWN)
description:
  - Prints what the collection's playbooks have to say, wrapped to the terminal and coloured by severity.
  - Of any task it shows only a failure that no report explains, warnings, C(debug) messages and, with C(--diff), diffs.
  - Choose it with E(ANSIBLE_STDOUT_CALLBACK=nodecare.core.summary), or with C(stdout_callback) in C(ansible.cfg).
extends_documentation_fragment:
  - ansible.builtin.result_format_callback
"""

from typing import Any

from ansible.plugins.callback import CallbackBase

from ..module_utils._model.secrets import masked
from ..plugin_utils._task_failure import describe_failure
from ..plugin_utils._terminal import Line, Terminal, say

_MOST_FAILURES = 10
_VERDICT_TASK = "Fail on what remains"


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "nodecare.core.summary"

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        Terminal.take_over()
        self._for_the_report: list[str] = []
        self._said: set[str] = set()
        self._has_reported = False

    def v2_runner_on_ok(self, result: Any) -> None:
        task, outcome = _task_and_outcome(result)
        self._handle_warnings(outcome)
        if task.action.endswith(".run_report") or (task.action.endswith(".run_clusters") and "artifacts" in outcome):
            self._for_the_report, self._has_reported = [], True
        elif task.action.rpartition(".")[2] == "debug":
            for shown in outcome.get("results") or [outcome]:
                self._clean_results(shown, task.action)
                say(f"{_host_of(result)}: {shown['msg'] if 'msg' in shown else self._dump_results(shown)}")

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._handle_warnings(_task_and_outcome(result)[1])
        if not ignore_errors:
            self._failed(result)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        if not _task_and_outcome(result)[0].ignore_unreachable:
            self._failed(result)

    def v2_on_file_diff(self, result: Any) -> None:
        outcome = _task_and_outcome(result)[1]
        for one in outcome.get("results") or [outcome]:
            if isinstance(one, dict) and one.get("changed") and one.get("diff"):
                self._display.display(masked(self._get_diff(one["diff"])))

    def v2_playbook_on_stats(self, stats: Any) -> None:
        for failure in self._for_the_report:
            self._say_once(failure)
        if not self._has_reported and not self._said:
            say(f"nodecare: no task failed, and {sum(stats.changed.values())} made a change")

    def _failed(self, result: Any) -> None:
        task, outcome = _task_and_outcome(result)
        failure = f"{_host_of(result)}, {task.name or task.action}: {describe_failure(outcome)}"
        if not _is_in_our_role(task):
            self._say_once(failure)
        elif task.name != _VERDICT_TASK:
            self._for_the_report.append(failure)

    def _say_once(self, failure: str) -> None:
        if failure not in self._said and len(self._said) <= _MOST_FAILURES:
            say(
                Line(
                    "FAILED", failure if len(self._said) < _MOST_FAILURES else "More tasks failed, which are not shown."
                )
            )
        self._said.add(failure)


def _task_and_outcome(result: Any) -> tuple[Any, Any]:
    # ansible-core 2.19 gave these public names.
    return (result.task, result.result) if hasattr(result, "task") else (result._task, result._result)


def _host_of(result: Any) -> str:
    return str((result.host if hasattr(result, "host") else result._host).get_name())


def _is_in_our_role(task: Any) -> bool:
    return getattr(task._role, "_role_collection", None) == "nodecare.core"
