"""What the file of a cluster module declares."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Callable

from .._kube.auth import AUTH_OPTIONS
from .._kube.run import ClusterRun
from .._model.data import Json
from .module import Module


@dataclass(frozen=True)
class ClusterModule(Module):
    declarative: bool = False  # It declares manifests, and so takes `manifests_dir`.
    governed: bool = False  # It writes desired state, and so takes `state_name`.

    @property
    def argument_spec(self) -> Json:
        saving = {"manifests_dir": {"type": "path"}} if self.declarative else {}
        naming = {"state_name": {"type": "str"}} if self.governed else {}
        return {**AUTH_OPTIONS, "cluster_id": {"type": "str"}, **saving, **naming, **super().argument_spec}

    def start(self, params: Json, check_mode: bool, progress: Callable[[str], None]) -> ClusterRun:
        # In the controller, values arrive as Ansible's own subclasses. The round trip makes them plain, as on a host.
        return ClusterRun(json.loads(json.dumps(params, default=str)), check_mode, progress)
