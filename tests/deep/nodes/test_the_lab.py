"""Whole nodes change nothing on the machine, however their owner ends."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.lab.nodes import cgroups
from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT

# It says where it is once a node runs, and fails when its input ends.
OWNER = """
import sys, time
from tests.lab.nodes.cluster import WholeCluster
from tests.lab.nodes.kubeadm import Kubeadm

def start(plane):
    node = cluster.master
    node.run("touch /etc/only-inside; test ! -w /proc/sys/vm/swappiness")
    print(cluster.folder, node.path(""), flush=True)
    sys.stdin.readline()
    raise RuntimeError("kubeadm failed")

Kubeadm.start = start
cluster = WholeCluster(workers=0)
cluster.__enter__()
"""


def traces(folder, root):
    """What there is of a cluster: its folder, its node's process 1, cgroups, loop devices and mounts."""
    groups = [group for parent in cgroups.parents().values() for group in parent.glob(f"{folder.name}-*")]
    loops = subprocess.check_output(["losetup", "--list"], text=True)
    found = {
        "folder": folder.exists(),
        "process": root.exists(),
        "cgroups": groups,
        "disk": folder.name in loops,
        "mounts": folder.name in Path("/proc/self/mountinfo").read_text(),
    }
    return {name for name, present in found.items() if present}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("ending", ["fails", "is killed"])
def test_nothing_is_left_when_its_owner(whole_cluster, ending):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", OWNER], cwd=CHECKOUT, **pipes) as owner:
        folder, root = map(Path, owner.stdout.readline().split())
        assert traces(folder, root) == {"folder", "process", "cgroups", "disk"}
        assert (root / "etc/only-inside").exists() and not Path("/etc/only-inside").exists()
        if ending == "is killed":
            owner.kill()
    assert owner.returncode
    eventually(lambda: not traces(folder, root), 90, every=0.2)
