"""Tying work to the life of the ansible-playbook process, whose workers each last for one task only."""

from __future__ import annotations

import hashlib
import multiprocessing
import os
import signal
import socket
import threading
from functools import cache
from typing import Callable

from ansible import constants

from ..module_utils._model.waiting import Waiter

# Ansible gives each run a temporary folder with a random name.
RUN_TOKEN = hashlib.sha256(str(constants.DEFAULT_LOCAL_TMP).encode()).hexdigest()[:8]
_LOOK_EVERY_SECONDS = 0.05


def playbook_pid() -> int:
    parent = multiprocessing.parent_process()
    return parent.pid if parent and parent.pid else os.getpid()


def run_identity() -> str:
    """The same in every task of one ansible-playbook process, and in no other."""
    return f"{socket.gethostname()}/{playbook_pid()}/{RUN_TOKEN}"


def playbook_ends_within(seconds: float) -> bool:
    return Waiter(seconds, every=_LOOK_EVERY_SECONDS).until(lambda: not _is_running(playbook_pid()))


@cache
def end_with_the_playbook() -> None:
    """A worker outlives a playbook that was killed outright, and would go on changing the cluster."""

    def watch() -> None:
        playbook_ends_within(float("inf"))
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def start_in_background(work: Callable[[], None]) -> None:
    """Runs `work` in a process that outlives this task. It is forked, so credentials reach no file or command line."""
    if first := os.fork():
        os.waitpid(first, 0)
        return
    try:
        os.setsid()
        if os.fork() == 0:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            _let_go_of_files()
            work()
    finally:
        os._exit(0)


def _let_go_of_files() -> None:
    """Ansible would wait for the pipes. They are replaced, not closed, as Python objects still own the numbers."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in map(int, os.listdir("/dev/fd")):
        if number != nothing:
            os.dup2(nothing, number)


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    try:
        with open(f"/proc/{pid}/stat", "rb") as status:
            return status.read().rpartition(b")")[2].split()[:1] != [b"Z"]
    except OSError:
        return True
