"""The files under a folder, through its symbolic links, each once."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Callable

_KERNEL_FOLDERS = ("/proc/", "/sys/", "/dev/")


def files_under(top: str, on_broken: Callable[[str, object], None]) -> Iterator[tuple[str, str]]:
    """Each file's name within the folder, and its path."""
    trees = [os.path.join(os.path.realpath(top), "")]
    node_roots: tuple[str, ...] = ()

    def unreadable(error: OSError) -> None:
        on_broken(os.path.relpath(error.filename, top), f"it cannot be read: {error.strerror}")

    def follows(path: str) -> bool:
        if not os.path.islink(path):
            return True
        target = os.path.join(os.path.realpath(path), "")
        # The links in a copy of a node's files mean places on that node, not on this machine.
        if target.startswith(tuple(trees)) or path.startswith(node_roots):
            return False
        if trees[0].startswith(target) or target.startswith(_KERNEL_FOLDERS):
            on_broken(os.path.relpath(path, top), "it is a link to a folder that holds more than the dump")
            return False
        trees.append(target)
        return True

    for folder, subfolders, names in os.walk(top, onerror=unreadable, followlinks=True):
        if "sos_commands" in subfolders or {"proc", "sys"} <= set(subfolders):
            node_roots += (os.path.join(folder, ""),)
        subfolders[:] = [name for name in sorted(subfolders) if name != ".git" and follows(os.path.join(folder, name))]
        prefix = os.path.join(folder, "")[len(os.path.join(top, "")) :]
        for name in sorted(names):
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                yield prefix + name, path
            elif not os.path.exists(path) and not path.startswith(node_roots):
                on_broken(prefix + name, "it is a link to something that does not exist")
