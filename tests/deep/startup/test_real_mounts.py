"""Real mounts, a real kubelet and its real runtime, all in private namespaces."""

import json
import sys

import pytest

from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT
from tests.lab.standins.kubelet_host import pod_path
from tests.lab.standins.kubelet_log import uid_of

_RUN_MODULE = """
import json, sys
sys.path.insert(0, sys.argv[1])
from tests.lab.running import run_module
print(json.dumps(run_module(sys.argv[2], fails=None, **json.loads(sys.argv[3]))))
"""
# A FUSE server that never answers, which is what a dead NFS server is to its mounts.
_DEAD_SERVER = """
import ctypes, os, sys, time
device = os.open("/dev/fuse", os.O_RDWR)
options = f"fd={device},rootmode=40000,user_id=0,group_id=0"
assert not ctypes.CDLL(None).mount(b"dead", sys.argv[1].encode(), b"fuse.dead", 0, options.encode())
time.sleep(120)
"""


def on_node(node, module, **arguments):
    return json.loads(node.run(sys.executable, "-c", _RUN_MODULE, CHECKOUT, module, json.dumps(arguments)))


def mount(node, path, *source):
    """The kubelet removes a deleted pod's empty folders, and may do so between the two steps."""
    node.run("sh", "-c", 'for try in 1 2 3; do mkdir -p "$0" && mount "$@" "$0" && exit; done; exit 1', path, *source)


def table(node):
    return node.run("cat", f"/proc/{node.kubelet_pid()}/mountinfo")


@pytest.fixture(scope="module", autouse=True)
def live(real_node):
    """The UID of a running pod with a mount. A runtime with no pod at all is not believed."""
    volumes = [{"name": "ram", "emptyDir": {"medium": "Memory"}}]
    real_node.lab.create(
        real_node.pod("live", {"volumeMounts": [{"name": "ram", "mountPath": "/ram"}]}, volumes=volumes)
    )
    return real_node.wait_until_running("live")["metadata"]["uid"]


def test_a_deleted_pods_mounts_go_and_the_data_under_its_bind_mount_survives(real_node, live):
    gone = uid_of("bound")
    bound = f"/var/lib/kubelet/pods/{gone}/volume-subpaths/data with space/app/0"
    real_node.run("sh", "-c", "mkdir /opt/precious && echo kept > /opt/precious/file")
    mount(real_node, pod_path(gone), "-t", "tmpfs", "none")
    mount(real_node, bound, "--bind", "/opt/precious")

    hosts = {real_node.name: real_node.variables()}
    played = real_node.lab.playbook("fix_startup", hosts=hosts, variables={"nodecare_allow": "unmount"})
    assert (played.ids("fixed"), played.faults()) == (["startup-mount-leak"], set())
    assert gone not in table(real_node) and live in table(real_node)
    assert real_node.run("cat", "/opt/precious/file") == "kept\n"


def test_a_pod_that_the_runtime_knows_keeps_its_mounts(real_node, live):
    result = on_node(real_node, "node_stale_mounts", orphan_pod_uids=[live])
    assert (result["unmounted"], result["kept"][0]["reason"]) == ([], "the runtime still knows its pod")


def test_an_unmount_that_would_propagate_to_the_original_is_not_made(real_node):
    gone = uid_of("peer")
    mount(real_node, "/opt/shared", "-t", "tmpfs", "none")
    mount(real_node, "/opt/shared/inner", "-t", "tmpfs", "none")
    mount(real_node, pod_path(gone), "--rbind", "/opt/shared")
    result = on_node(real_node, "node_stale_mounts", orphan_pod_uids=[gone])
    assert result["unmounted"] == []
    assert result["kept"][0]["reason"] == "unmounting it would also unmount /opt/shared/inner"
    # That is what the kernel does.
    real_node.run("umount", f"{pod_path(gone)}/inner")
    assert "/opt/shared/inner" not in table(real_node)


def test_a_dead_server_hangs_neither_the_facts_nor_the_unmount(real_node):
    gone = uid_of("dead")
    share = pod_path(gone, "share", "nfs")
    mount(real_node, pod_path(gone), "-t", "tmpfs", "none")
    real_node.run("mkdir", "-p", share)
    real_node.start("dead-server", sys.executable, "-c", _DEAD_SERVER, share)
    try:
        eventually(lambda: share in table(real_node))
        facts = on_node(real_node, "mount_pressure_facts")["ansible_facts"]["nodecare_mounts"]
        assert (facts["network_pod_uids"], facts["of_kubelet"]) == ([gone], True)
        assert on_node(real_node, "node_stale_mounts", orphan_pod_uids=[gone])["unmounted"] == [share, pod_path(gone)]
    finally:
        real_node.run("systemctl", "stop", "dead-server")


def test_the_work_is_done_in_the_kubelets_namespace_where_that_is_another(real_node):
    gone = uid_of("elsewhere")
    mount(real_node, pod_path(gone), "-t", "tmpfs", "none")
    # From a private copy of the namespace, an unmount made in place would not reach the kubelet.
    call = (sys.executable, "-c", _RUN_MODULE, CHECKOUT, "node_stale_mounts", json.dumps({"orphan_pod_uids": [gone]}))
    result = json.loads(real_node.run("unshare", "--mount", "--propagation=private", *call))
    assert result["unmounted"] == [pod_path(gone)]
    assert gone not in table(real_node)


def test_a_large_sweep_takes_stacks_and_copies_and_nothing_else(real_node, live):
    gone = uid_of("many")
    stacked, shared, copy = (pod_path(gone, name) for name in ("stacked", "shared", "copy"))
    script = """
        for n in $(seq 150); do mkdir -p "$0$n" && mount -t tmpfs none "$0$n"; done
        mkdir -p "$1" "$2" "$3" && for n in $(seq 40); do mount -t tmpfs none "$1"; done
        mount -t tmpfs none "$2" && mount --make-shared "$2" && mount --bind "$2" "$3"
        for n in $(seq 20); do mkdir "$2/$n" && mount -t tmpfs none "$2/$n"; done
    """
    before = table(real_node).count(live)
    real_node.run("sh", "-ec", script, pod_path(gone, "v"), stacked, shared, copy)
    result = on_node(real_node, "node_stale_mounts", orphan_pod_uids=[gone])
    assert (result.get("msg"), result["kept"], result["unmounted"].count(stacked)) == (None, [], 40)
    assert gone not in table(real_node) and table(real_node).count(live) == before


def test_a_busy_mount_is_named(real_node):
    gone = uid_of("busy")
    mount(real_node, pod_path(gone), "-t", "tmpfs", "none")
    call = (sys.executable, "-c", _RUN_MODULE, CHECKOUT, "node_stale_mounts", json.dumps({"orphan_pod_uids": [gone]}))
    result = json.loads(real_node.run("sh", "-c", 'exec 3>"$0/open" && exec "$@"', pod_path(gone), *call))
    assert "busy" in result["msg"].partition("failed")[2] and not result["changed"]
    assert on_node(real_node, "node_stale_mounts", orphan_pod_uids=[gone])["unmounted"] == [pod_path(gone)]
