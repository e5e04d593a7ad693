"""What the action plugins need of the controller: variables, the environment and the terminal."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError


class Variables:
    def __init__(self, templar: Any, task_vars: Json) -> None:
        self._templar = templar
        self.task_vars = task_vars

    def get(self, name: str) -> Any:
        """A variable that the user set, with its templates filled in, as plain data."""
        return plain(self._templar.template(self.task_vars[name])) if name in self.task_vars else None

    def registered(self, name: str, host: str | None = None) -> Any:
        """A result of ours. It holds the cluster's text, so it is never passed to the templar."""
        return plain((self.of_host(host) if host else self.task_vars).get(name))

    def of_host(self, host: str) -> Mapping[str, Any]:
        """A host's variables, untemplated."""
        variables: Mapping[str, Any] = self.task_vars["hostvars"].raw_get(host)
        return variables


class RoleStep(ActionBase):
    """An action that only the roles use. It runs in the controller and opens no connection."""

    _requires_connection = False

    def run(self, tmp: None = None, task_vars: Json | None = None) -> Json:
        super().run(tmp, task_vars)
        try:
            return {"changed": False, **self.step(Variables(self._templar, task_vars or {}))}
        except NodecareError as error:
            return {"failed": True, "msg": str(error)}

    def step(self, variables: Variables) -> Json:
        raise NotImplementedError


def plain(value: Any) -> Any:
    return json.loads(
        json.dumps(value, default=lambda other: dict(other) if isinstance(other, Mapping) else str(other))
    )


def say(text: str) -> None:
    """To stderr, since stdout may belong to the JSON callback. The cluster's text must not steer the terminal."""
    Display().display("".join(char if char.isprintable() or char == "\n" else " " for char in text), stderr=True)


@contextlib.contextmanager
def environment_added(additions: Mapping[str, Any]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update({str(name): str(value) for name, value in additions.items()})
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
