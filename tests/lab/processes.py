"""Starting servers that cannot outlive the tests."""

import ctypes
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl
# The kernel signals a child when the thread that started it ends, so one lasting thread starts them all.
_starter = ThreadPoolExecutor(1)


def start(command, log_path, **options):
    with open(log_path, "ab") as log:
        return _starter.submit(
            subprocess.Popen,
            [str(part) for part in command],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            preexec_fn=lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),
            **options,
        ).result()


def keep_servers_in_this_network():
    """A thread is in the network namespace of the one that started it. Call this before you enter another."""
    _starter.submit(int).result()


def stop(process):
    process.kill()
    process.wait()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(probe, seconds=30, what=None, every=0.03):
    """The probe's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what or probe}"
        time.sleep(every)
    return result
