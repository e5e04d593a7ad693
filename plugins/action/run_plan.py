# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns the first diagnosis into the steps that the roles take."""

from __future__ import annotations

from ..module_utils._model.data import Json
from ..plugin_utils._controller import RoleStep, Variables
from ..plugin_utils._plan import make_plan


class ActionModule(RoleStep):
    def step(self, variables: Variables) -> Json:
        return make_plan(variables.registered("nodecare_run"), variables.registered("nodecare_diagnosis"))
