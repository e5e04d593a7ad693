"""The node_stale_mounts module. It only ever unmounts: no file or folder is removed."""

from __future__ import annotations

import re
import time
from collections import Counter

from ...._domain.kubelet_config.kubelet_process import find_kubelet
from ...._host.files import RootFiles
from ...._host.mountinfo import Mount, is_network, is_static, parse_mounts, shown, unescaped
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import counted, duration
from ..model.mount_facts import first_table, kubelet_root
from ..model.runtime import known_to_runtime
from ..model.unmount_safety import Table
from ..model.unmounter import Unmounter

# A round takes at most this share of the table, so the table is fresh while reading it stays a fixed part of the work.
_ROUNDS_PER_TABLE = 16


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
            raise NodecareError(f"{uid!r} is not a pod UID. Give the names of folders under the kubelet's pods folder.")
    return uids


class _Sweep:
    def __init__(self, run: Run) -> None:
        self._run, self._files = run, RootFiles(run.params["root"])
        self._deadline = time.monotonic() + run.params["timeout"]
        self._kubelet = find_kubelet(self._files)
        self._pid, self._table = self._read()
        self._root = kubelet_root(self._table.prefixes(), self._kubelet)
        self._failures: list[str] = []
        self._tried: set[Mount] = set()
        self._unmounter = Unmounter(self._files)

    def of(self, uids: list[str]) -> None:
        mounted = [uid for uid in uids if self._table.of_pod(self._root, uid)]
        alive = known_to_runtime(self._files, self._kubelet, mounted) if mounted else set()
        gone = []
        for uid in mounted:
            if is_static(uid) or uid in alive:
                why = "it belongs to a static pod" if is_static(uid) else "the runtime still knows its pod"
                self._keep(self._table.of_pod(self._root, uid), why)
            else:
                gone.append(uid)
        self._clear(gone)
        if self._failures:
            raise NodecareError(
                f"{counted(len(self._failures), 'mount')} could not be unmounted. {self._failures[0].rstrip('.')}. "
                "End the process that uses it, or drain and reboot the node."
            )
        if kept := self._run.result["kept"]:
            self._run.warn(
                f"Left {counted(len(kept), 'mount')} in place, such as {kept[0]['path']}: {kept[0]['reason']}."
            )

    def _clear(self, uids: list[str]) -> None:
        """In rounds, each planned on a fresh table and confirmed by the next."""
        stack_depth = 1
        while done := self._round(uids, stack_depth):
            as_foreseen = self._run.check_mode or self._confirm(done)
            stack_depth = min(2 * stack_depth, len(self._table) + 1) if as_foreseen else 1
        for uid in uids:
            for mount in self._table.of_pod(self._root, uid):
                self._keep([mount], self._table.why_keep(mount, uid) or "it could not be unmounted")

    def _round(self, uids: list[str], stack_depth: int) -> list[Mount]:
        """One unmount can take a whole stack with it, and one more would then hit what lay beneath.

        So a round does not return to a path that an unmount has propagated to or from. From any other it takes only
        `stack_depth` mounts: a number that grows as long as the kernel does just what the table predicted.
        """
        done: list[Mount] = []
        taken: Counter[bytes] = Counter()
        most = max(1, len(self._table) // _ROUNDS_PER_TABLE)
        for uid in uids:
            for mount in self._table.of_pod(self._root, uid):
                if mount in self._tried or taken[mount.path] >= stack_depth or self._table.why_keep(mount, uid):
                    continue
                copies = list(self._table.copies(mount))
                if not self._unmount(mount):
                    continue
                self._table.remove(mount, () if self._run.check_mode else copies)
                taken.update({gone.path: stack_depth if copies else 1 for gone in (mount, *copies)})
                done.append(mount)
                if len(done) >= most:
                    return done
        return done

    def _unmount(self, mount: Mount) -> bool:
        self._tried.add(mount)
        path = shown(mount.path)
        try:
            if not self._run.check_mode:
                self._unmounter.unmount(self._pid, unescaped(mount.path), lazily=is_network(mount.type))
        except NodecareError as error:
            self._failures.append(f"{path}: {error}")
            return False
        self._run.result["unmounted"].append(path)
        self._run.record(path, {"mounted": shown(mount.type)}, {})
        return True

    def _confirm(self, done: list[Mount]) -> bool:
        """Whether no more and no less has gone from these paths than was meant to."""
        paths = {mount.path for mount in done}
        foreseen = self._table.at(paths)
        self._pid, self._table = self._read()
        for mount in done:
            if mount in self._table:
                self._run.result["unmounted"].remove(shown(mount.path))
                self._failures.append(f"{shown(mount.path)}: umount succeeded, but the mount is still there")
        return self._table.at(paths) == foreseen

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
