"""Real mounts, under a real kubelet and its runtime."""

import json
import shlex

import pytest

from tests.lab.nodes.cluster import WAYS
from tests.lab.processes import eventually
from tests.lab.standins.kubelet_host import pod_path
from tests.lab.standins.kubelet_log import uid_of

# A FUSE server that never answers, which is what a dead NFS server is to its mounts.
_DEAD_SERVER = """
import ctypes, os, sys, time
device = os.open("/dev/fuse", os.O_RDWR)
options = f"fd={device},rootmode=40000,user_id=0,group_id=0"
assert not ctypes.CDLL(None).mount(b"dead", sys.argv[1].encode(), b"fuse.dead", 0, options.encode())
time.sleep(120)
"""

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def cluster(whole_cluster):
    with whole_cluster(workers=1) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def node(cluster):
    return cluster.workers[0]


@pytest.fixture(scope="module", autouse=True)
def live(cluster, node):
    """The UID of a running pod with a mount. A runtime with no pod at all is not believed."""
    container = {"volumeMounts": [{"name": "ram", "mountPath": "/ram"}]}
    cluster.lab.create(
        cluster.pod("live", node, container, volumes=[{"name": "ram", "emptyDir": {"medium": "Memory"}}])
    )
    return cluster.wait_until_running("live")["metadata"]["uid"]


@pytest.fixture
def on_node(cluster, node, tmp_path):
    """A module's result. `through` is a line of shell that ends by running its arguments, and starts the module."""

    def run(module, through='exec "$@"', **arguments):
        node.write("/opt/python", f'#!/bin/sh\nset -- python3 "$@"\n{through}\n')
        node.run("chmod +x /opt/python")
        python = {"ansible_python_interpreter": "/opt/python"}
        save = {"content": "{{ said | to_json }}", "dest": str(tmp_path / "result.json")}
        tasks = [
            {f"nodecare.core.{module}": arguments, "register": "said", "ignore_errors": True, "vars": python},
            {"copy": save, "delegate_to": "localhost", "become": False},
        ]
        cluster.play(node, tasks)
        return json.loads((tmp_path / "result.json").read_text())

    return run


def mount(node, path, *source):
    """The kubelet removes a deleted pod's empty folders, and may do so between the two steps."""
    node.run('for try in 1 2 3; do mkdir -p "$0" && mount "$@" "$0" && exit; done; exit 1', arguments=(path, *source))


def table(node):
    return node.run(f"cat /proc/{node.kubelet_pid()}/mountinfo")


@pytest.mark.parametrize("way", WAYS)
def test_a_deleted_pods_mounts_go_and_the_data_under_its_bind_mount_survives(cluster, node, live, way):
    gone = uid_of(way)
    bound = f"/var/lib/kubelet/pods/{gone}/volume-subpaths/data with space/app/0"
    node.write("/opt/precious/file", "kept\n")
    mount(node, pod_path(gone), "-t", "tmpfs", "none")
    mount(node, bound, "--bind", "/opt/precious")

    played = cluster.lab.playbook("fix_startup", variables={"nodecare_allow": "unmount"}, **cluster.reach(way))
    assert (played.ids("fixed"), played.faults()) == (["startup-mount-leak"], set())
    assert gone not in table(node) and live in table(node)
    assert node.run("cat /opt/precious/file") == "kept\n"


def test_a_pod_that_the_runtime_knows_keeps_its_mounts(on_node, live):
    result = on_node("node_stale_mounts", orphan_pod_uids=[live])
    assert (result["unmounted"], result["kept"][0]["reason"]) == ([], "the runtime still knows its pod")


def test_an_unmount_that_would_propagate_to_the_original_is_not_made(node, on_node):
    gone = uid_of("peer")
    mount(node, "/opt/shared", "-t", "tmpfs", "none")
    mount(node, "/opt/shared/inner", "-t", "tmpfs", "none")
    mount(node, pod_path(gone), "--rbind", "/opt/shared")
    result = on_node("node_stale_mounts", orphan_pod_uids=[gone])
    assert result["unmounted"] == []
    assert result["kept"][0]["reason"] == "unmounting it would also unmount /opt/shared/inner"
    # That is what the kernel does.
    node.run(f"umount {pod_path(gone)}/inner")
    assert "/opt/shared/inner" not in table(node)


def test_a_dead_server_hangs_neither_the_facts_nor_the_unmount(node, on_node):
    gone = uid_of("dead")
    share = pod_path(gone, "share", "nfs")
    mount(node, pod_path(gone), "-t", "tmpfs", "none")
    node.run(f"mkdir -p {share}; systemd-run --unit=dead-server python3 -c {shlex.quote(_DEAD_SERVER)} {share}")
    try:
        eventually(lambda: share in table(node))
        facts = on_node("mount_pressure_facts")["ansible_facts"]["nodecare_mounts"]
        assert (facts["network_pod_uids"], facts["of_kubelet"]) == ([gone], True)
        assert on_node("node_stale_mounts", orphan_pod_uids=[gone])["unmounted"] == [share, pod_path(gone)]
    finally:
        node.run("systemctl stop dead-server")


def test_the_work_is_done_in_the_kubelets_namespace_where_that_is_another(node, on_node):
    gone = uid_of("elsewhere")
    mount(node, pod_path(gone), "-t", "tmpfs", "none")
    # From a private copy of the namespace, an unmount made in place would not reach the kubelet.
    result = on_node("node_stale_mounts", 'exec unshare --mount --propagation=private "$@"', orphan_pod_uids=[gone])
    assert result["unmounted"] == [pod_path(gone)]
    assert gone not in table(node)


def test_a_large_sweep_takes_stacks_and_copies_and_nothing_else(node, on_node, live):
    gone = uid_of("many")
    stacked, shared, copy = (pod_path(gone, name) for name in ("stacked", "shared", "copy"))
    script = """
        for n in $(seq 150); do mkdir -p "$0$n" && mount -t tmpfs none "$0$n"; done
        mkdir -p "$1" "$2" "$3" && for n in $(seq 40); do mount -t tmpfs none "$1"; done
        mount -t tmpfs none "$2" && mount --make-shared "$2" && mount --bind "$2" "$3"
        for n in $(seq 20); do mkdir "$2/$n" && mount -t tmpfs none "$2/$n"; done
    """
    before = table(node).count(live)
    node.run(script, arguments=(pod_path(gone, "v"), stacked, shared, copy))
    result = on_node("node_stale_mounts", orphan_pod_uids=[gone])
    assert (result.get("msg"), result["kept"], result["unmounted"].count(stacked)) == (None, [], 40)
    assert gone not in table(node) and table(node).count(live) == before


def test_a_busy_mount_is_named(node, on_node):
    gone = uid_of("busy")
    mount(node, pod_path(gone), "-t", "tmpfs", "none")
    result = on_node("node_stale_mounts", f'exec 3>{pod_path(gone)}/open; "$@"', orphan_pod_uids=[gone])
    assert "busy" in result["msg"].partition("failed")[2] and not result["changed"]
    assert on_node("node_stale_mounts", orphan_pod_uids=[gone])["unmounted"] == [pod_path(gone)]
