"""Running a node's own programs."""

from __future__ import annotations

import os
import shutil
import subprocess

from .._model.errors import NodecareError, Unavailable
from .._model.untrusted import shortened
from .files import RootFiles

_FOLDERS = ("usr/local/sbin", "usr/local/bin", "usr/sbin", "usr/bin", "sbin", "bin", "opt/bin")


class Programs:
    """Looks only under the root, so a run aimed at another root can never restart this machine's services."""

    def __init__(self, files: RootFiles) -> None:
        folders = [files.locate(folder) for folder in _FOLDERS]
        self._search_path = os.pathsep.join([*os.get_exec_path(), *folders] if files.live else folders)

    def find(self, name: str) -> str | None:
        return shutil.which(name, path=self._search_path)

    def require(self, name: str) -> str:
        path = self.find(name)
        if path is None:
            raise Unavailable(f"This node has no {name} program.")
        return path

    def run(self, name: str, *arguments: str, timeout: float = 60) -> str:
        """The program's output. Any failure is an error that quotes its last words."""
        command = " ".join([name, *arguments[:2]])
        try:
            done = subprocess.run(
                [self.require(name), *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=timeout,
                env={**os.environ, "LC_ALL": "C"},
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise NodecareError(
                f"{command} did not finish in {timeout:.0f} s. Run it on the node to see why."
            ) from None
        if done.returncode:
            words = shortened((done.stderr or done.stdout).decode(errors="replace"), 400)
            raise NodecareError(f"{command} failed with status {done.returncode}: {words}")
        return done.stdout.decode(errors="replace")
