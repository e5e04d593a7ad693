"""Finding the user's files of tasks, and having Ansible parse them before any node is touched."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from ansible.errors import AnsibleError
from ansible.playbook.block import Block

from ...module_utils._domain.campaigns.record import digest
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.options import as_switch
from ...module_utils._model.settings import NODE_SETTINGS, Form, NodeSettings, Setting
from .._controller import plain

_SETTINGS = [setting for setting in NODE_SETTINGS if setting.form is Form.TASKS]
_BLOCKS = ("block", "rescue", "always")


class TaskFiles:
    def __init__(self, task: Any, playbook_dir: str, skipped_tags: Collection[str]) -> None:
        self._task, self._folders = task, (playbook_dir, os.getcwd())
        self._skipped_tags = set(skipped_tags) - {"node_facts"}
        self._found: dict[tuple[str, str], str] = {}
        self._contents: dict[str, str] = {}

    def resolved(self, own: NodeSettings) -> NodeSettings:
        given = [(setting, path) for setting in _SETTINGS if (path := getattr(own, setting.name))]
        paths: dict[str, Any] = {setting.name: self._checked(setting, path) for setting, path in given}
        return replace(own, **paths)

    def digest_of(self, own: NodeSettings) -> str:
        """Of the work itself, whatever its files are called and however they are laid out."""
        files = (own.tasks_before, own.tasks, own.tasks_after)
        return digest(json.dumps([own.reboot, *(self._contents.get(path or "") for path in files)]))

    def _checked(self, setting: Setting, given: str) -> str:
        if (setting.name, given) not in self._found:
            folders = [*(os.path.join(role, "tasks") for role in self._task.get_search_path()), *self._folders]
            # Ours is not the playbook that the user has files beside.
            places = [os.path.join(folder, os.path.expanduser(given)) for folder in folders if not _is_ours(folder)]
            path = next(filter(os.path.isfile, places), None)
            if path is None:
                raise NodecareError(
                    f"{setting.variable} is {given}, and there is no such file. Give its full path, "
                    "or one from your playbook's folder or the current one."
                )
            self._parse(setting, path)
            self._found[setting.name, given] = os.path.abspath(path)
        return self._found[setting.name, given]

    def _parse(self, setting: Setting, path: str) -> None:
        loader, what = self._task.get_loader(), f"{setting.variable} names {path}, which"
        try:
            tasks = loader.load_from_file(path) or []
            if not isinstance(tasks, list) or any(isinstance(task, dict) and "hosts" in task for task in tasks):
                raise NodecareError(f"{what} is not a list of tasks. Give only the tasks, without a play around them.")
            if not tasks:
                raise NodecareError(f"{what} has no task. Add the work to it, or unset the variable.")
            walked = list(self._walk(tasks, os.path.dirname(path), {path}))
            if hazard := next(filter(None, (self._hazard(setting, task) for task in walked)), None):
                raise NodecareError(f"{what} has {hazard}")
            self._contents[os.path.abspath(path)] = json.dumps(plain(walked), sort_keys=True)
            manager = self._task.get_variable_manager()
            block = {"block": list(_without_imports(tasks))}
            Block.load(block, self._task.get_play(), variable_manager=manager, loader=loader)
        except AnsibleError as error:
            raise NodecareError(f"{what} Ansible cannot read: {' '.join(str(error).split())[:400]}") from None

    def _walk(self, tasks: Any, folder: str, within: set[str]) -> Iterator[dict[str, Any]]:
        """Also into blocks, and into the files that it includes by a plain name."""
        if isinstance(tasks, list):
            for task in (task for task in tasks if isinstance(task, dict)):
                yield task
                for key in _BLOCKS:
                    yield from self._walk(task.get(key), folder, within)
                path = _included_file(task, folder)
                if path and path not in within:
                    included = self._task.get_loader().load_from_file(path)
                    yield from self._walk(included, os.path.dirname(path), {*within, path})

    def _hazard(self, setting: Setting, task: dict[str, Any]) -> str | None:
        """What would leave a node without some of its tasks, and unnoticed."""
        if "run_once" in task and as_switch(task["run_once"]) is not False and setting.name != "tasks_gate":
            return "a task with run_once, which all but one node of a batch would miss. Remove that."
        ending = str(_argument(task, "meta"))
        if ending.startswith("end_"):
            return f"meta: {ending}, which would end the campaign with its node still out. Use when, or fail."
        tags = task.get("tags") or []
        tags = {str(tag).strip() for tag in (tags if isinstance(tags, list) else str(tags).split(","))}
        if skipped := tags & self._skipped_tags:
            return f"a task that --skip-tags {min(skipped)} leaves out, so its nodes would be done without it."
        is_opaque = any(_argument(task, action) for action in ("include_role", "import_role")) or "{" in str(
            _argument(task, "include_tasks") or _argument(task, "import_tasks")
        )
        if is_opaque and self._skipped_tags:
            return "an include from which --skip-tags may leave tasks out unseen. Run without that option."
        return None


def _argument(task: dict[str, Any], action: str) -> Any:
    """Of a built-in action, if the task is one."""
    given = next((value for key, value in task.items() if str(key).rpartition(".")[2] == action), None)
    return given.get("file", given) if isinstance(given, dict) else given


def _included_file(task: dict[str, Any], folder: str) -> str | None:
    name = _argument(task, "include_tasks") or _argument(task, "import_tasks")
    path = os.path.normpath(os.path.join(folder, str(name)))
    return path if name and os.path.isfile(path) else None


def _without_imports(tasks: list[Any]) -> Iterator[Any]:
    """What an import names can only be found from within the real include."""
    for task in tasks:
        if not isinstance(task, dict):
            yield task
        elif not any(str(key).endswith(("import_tasks", "import_role")) for key in task):
            blocks = (key for key in _BLOCKS if isinstance(task.get(key), list))
            yield {**task, **{key: list(_without_imports(task[key])) for key in blocks}}


def _is_ours(folder: str) -> bool:
    return "/ansible_collections/nodecare/core/" in f"{folder}/"
