"""Planning the edits that give a node's kubelet some settings, each in the place that takes effect."""

from __future__ import annotations

import re
from typing import Any

from ..._host.files import HostFiles
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.run import Run
from .config_text import ConfigText
from .generated_files import why_edits_are_lost
from .kubelet_process import Kubelet
from .node_settings import config_paths, content_of, flag_paths
from .settings import SURE_FLAGS, as_flag_value, flag_of, shows

_FLAG_LIST = re.compile(r"""^(KUBELET_(?:FLAGS|EXTRA_ARGS)=["']?)""", re.MULTILINE)


class Edits:
    def __init__(self, run: Run, files: HostFiles, kubelet: Kubelet | None) -> None:
        self._run, self._files, self._kubelet = run, files, kubelet
        self._old: dict[str, bytes] = {}
        self._configs: dict[str, ConfigText] = {}
        self._flag_texts: dict[str, str] = {}
        self.differences: dict[str, tuple[Json, Json]] = {}  # By path.
        self.places: dict[str, str] = {}  # The path in which each setting takes effect.
        found = config_paths(files, kubelet)
        for path in [run.params["path"], *found[1:]] if run.params["path"] else found:
            content = content_of(files, path)
            if content is None:
                raise NodecareError(f"The kubelet's config file {path} does not exist. Give its absolute path as path.")
            self._old[path], self._configs[path] = content, ConfigText(path, content)
        for path in flag_paths(files, run.params["service"]):
            self._old[path] = content_of(files, path) or b""
            self._flag_texts[path] = self._old[path].decode(errors="surrogateescape")

    @property
    def config_paths(self) -> list[str]:
        return list(self._configs)

    @property
    def paths(self) -> list[str]:
        return list(self._old)

    def configured(self, field: str) -> Any:
        values = (config.get(field) for config in reversed(self._configs.values()))
        return next((value for value in values if value is not None), None)

    def old(self, path: str) -> bytes:
        return self._old[path]

    def new(self, path: str) -> bytes:
        if path in self._configs:
            return self._configs[path].content()
        return self._flag_texts[path].encode(errors="surrogateescape")

    def set(self, field: str, value: Any) -> None:
        flag = flag_of(field)
        running = self._kubelet.flags.get(flag) if self._kubelet else None
        pattern = re.compile(rf"""^(?![ \t]*[#;])(.*?--{flag}(?:=|[ \t]+)\\?["']?)([^\s"'\\]+)""", re.MULTILINE)
        holders = [path for path, text in self._flag_texts.items() if pattern.search(text)]
        if holders and as_flag_value(value) is not None:
            for path in holders:
                self._change_flag(path, field, value)
            return
        if holders or (running is not None and not same_flag(value, running)):
            self._refuse_if_generated([])
            self._run.refuse(
                "flag-overrides",
                f"The kubelet's flag --{flag} beats {field} in the config file, and "
                f"{'this value cannot be written as a flag' if holders else 'it is set in no file that is known'}. "
                f"Change or remove the flag where it is set; see: systemctl cat {self._run.params['service']}.",
            )
        if self._configs:
            self._set_in_config(field, value)
        elif running is None:
            self._refuse_if_generated([])
            self._add_flag(field, value)

    def vet(self) -> None:
        """Once every setting is planned, and before any file is replaced."""
        if self.differences:
            self._refuse_if_generated(list(self.differences))
        for path in self.differences.keys() & self._configs.keys():
            self._configs[path].verify()

    def _refuse_if_generated(self, paths: list[str]) -> None:
        if reason := why_edits_are_lost(self._files, self._kubelet, paths):
            self._run.refuse("generated-file", reason)

    def _set_in_config(self, field: str, value: Any) -> None:
        setters = [path for path, config in self._configs.items() if config.get(field) is not None]
        path = setters[-1] if setters else next(iter(self._configs))
        present = self._configs[path].get(field)
        self.places[field] = path
        if present is None or not (shows(value, present) and shows(present, value)):
            self._configs[path].set(field, value)
            self._note(path, field, present, value)

    def _change_flag(self, path: str, field: str, value: Any) -> None:
        name, wanted = f"--{flag_of(field)}", str(as_flag_value(value))
        pattern = re.compile(rf"""({name}(?:=|[ \t]+)(?:\\?["'])?)([^\s"'\\]+)""")

        def replace(match: re.Match[str]) -> str:
            if same_flag(value, match[2]):
                return match[0]
            if match[2].startswith(("$", "--")):
                raise NodecareError(f"{path} gives {name} no plain value. Change it there by hand.")
            self._note(path, name, match[2], wanted)
            return match[1] + wanted

        lines = self._flag_texts[path].split("\n")
        changed = [line if line.lstrip().startswith(("#", ";")) else pattern.sub(replace, line) for line in lines]
        self._flag_texts[path], self.places[field] = "\n".join(changed), path

    def _add_flag(self, field: str, value: Any) -> None:
        """AKS runs its kubelet on flags alone."""
        path = next((path for path, text in self._flag_texts.items() if _FLAG_LIST.search(text)), None)
        if path is None or field not in SURE_FLAGS:
            raise NodecareError(
                f"No config file of a kubelet was found, and {field} cannot be added to its flags. "
                "If it has such a file, give it as path."
            )
        name, wanted = f"--{flag_of(field)}", as_flag_value(value)
        self._flag_texts[path] = _FLAG_LIST.sub(lambda start: f"{start[1]}{name}={wanted} ", self._flag_texts[path], 1)
        self.places[field] = path
        self._note(path, name, None, wanted)

    def _note(self, path: str, name: str, before: Any, after: Any) -> None:
        old, new = self.differences.setdefault(path, ({}, {}))
        old.update({} if before is None else {name: before})
        new[name] = after


def same_flag(value: Any, text: str) -> bool:
    return as_flag_value(value) == text or (isinstance(value, str) and shows(value, text))
