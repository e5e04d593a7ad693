"""The node_stale_mounts module. It only ever unmounts: no file or folder is removed."""

from __future__ import annotations

import os
import re
import time

from ...._domain.kubelet_config.kubelet_process import find_kubelet, mount_namespace
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import counted, duration
from ..model.mount_facts import first_table, kubelet_root
from ..model.mountinfo import Mount, is_network, is_static, parse_mounts, shown, unescaped
from ..model.runtime import known_to_runtime
from ..model.unmount_safety import Table

_UNMOUNT_SECONDS = 20


def unmount_stale(run: Run) -> None:
    uids = _checked_uids(run.params["orphan_pod_uids"])
    run.result.update(unmounted=[], kept=[])
    if uids:
        _Sweep(run).of(uids)


def _checked_uids(given: list[str] | None) -> list[str]:
    if given is None:
        raise NodecareError("orphan_pod_uids is null, so it is unknown which pods are gone. Give a list of pod UIDs.")
    uids = list(dict.fromkeys(str(uid).strip() for uid in given))
    for uid in uids:
        if not re.fullmatch(r"[0-9a-zA-Z][0-9a-zA-Z-]{0,63}", uid):
            raise NodecareError(f"{uid!r} is no pod UID. Give the names of folders under the kubelet's pods folder.")
    return uids


class _Sweep:
    def __init__(self, run: Run) -> None:
        self._run, self._files = run, RootFiles(run.params["root"])
        self._deadline = time.monotonic() + run.params["timeout"]
        self._kubelet = find_kubelet(self._files)
        self._pid, self._table = self._read()
        self._root = kubelet_root(self._table.prefixes(), self._kubelet)
        self._failures: list[str] = []

    def of(self, uids: list[str]) -> None:
        mounted = [uid for uid in uids if self._table.of_pod(self._root, uid)]
        alive = known_to_runtime(self._files, self._kubelet, mounted) if mounted else set()
        for uid in mounted:
            if is_static(uid) or uid in alive:
                why = "it belongs to a static pod" if is_static(uid) else "the runtime still knows its pod"
                self._keep(self._table.of_pod(self._root, uid), why)
            else:
                self._clear(uid)
        if self._failures:
            raise NodecareError(
                f"{counted(len(self._failures), 'mount')} could not be unmounted. {self._failures[0].rstrip('.')}. "
                "End the process that uses it, or drain and reboot the node."
            )
        if kept := self._run.result["kept"]:
            self._run.warn(
                f"Left {counted(len(kept), 'mount')} in place, such as {kept[0]['path']}: {kept[0]['reason']}."
            )

    def _clear(self, uid: str) -> None:
        tried: set[bytes] = set()
        while True:
            left = self._table.of_pod(self._root, uid)
            mount = next(
                (mount for mount in left if mount.id not in tried and not self._table.why_keep(mount, uid)), None
            )
            if mount is None:
                break
            tried.add(mount.id)
            self._unmount(mount)
        for mount in left:
            self._keep([mount], self._table.why_keep(mount, uid) or "it could not be unmounted")

    def _unmount(self, mount: Mount) -> None:
        path = shown(mount.path)
        if self._run.check_mode:
            self._table = Table([other for other in self._table.mounts if other is not mount])
        else:
            try:
                Programs(self._files).run(*self._command(mount), timeout=_UNMOUNT_SECONDS)
            except NodecareError as error:
                self._failures.append(f"{path}: {error}")
                return
        self._run.result["unmounted"].append(path)
        self._run.record(path, {"mounted": shown(mount.type)}, {})
        if not self._run.check_mode:
            # One unmount can take a whole stack with it, and one more would then hit what lay beneath.
            self._pid, self._table = self._read()
            if mount in self._table.mounts:
                self._run.result["unmounted"].pop()
                self._failures.append(f"{path}: umount succeeded, but the mount is still there")

    def _command(self, mount: Mount) -> list[str]:
        """-c and -i keep umount from touching the mount. Never -f: it also breaks other pods' use of the share."""
        lazy = ["-l"] if is_network(mount.type) else []
        command = ["umount", "-c", "-i", *lazy, os.fsdecode(unescaped(mount.path))]
        namespace = mount_namespace(self._files, self._pid)
        if namespace is None and self._files.live:
            raise NodecareError("the kubelet's mount namespace cannot be entered without become")
        if namespace is None or (self._files.live and namespace == mount_namespace(self._files, "self")):
            return command
        return ["nsenter", f"--mount={self._files.locate(f'proc/{self._pid}/ns/mnt')}", "--", *command]

    def _keep(self, mounts: list[Mount], reason: str) -> None:
        self._run.result["kept"] += [{"path": shown(mount.path), "reason": reason} for mount in mounts]

    def _read(self) -> tuple[str, Table]:
        pid, table, complete = first_table(self._files, self._kubelet, self._deadline)
        if not complete:
            raise NodecareError(
                f"The mount table was not read in {duration(self._run.params['timeout'])}, and nothing is unmounted "
                "without all of it. Raise timeout, or drain and reboot the node."
            )
        if self._kubelet and pid != self._kubelet.pid:
            raise NodecareError("The kubelet's own mount table cannot be read. Use become, and run this again.")
        return pid, Table(parse_mounts(table))
