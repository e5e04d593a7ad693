"""Which mounts of a pod that is gone can be taken away without harm to anything else."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...._host.mountinfo import POD_PATH, Mount, shown

_PEER_GROUP = re.compile(rb" (shared|master):(\d+)")
_POD_FOLDER = re.compile(rb"/pods/(?=([\w-]{1,64})/)")


class Table:
    """Indexed, so that a question about one mount does not depend on how many others there are."""

    def __init__(self, mounts: Sequence[Mount]) -> None:
        self._by_id = {mount.id: mount for mount in mounts}
        self._children = Counter(mount.parent for mount in mounts)
        self._of_device = Counter(mount.device for mount in mounts)
        self._of_pod: dict[bytes, list[Mount]] = {}
        self._at: dict[tuple[bytes, bytes], list[Mount]] = {}  # By the parent's device, and the place in it.
        self._slave_groups: dict[bytes, set[bytes]] = {}
        self._reached: dict[bytes, set[bytes]] = {}
        for mount in reversed(mounts):
            for uid in set(_POD_FOLDER.findall(mount.path)):
                self._of_pod.setdefault(uid, []).append(mount)
            if (parent := self._by_id.get(mount.parent)) and (b"shared:" in parent.tags or b"master:" in parent.tags):
                self._at.setdefault((parent.device, _place(mount, parent)), []).append(mount)
            if b"master:" in mount.tags and b"shared" in (groups := _groups(mount)):
                self._slave_groups.setdefault(groups[b"master"], set()).add(groups[b"shared"])

    def __len__(self) -> int:
        return len(self._by_id)

    def __contains__(self, mount: Mount) -> bool:
        return self._by_id.get(mount.id) == mount

    def remove(self, mount: Mount, copies: Sequence[Mount] = ()) -> None:
        """Its copies may or may not have gone. They still hold their parents, but no longer count for their disk."""
        self._of_device.subtract(copy.device for copy in copies)
        del self._by_id[mount.id]
        self._children[mount.parent] -= 1
        self._of_device[mount.device] -= 1

    def at(self, paths: set[bytes]) -> set[Mount]:
        return {mount for mount in self._by_id.values() if mount.path in paths}

    def prefixes(self) -> Counter[bytes]:
        paths = (mount.path for mount in self._by_id.values())
        return Counter(path[: found.start()] for path in paths if (found := POD_PATH.search(path)))

    def of_pod(self, root: str, uid: str) -> list[Mount]:
        """The deepest first, and of a stack the top."""
        folder = f"{root}/pods/{uid}/"
        own = [mount for mount in self._of_pod.get(uid.encode(), ()) if shown(mount.path).startswith(folder)]
        return sorted((mount for mount in own if mount in self), key=lambda mount: -mount.path.count(b"/"))

    def why_keep(self, mount: Mount, uid: str) -> str | None:
        found = POD_PATH.search(mount.path)
        if not found or found[2] == b"volumeDevices" or mount.type == b"devtmpfs":
            return "it is a raw block device, or not a volume"
        if self._children[mount.id]:
            return "another mount lies on it"
        if mount.source.startswith(b"/dev/") and self._of_device[mount.device] <= 1:
            return "it is the last mount of its disk, which the storage driver must release"
        folder = f"/pods/{uid}/".encode()
        if other := next((copy for copy in self.copies(mount) if folder not in copy.path), None):
            return f"unmounting it would also unmount {shown(other.path)}"
        return None

    def copies(self, mount: Mount) -> Iterator[Mount]:
        """An unmount is repeated at the same place under every mount that its parent propagates to."""
        parent = self._by_id.get(mount.parent)
        if parent is None or not (group := _groups(parent).get(b"shared")):
            return
        reached = self._groups_reached_from(group)
        for other in reversed(self._at.get((parent.device, _place(mount, parent)), ())):
            receiver = self._by_id.get(other.parent)
            if receiver and receiver is not parent and other in self and reached & {*_groups(receiver).values()}:
                yield other

    def _groups_reached_from(self, group: bytes) -> set[bytes]:
        """Its peers, their slaves, and so on."""
        if group not in self._reached:
            reached, found = set[bytes](), {group}
            while found:
                reached |= found
                found = {slave for master in found for slave in self._slave_groups.get(master, ())} - reached
            self._reached[group] = reached
        return self._reached[group]


def _groups(mount: Mount) -> dict[bytes, bytes]:
    return dict(_PEER_GROUP.findall(mount.tags))


def _place(mount: Mount, parent: Mount) -> bytes:
    """Where a mount sits in its parent's file system."""
    return parent.root.rstrip(b"/") + mount.path[len(parent.path.rstrip(b"/")) :]
