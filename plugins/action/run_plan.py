# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns the first diagnosis into the steps that the roles take."""

from __future__ import annotations

from ..module_utils._engine.planning import plan
from ..module_utils._engine.role_input import for_maintenance, for_repairs
from ..module_utils._model.data import Json
from ..module_utils._model.plan import Plan
from ..plugin_utils._role_step import RoleStep
from ..plugin_utils._variables.play import PlayHosts
from ..plugin_utils._variables.registered import Registered


class ActionModule(RoleStep):
    def step(self, play: PlayHosts, registered: Registered) -> Json:
        settings, diagnosis = registered.settings(), registered.diagnosis()
        nothing = {**for_repairs(Plan()), "request": {"nodes": []}}
        if not settings or not diagnosis:
            return nothing
        if settings.purpose.maintains:
            return {**nothing, "request": for_maintenance(diagnosis, settings)}
        return {**nothing, **for_repairs(plan(diagnosis, settings))}
