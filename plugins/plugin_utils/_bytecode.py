"""Ansible compiles a collection's source anew in every process. Python's own loader keeps the result."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

_PLUGINS = __name__.rsplit(".", 2)[0]
_PRIVATE = (f"{_PLUGINS}.module_utils._", f"{_PLUGINS}.plugin_utils._")


class _PrivateModules:
    """Packages and plugins stay with Ansible's loader, which packs them for other hosts and follows redirects."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith(_PRIVATE)):
            return None
        file = os.path.join(path[0], f"{name.rpartition('.')[2]}.py")
        return spec_from_file_location(name, file) if os.path.isfile(file) else None


def use_the_bytecode_cache() -> None:
    sys.meta_path.insert(0, _PrivateModules())
