"""The cgroups of one whole node, under cgroup v2 or v1.

A node owns only the group "node" inside its own, so it cannot lift the limits that are set on the level above.
"""

import contextlib
import os
import time
from pathlib import Path

ROOT = Path("/sys/fs/cgroup")
_CONTROLLERS = ("cpu", "cpuset", "memory", "pids")
# With the default weight a whole node counts as one thread, and starves on a busy machine.
_LIMITS = {
    "memory.max": 4 << 30,
    "memory.limit_in_bytes": 4 << 30,
    "cpu.weight": 300,
    "cpu.shares": 3072,
    "pids.max": 4000,
}


def is_v2():
    return (ROOT / "cgroup.controllers").exists()


def parents():
    """For each hierarchy, by its folder under /sys/fs/cgroup, the group that holds the nodes' groups."""
    rows = [line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines()]
    if is_v2():
        return {"": _delegating(ROOT / rows[-1][2].lstrip("/"))}
    own = {kind.removeprefix("name=") or "unified": path.lstrip("/") for _number, kind, path in rows}
    return {folder: ROOT / folder / path for folder, path in own.items() if (ROOT / folder).is_dir()}


def _delegating(group):
    """Under v2 a group with processes cannot hand controllers down, so the nodes go beside it."""
    for candidate in (group, *group.parents):
        enabled = candidate / "cgroup.subtree_control"
        if enabled.exists() and set(_CONTROLLERS) <= set(enabled.read_text().split()):
            return candidate
    raise SystemExit(
        f"No cgroup above {group} hands down {', '.join(_CONTROLLERS)}. "
        "Run this under `systemd-run --scope --property=Delegate=yes`."
    )


class Cgroups:
    def __init__(self, name, owner):
        self._groups = {folder: parent / name for folder, parent in parents().items()}
        self._owner = owner

    def make(self):
        for folder, group in self._groups.items():
            for level in (group, group / "node"):
                level.mkdir()
                if folder == "cpuset":  # Under v1 a new group has no CPU and no memory until it is given them.
                    for file in ("cpuset.cpus", "cpuset.mems"):
                        (level / file).write_text((level.parent / file).read_text())
            if is_v2():
                (group / "cgroup.subtree_control").write_text(" ".join(f"+{name}" for name in _CONTROLLERS))
            for file, limit in _LIMITS.items():
                if (group / file).exists():
                    (group / file).write_text(str(limit))
            for path in (group / "node", *(group / "node").iterdir()):
                os.chown(path, self._owner, self._owner)

    def join(self):
        for group in self._groups.values():
            (group / "node/cgroup.procs").write_text("0")

    def set_aside(self, pid):
        """Under v2, systemd can hand no controller down while a process that it cannot see is in its top group."""
        if is_v2():
            aside = self._groups[""] / "aside"
            aside.mkdir()
            (aside / "cgroup.procs").write_text(str(pid))

    def remove(self):
        """The kernel needs a moment to let go of a group whose last process has ended."""
        deadline = time.monotonic() + 30
        while (left := [group for group in self._groups.values() if group.exists()]) and time.monotonic() < deadline:
            for group in left:
                for folder, _folders, _files in os.walk(group, topdown=False):
                    with contextlib.suppress(OSError):
                        os.rmdir(folder)
            time.sleep(0.05)

    def mount_script(self):
        """Shell commands that mount them for the node, run from its root."""
        if is_v2():
            return "mount -t cgroup2 cgroup2 sys/fs/cgroup"
        lines = ["mount -t tmpfs -o mode=755 tmpfs sys/fs/cgroup"]
        for folder in self._groups:
            how = {"unified": "cgroup2", "systemd": "cgroup -o none,name=systemd"}.get(folder, f"cgroup -o {folder}")
            lines += [f"mkdir sys/fs/cgroup/{folder}", f"mount -t {how} cgroup sys/fs/cgroup/{folder}"]
        return "\n".join(lines)
