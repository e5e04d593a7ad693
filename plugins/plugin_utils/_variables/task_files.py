"""Finding the user's files of tasks, and having Ansible parse them before any node is touched."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ansible.errors import AnsibleError
from ansible.playbook.block import Block

from ...module_utils._model.errors import NodecareError
from ...module_utils._model.settings import NODE_SETTINGS, Form, NodeSettings, Setting

_SETTINGS = [setting for setting in NODE_SETTINGS if setting.form is Form.TASKS]


class TaskFiles:
    def __init__(self, task: Any, playbook_dir: str) -> None:
        self._task, self._folders = task, (playbook_dir, os.getcwd())
        self._found: dict[str, str] = {}

    def resolved(self, own: NodeSettings) -> NodeSettings:
        given = [(setting, path) for setting in _SETTINGS if (path := getattr(own, setting.name))]
        paths: dict[str, Any] = {setting.name: self._checked(setting, path) for setting, path in given}
        return replace(own, **paths)

    def _checked(self, setting: Setting, given: str) -> str:
        if given not in self._found:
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
            self._found[given] = os.path.abspath(path)
        return self._found[given]

    def _parse(self, setting: Setting, path: str) -> None:
        loader, what = self._task.get_loader(), f"{setting.variable} names {path}, which"
        try:
            tasks = loader.load_from_file(path) or []
            if not isinstance(tasks, list) or any(isinstance(task, dict) and "hosts" in task for task in tasks):
                raise NodecareError(f"{what} is not a list of tasks. Give only the tasks, without a play around them.")
            manager = self._task.get_variable_manager()
            block = {"block": list(_without_imports(tasks))}
            Block.load(block, self._task.get_play(), variable_manager=manager, loader=loader)
        except AnsibleError as error:
            raise NodecareError(f"{what} Ansible cannot read: {' '.join(str(error).split())[:400]}") from None


def _without_imports(tasks: list[Any]) -> Iterator[Any]:
    """What an import names can only be found from within the real include."""
    for task in tasks:
        if not isinstance(task, dict):
            yield task
        elif not any(str(key).endswith(("import_tasks", "import_role")) for key in task):
            blocks = (key for key in ("block", "rescue", "always") if isinstance(task.get(key), list))
            yield {**task, **{key: list(_without_imports(task[key])) for key in blocks}}


def _is_ours(folder: str) -> bool:
    return "/ansible_collections/nodecare/core/" in f"{folder}/"
