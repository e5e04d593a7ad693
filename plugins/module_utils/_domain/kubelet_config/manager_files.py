"""What the kubelet's CPU, memory and topology managers read when it starts: its settings, and their state files."""

from __future__ import annotations

import contextlib
import json
import posixpath
from typing import Any

from ..._host.files import HostFiles
from ..._model.data import Json
from ..._model.errors import NodecareError
from .config_text import ConfigText
from .kubelet_process import find_kubelet
from .node_settings import config_paths, content_of

_UNITS = "etc/systemd/system"
_RULES = "etc/tmpfiles.d"


class ManagerFiles:
    def __init__(self, files: HostFiles) -> None:
        self.files, kubelet = files, find_kubelet(files)
        self._flags = kubelet.flags if kubelet else {}
        self._configs: list[ConfigText] = []
        self._known = False
        with contextlib.suppress(NodecareError):
            paths = config_paths(files, kubelet)
            self._configs = [ConfigText(path, content_of(files, path) or b"") for path in paths]
            self._known = bool(paths or (kubelet and not kubelet.embedded))

    def setting(self, field: str, flag: str, default: Any = None) -> Any:
        """What the next start will use. None where the kubelet's settings cannot be read."""
        values = [self._flags.get(flag), *(config.get(field) for config in reversed(self._configs))]
        return next(filter(None, values), default if self._known else None)

    def other_policy(self, stated: str, field: str, flag: str, default: str) -> str | None:
        """The configured one, if it differs. The flags of a kubelet that is down are unknown, and so is the default."""
        configured = self.setting(field, flag, default if self._flags else None)
        return str(configured) if configured and configured != stated else None

    def path_of(self, name: str) -> str:
        return posixpath.join("/", self._flags.get("root-dir") or "var/lib/kubelet", name)

    def state(self, name: str) -> Json:
        """Empty where there is none."""
        try:
            state = json.loads(self.files.read(self.path_of(name)) or "")
        except (ValueError, RecursionError):
            return {}
        return state if isinstance(state, dict) else {}

    def is_removed_at_start(self, name: str) -> bool:
        """As by the kubelet's own unit in OpenShift 4.12."""
        unit = f"{_UNITS}/kubelet.service"
        paths = [unit, *(f"{unit}.d/{drop_in}" for drop_in in self.files.names_in(f"{unit}.d"))]
        lines = (line for path in paths for line in (self.files.read(path) or "").splitlines())
        return any(line.startswith("ExecStartPre=") and "rm " in line and name in line for line in lines)

    def is_removed_at_boot(self, name: str) -> bool:
        """By OpenShift, or by a rule for systemd-tmpfiles."""
        rules = (self.files.read(f"{_RULES}/{file}") or "" for file in self.files.names_in(_RULES))
        removals = (line.split()[:2] for rule in rules for line in rule.splitlines())
        is_openshift = self.files.read("etc/machine-config-daemon/currentconfig") is not None
        return is_openshift or ["r!", self.path_of(name)] in removals or self.is_removed_at_start(name)
