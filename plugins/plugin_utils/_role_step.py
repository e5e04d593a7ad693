"""The base of the actions that only the roles use. They run in the controller, and open no connection."""

from __future__ import annotations

from ansible.plugins.action import ActionBase

from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError
from ._variables.play import PlayHosts
from ._variables.registered import Registered


class RoleStep(ActionBase):
    _requires_connection = False

    def run(self, tmp: None = None, task_vars: Json | None = None) -> Json:
        super().run(tmp, task_vars)
        play = PlayHosts(self._task, self._templar, task_vars or {})
        try:
            return {"changed": False, **self.step(play, Registered(task_vars or {}))}
        except NodecareError as error:
            return {"failed": True, "msg": str(error)}

    def step(self, play: PlayHosts, registered: Registered) -> Json:
        raise NotImplementedError
