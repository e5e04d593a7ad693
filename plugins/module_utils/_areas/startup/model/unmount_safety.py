"""Which mounts of a pod that is gone can be taken away without harm to anything else."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from .mountinfo import POD_PATH, Mount, shown

_PEER_GROUP = re.compile(rb" (shared|master):(\d+)")


class Table:
    def __init__(self, mounts: Sequence[Mount]) -> None:
        self.mounts = mounts
        self._by_id = {mount.id: mount for mount in mounts}
        self._children: dict[bytes, list[Mount]] = {}
        for mount in mounts:
            self._children.setdefault(mount.parent, []).append(mount)
        self._of_device = Counter(mount.device for mount in mounts)

    def prefixes(self) -> Counter[bytes]:
        return Counter(mount.path[: found.start()] for mount in self.mounts if (found := POD_PATH.search(mount.path)))

    def of_pod(self, root: str, uid: str) -> list[Mount]:
        """The deepest first, and of a stack the top."""
        folder = f"/pods/{uid}/".encode()
        own = [mount for mount in self.mounts if folder in mount.path]
        own = [mount for mount in reversed(own) if shown(mount.path).startswith(f"{root}/pods/{uid}/")]
        return sorted(own, key=lambda mount: -mount.path.count(b"/"))

    def why_keep(self, mount: Mount, uid: str) -> str | None:
        found = POD_PATH.search(mount.path)
        if not found or found[2] == b"volumeDevices" or mount.type == b"devtmpfs":
            return "it is a raw block device, or no volume"
        if self._children.get(mount.id):
            return "another mount lies on it"
        if mount.source.startswith(b"/dev/") and self._of_device[mount.device] == 1:
            return "it is the last mount of its disk, which the storage driver must release"
        folder = f"/pods/{uid}/".encode()
        if other := next((copy for copy in self._copies(mount) if folder not in copy.path), None):
            return f"unmounting it would also unmount {shown(other.path)}"
        return None

    def _copies(self, mount: Mount) -> Iterator[Mount]:
        """An unmount is repeated at the same place under every mount that its parent propagates to."""
        parent = self._by_id.get(mount.parent)
        if parent is None:
            return
        place = _place(mount, parent)
        for receiver in self._receivers(parent):
            yield from (child for child in self._children.get(receiver.id, ()) if _place(child, receiver) == place)

    def _receivers(self, origin: Mount) -> list[Mount]:
        """Its peers, their slaves, and so on. All of them are mounts of one device."""
        kin = [(mount, dict(_PEER_GROUP.findall(mount.tags))) for mount in self.mounts if mount.device == origin.device]
        groups: set[bytes] = set()
        found = {group for kind, group in _PEER_GROUP.findall(origin.tags) if kind == b"shared"}
        while found - groups:
            groups |= found
            found = {tags[b"shared"] for _mount, tags in kin if b"shared" in tags and tags.get(b"master") in groups}
        return [mount for mount, tags in kin if mount.id != origin.id and groups & set(tags.values())]


def _place(mount: Mount, parent: Mount) -> bytes:
    """Where a mount sits in its parent's file system."""
    return parent.root.rstrip(b"/") + mount.path[len(parent.path.rstrip(b"/")) :]
