"""Sweeping real stale mounts, in a private namespace."""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time

from tests.lab.running import CHECKOUT, run_module
from tests.lab.standins.kubelet_host import pod_path
from tests.lab.standins.kubelet_log import uid_of

from . import Row

SMALL, LARGE = 2_700, 27_000


def measure():
    as_root = () if os.geteuid() == 0 else ("--user", "--map-root-user")
    private = ("unshare", *as_root, "--mount", "--propagation=private", "--pid", "--fork", "--mount-proc")

    def seconds(mounts, pods):
        with tempfile.TemporaryDirectory() as folder:
            command = [*private, sys.executable, "-m", __name__, folder, str(mounts), str(pods)]
            return json.loads(subprocess.check_output(command, cwd=CHECKOUT))

    for pods, whose in ((250, "250 pods"), (1, "one pod")):
        small, large = seconds(SMALL, pods), seconds(LARGE, pods)
        measured = f"{large:.1f} s of CPU time, {large / small:.1f}x the time for a tenth"
        yield Row(f"{LARGE:,} stale mounts of {whose}", measured, "at most 15x", large <= 15 * small)


def _sweep(folder, mounts, pods):
    """Runs as process 1 of new namespaces. The runtime is a stand-in that knows one other pod."""
    assert os.getpid() == 1
    mount = ctypes.CDLL(None).mount
    assert not mount(b"none", folder.encode(), b"tmpfs", 0, None)
    uids = [uid_of(str(number)) for number in range(pods)]
    for number in range(mounts):
        os.makedirs(path := pod_path(uids[number % pods], f"v{number}", root=f"{folder}/kubelet"))
        assert not mount(b"none", path.encode(), b"tmpfs", 0, None)
    with open(f"{folder}/crictl", "w") as program:
        program.write(f"#!/bin/sh\necho '{json.dumps({'items': [{'metadata': {'uid': 'other'}}]})}'\n")
    os.chmod(program.name, 0o755)
    os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"
    run_module("node_stale_mounts", orphan_pod_uids=[])  # Loads the code.
    began = time.process_time()
    result = run_module("node_stale_mounts", orphan_pod_uids=uids)
    seconds = time.process_time() - began
    with open("/proc/self/mountinfo") as table:
        assert len(result["unmounted"]) == mounts and f"{folder}/kubelet" not in table.read()
    return seconds


if __name__ == "__main__":
    print(_sweep(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
