# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Says whether nodecare_tasks_before has succeeded on every host of a batch."""

from __future__ import annotations

from ..module_utils._model.data import Json
from ..plugin_utils._role_step import RoleStep
from ..plugin_utils._variables.campaign_results import step_results
from ..plugin_utils._variables.play import PlayHosts
from ..plugin_utils._variables.registered import Registered


class ActionModule(RoleStep):
    def step(self, play: PlayHosts, registered: Registered) -> Json:
        results = step_results(registered)
        # A host that has become unreachable has no failure, but is no longer in the play.
        in_play = set(results.begun["work"]) <= set(play.task_vars["ansible_play_hosts"])
        return {"all": in_play and not results.host_failures}
