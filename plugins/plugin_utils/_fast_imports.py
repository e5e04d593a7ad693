"""Loads our private modules faster than Ansible's loader, which compiles them anew in every process."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from types import ModuleType

_PLUGINS = __name__.rsplit(".", 2)[0]
_PRIVATE = (f"{_PLUGINS}.module_utils._", f"{_PLUGINS}.plugin_utils._")


class _Loader(SourceFileLoader):
    """Python's own loader, which keeps bytecode."""

    def exec_module(self, module: ModuleType) -> None:
        # Code is never garbage, and looking for some in it takes a quarter of a short run.
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            super().exec_module(module)
        finally:
            gc.freeze()
            if was_enabled:
                gc.enable()


class _Finder:
    """Packages and plugins stay with Ansible's loader, which packs them for other hosts and follows redirects."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith(_PRIVATE)):
            return None
        file = os.path.join(path[0], f"{name.rpartition('.')[2]}.py")
        return spec_from_file_location(name, file, loader=_Loader(name, file)) if os.path.isfile(file) else None


def install() -> None:
    sys.meta_path.insert(0, _Finder())
