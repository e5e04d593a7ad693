"""Unmounting one path in the kubelet's mount namespace, without touching what is mounted there."""

from __future__ import annotations

import ctypes
import os
import threading

from ...._domain.kubelet_config.kubelet_process import mount_namespace
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.errors import NodecareError

_SECONDS = 20
_MNT_DETACH, _UMOUNT_NOFOLLOW = 2, 8
_CLONE_FS, _CLONE_NEWNS = 0x200, 0x20000


class Unmounter:
    """Never by force: that also breaks other pods' use of a share."""

    def __init__(self, files: RootFiles) -> None:
        self._files = files
        self._libc = ctypes.CDLL(None, use_errno=True)

    def unmount(self, pid: str, path: bytes, lazily: bool) -> None:
        namespace, entrance = mount_namespace(self._files, pid), self._files.locate(f"proc/{pid}/ns/mnt")
        if not self._files.live:
            # Under another root only its own programs may act. -c and -i keep umount from touching the mount.
            enter = ["nsenter", f"--mount={entrance}", "--"] if namespace else []
            command = [*enter, "umount", "-c", "-i", *(["-l"] if lazily else []), os.fsdecode(path)]
            Programs(self._files).run(*command, timeout=_SECONDS)
        elif namespace is None:
            raise NodecareError("the kubelet's mount namespace cannot be entered without become")
        else:
            elsewhere = namespace != mount_namespace(self._files, "self")
            self._call(entrance if elsewhere else None, path, _UMOUNT_NOFOLLOW | (_MNT_DETACH if lazily else 0))

    def _call(self, entrance: str | None, path: bytes, flags: int) -> None:
        """The system call itself, since the umount program reads the whole mount table each time that it runs."""
        errors: list[OSError] = []

        def work() -> None:
            try:
                if entrance:
                    with open(entrance, "rb") as namespace:
                        _check(self._libc.unshare(_CLONE_FS))  # Only this thread then changes its namespace.
                        _check(self._libc.setns(namespace.fileno(), _CLONE_NEWNS))
                _check(self._libc.umount2(path, flags))
            except OSError as error:
                errors.append(error)

        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        thread.join(_SECONDS)
        if thread.is_alive():
            raise NodecareError(f"the unmount did not finish in {_SECONDS} s")
        if errors:
            raise NodecareError(f"the unmount failed: {errors[0].strerror}")


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
