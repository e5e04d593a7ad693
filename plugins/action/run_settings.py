# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reads and checks a run's variables."""

from __future__ import annotations

# Imported before Ansible forks, so that what every area uses is compiled once and not for each task.
from ..module_utils._engine import diagnosis as _diagnosis  # noqa: F401 # pylint: disable=unused-import
from ..module_utils._model.data import Json
from ..plugin_utils._controller import RoleStep, Variables
from ..plugin_utils._settings import read_settings


class ActionModule(RoleStep):
    def step(self, variables: Variables) -> Json:
        return read_settings(variables, self._task.args.get("purpose", "diagnose"), self._task.args.get("areas") or [])
