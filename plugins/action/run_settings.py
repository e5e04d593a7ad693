# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reads and checks a run's variables."""

from __future__ import annotations

import gc
import json

# Imported before Ansible forks, so that what every area uses is compiled once and not for each task.
from ..module_utils._engine import diagnosis  # noqa: F401 # pylint: disable=unused-import
from ..module_utils._model.data import Json
from ..module_utils._model.settings import Purpose
from ..plugin_utils._gathered import gathering
from ..plugin_utils._role_step import RoleStep
from ..plugin_utils._variables.clusters import is_for_many_clusters
from ..plugin_utils._variables.play import PlayHosts
from ..plugin_utils._variables.registered import Registered
from ..plugin_utils._variables.settings import login_hosts, read_settings

gc.freeze()  # So that no worker's garbage collection goes through all that is loaded by now.


class ActionModule(RoleStep):
    def step(self, play: PlayHosts, registered: Registered) -> Json:
        arguments = self._task.args
        purpose = Purpose(arguments.get("purpose", "diagnose"))
        if purpose is Purpose.FORECAST and is_for_many_clusters(play):
            return {"many_clusters": True}
        settings = read_settings(play, purpose, arguments.get("areas") or [])
        return {
            "settings": json.dumps(settings.to_json()),
            "login": {
                "hosts": login_hosts(play),
                **{name: getattr(settings, name) for name in ("context", "cluster_id", "manifests_dir")},
                # A repair is no part of the desired state, and must not be undone with it.
                "state_name": settings.state_name if purpose is Purpose.APPLY else None,
            },
            "areas": list(settings.areas),
            "writes": not (self._task.check_mode or settings.manifests_dir),
            **gathering(play, settings),
        }
