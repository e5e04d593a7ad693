"""What the roles' steps hand to each other, through the variables in which Ansible registers their results."""

from __future__ import annotations

import json
from typing import Any

from ...module_utils._model.data import Json
from ...module_utils._model.diagnosis import Diagnosis
from ...module_utils._model.settings import Settings
from .._controller import plain

RUN = "nodecare_run"


class Registered:
    """They hold the cluster's text, so none of them is ever passed to the templar."""

    def __init__(self, task_vars: Json) -> None:
        self._task_vars = task_vars

    def result(self, name: str) -> Json:
        """Empty for a task that was skipped."""
        result = plain(self._task_vars.get(name)) or {}
        return {} if result.get("skipped") else result

    def of_host(self, host: str, name: str) -> Any:
        return plain(self._task_vars["hostvars"].raw_get(host).get(name))

    def settings_json(self, name: str = RUN) -> Json | None:
        """They are kept as text, which older versions of Ansible do not search for templates in every task."""
        text = self.result(name).get("settings")
        return json.loads(text) if text else None

    def settings(self) -> Settings | None:
        data = self.settings_json()
        return Settings.from_json(data) if data else None

    def diagnosis(self, name: str = "nodecare_diagnosis") -> Diagnosis | None:
        result = self.result(name)
        return Diagnosis.from_json(result) if result and not result.get("failed") else None
