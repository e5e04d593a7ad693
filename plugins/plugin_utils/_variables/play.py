"""The hosts of a play, and what each of them would see in this very task.

hostvars lacks the variables of plays, roles and includes, so this asks Ansible's variable manager.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ansible.errors import AnsibleError, AnsibleUndefinedVariable

from ...module_utils._model.data import Json
from ...module_utils._model.errors import NodecareError
from .._controller import plain
from .task_files import TaskFiles

LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
ASKED = "nodecare_asked"  # Registered by a role's first task, for the hosts on which the user's `when` holds.


class HostVariables:
    def __init__(self, name: str, raw: Mapping[str, Any], templar: Any, lenient: bool) -> None:
        self.name, self.raw = name, raw
        self._templar, self._lenient = templar, lenient

    @property
    def stands_for_a_node(self) -> bool:
        return self.name not in LOCAL_NAMES or "nodecare_node_name" in self.raw

    def has(self, variable: str) -> bool:
        return variable in self.raw and self._value(variable) is not _UNDEFINED

    def get(self, variable: str) -> Any:
        """With its templates filled in, as plain data."""
        value = self._value(variable) if variable in self.raw else None
        return None if value is _UNDEFINED else value

    def _value(self, variable: str) -> Any:
        value = self.raw[variable]
        if isinstance(value, str) and "{" not in value:
            return str(value)
        try:
            return plain(self._templar.copy_with_new_env(available_variables=self.raw).template(value))
        except AnsibleError as error:
            # What the hosts of the batch define need not be defined on the others, or on localhost.
            if self._lenient and (isinstance(error, AnsibleUndefinedVariable) or "undefined" in str(error)):
                return _UNDEFINED
            raise NodecareError(f"{variable} has no value on the host {self.name}: {error}") from None


_UNDEFINED = object()


class PlayHosts:
    def __init__(self, task: Any, templar: Any, task_vars: Json) -> None:
        self._task, self._templar, self.task_vars = task, templar, task_vars
        self._manager = task.get_variable_manager()
        self._inventory = self._manager._inventory
        self._known: dict[str, HostVariables] = {}

    @cached_property
    def now(self) -> list[HostVariables]:
        """The hosts of the current batch, less those that the user's `when` leaves out."""
        batch = [self._read(name) for name in self.task_vars["ansible_play_batch"]]
        if not self.task_vars.get(ASKED) or self._included_once():
            return batch
        return [host for host in batch if host.raw.get(ASKED) and not host.raw[ASKED].get("skipped")]

    @cached_property
    def later(self) -> list[HostVariables]:
        """The hosts of the play's other batches."""
        return [self._read(name) for name in self.task_vars["ansible_play_hosts"] if name not in self._batch]

    def outside(self, everywhere: bool) -> Iterator[HostVariables]:
        """The hosts that take no part: those that --limit leaves, or those of the whole inventory."""
        in_play = {host.name for host in (*self.now, *self.later)}
        hosts = self._inventory.get_hosts("all", ignore_limits=everywhere, ignore_restrictions=True)
        return (self._read(host.name) for host in hosts if host.name not in in_play)

    @property
    def names_left_out(self) -> tuple[str, ...]:
        """The hosts of the inventory that --limit excludes."""
        everyone, kept = (
            {str(host.name) for host in self._inventory.get_hosts("all", ignore_limits=whole, ignore_restrictions=True)}
            for whole in (True, False)
        )
        return tuple(sorted(everyone - kept))

    @cached_property
    def task_files(self) -> TaskFiles:
        return TaskFiles(self._task, self.task_vars["playbook_dir"], self.task_vars.get("ansible_skip_tags") or ())

    def refuse_settings_that_defeat_guards(self, runs_users_tasks: bool) -> None:
        play = self._task.get_play()
        if str(play.strategy).endswith(("free", "host_pinned")):
            raise NodecareError(
                f"The play has the strategy {play.strategy}, under which its hosts do not wait for each other's steps. "
                "Give it strategy: linear."
            )
        handlers = [handler for block in play.handlers for handler in block.block]
        if runs_users_tasks and play.ignore_errors and any(handler.ignore_errors for handler in handlers):
            raise NodecareError(
                "The play has ignore_errors, so a handler could fail unseen and its node count as done. "
                "Remove that from the play, or give each handler ignore_errors: false."
            )

    @cached_property
    def localhost(self) -> HostVariables:
        return self._read("localhost")

    def of(self, name: str) -> HostVariables:
        return self._read(name)

    @property
    def limit(self) -> list[str]:
        """The patterns of --limit, with any file of them read."""
        return [str(pattern) for pattern in self._inventory._subset or () if pattern]

    def matches_a_host(self, pattern: str) -> bool:
        return bool(self._inventory.get_hosts(pattern, ignore_limits=True, ignore_restrictions=True))

    def inventory_variables(self, host: HostVariables) -> Mapping[str, Any]:
        """Those of a host that any playbook would see, less what was given with -e."""
        seen, extra = self.task_vars["hostvars"].raw_get(host.name), self._manager.extra_vars
        return {name: value for name, value in seen.items() if name.startswith("nodecare_") and name not in extra}

    def variables_in(self, path: str) -> Json:
        """Empty for a file that is gone, as the pipe of -e @<(...) is."""
        found = self._task.get_loader().load_from_file(path) if os.path.isfile(path) else None
        return found if isinstance(found, dict) else {}

    @cached_property
    def _batch(self) -> set[str]:
        return set(self.task_vars["ansible_play_batch"])

    def _included_once(self) -> bool:
        """With run_once on include_role, one host stands for the whole batch."""
        parent = self._task._parent
        while parent is not None:
            if str(getattr(parent, "action", "")).endswith(("include_role", "include_tasks")) and parent.run_once:
                return True
            parent = parent._parent
        return False

    def _read(self, name: str) -> HostVariables:
        if name not in self._known:
            raw = self._manager.get_vars(
                play=self._task.get_play(),
                host=self._inventory.get_host(name),
                task=self._task,
                _hosts=self.task_vars["ansible_play_batch"],
                _hosts_all=self.task_vars["ansible_play_hosts_all"],
            )
            raw["ansible_search_path"] = self.task_vars.get("ansible_search_path", [])
            lenient = name not in self._batch or (name in LOCAL_NAMES and len(self._batch) > 1)
            self._known[name] = HostVariables(str(name), raw, self._templar, lenient)
        return self._known[name]
