import json
import os
import random
import time

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._areas.startup.model.mount_facts import summarise
from ansible_collections.nodecare.core.plugins.module_utils._areas.startup.modules import node_stale_mounts
from ansible_collections.nodecare.core.plugins.module_utils._host.files import RootFiles
from ansible_collections.nodecare.core.plugins.module_utils._host.mountinfo import (
    parse_mounts,
    read_table,
)

from tests.lab.running import run_module
from tests.lab.standins.kubelet_host import KubeletHost, mount_line, mount_table, pod_path
from tests.lab.standins.kubelet_log import uid_of

LIVE, GONE, STATIC = uid_of("live"), uid_of("gone"), "0123456789abcdef0123456789abcdef"


def facts_of(host, **arguments):
    return run_module("mount_pressure_facts", root=str(host.root), **arguments)["ansible_facts"]["nodecare_mounts"]


def with_table(tmp_path, *lines, **settings):
    host = KubeletHost(tmp_path, **settings)
    for pid in (1, host.pid):
        host.write(f"proc/{pid}/mountinfo", "\n".join([mount_table(), *lines]))
    return host


def sweep(host, *uids, **arguments):
    return run_module("node_stale_mounts", root=str(host.root), orphan_pod_uids=list(uids), **arguments)


def test_the_summary(tmp_path):
    subpath = f"/data/k/pods/{LIVE}/volume-subpaths/cfg/app/0"
    shares = [(pod_path(GONE, name, "nfs", "/data/k"), "nfs4", f"[fd00::1]:/{name}") for name in "ab"]
    host = KubeletHost(tmp_path, mounts=[pod_path(LIVE, root="/data/k"), subpath, *shares, *["/leak\\040ed"] * 7])
    facts = facts_of(host)
    assert (facts["total"], facts["complete"], facts["headroom"]) == (12, True, 99988)
    assert (facts["stacked"], facts["duplicates"]) == ([{"path": "/leak ed", "count": 7}], 6)
    assert facts["by_type"] == {"tmpfs": 9, "nfs4": 2, "ext4": 1}
    assert facts["by_plugin"] == {"nfs": 2, "projected": 1, "volume-subpaths": 1}
    assert (facts["by_pod"], facts["network_pod_uids"]) == ({LIVE: 2, GONE: 2}, [GONE])
    assert (facts["nfs_servers"], facts["kubelet_root"]) == ({"[fd00::1]": 2}, "/data/k")


def test_under_kubens_the_kubelets_table_is_the_truth_and_systemd_sees_less(tmp_path):
    host = KubeletHost(tmp_path, mounts=[pod_path(LIVE)])
    host.write("proc/1/mountinfo", mount_table())
    assert [facts_of(host)[key] for key in ("total", "systemd_total", "of_kubelet")] == [2, 1, True]
    host.write(f"proc/{host.pid}/comm", "sshd")
    assert [facts_of(host)[key] for key in ("total", "of_kubelet")] == [1, False]


def test_odd_bytes_and_fields():
    table = (
        b"2 1 0:2 / /a\rb\x0b\xff rw - tmpfs  rw\n"
        b"3 1 0:3 net:[4026532507] /a\rb\x0b\xff rw shared:1 master:2 - nsfs - rw\n"
        b'4 1 0:4 /f//deleted /x\\040-\\040y rw - ext4 /dev/sda rw,context="s0:c1,c2"\n'
    )
    assert [(mount.type, mount.source) for mount in parse_mounts(table)] == [
        (b"tmpfs", b""),
        (b"nsfs", b"-"),
        (b"ext4", b"/dev/sda"),
    ]
    assert summarise(parse_mounts(table))["stacked"] == [{"path": "/a\rb\x0b\\xff", "count": 2}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_saved_on_windows(tmp_path, encoding):
    table = mount_table("/a", "/a")
    (tmp_path / "proc/1").mkdir(parents=True)
    (tmp_path / "proc/1/mountinfo").write_bytes(table.replace("\n", "\r\n").encode(encoding))
    saved, _complete = read_table(RootFiles(str(tmp_path)), "1", time.monotonic() + 60)
    assert summarise(parse_mounts(saved)) == summarise(parse_mounts(table.encode()))


def test_a_table_that_never_ends_is_cut_at_the_timeout(tmp_path):
    host = KubeletHost(tmp_path)
    table = host.root / f"proc/{host.pid}/mountinfo"
    table.unlink()
    os.mkfifo(table)
    writer = os.open(table, os.O_RDWR)
    try:
        os.write(writer, mount_table("/a", "/a", "/unfinished").encode())
        facts = facts_of(host, timeout=1)
        assert "nothing is unmounted" in sweep(host, GONE, timeout=1, fails=True)["msg"]
    finally:
        os.close(writer)
    assert (facts["complete"], facts["total"]) == (False, 3)


def test_the_result_stays_small_however_the_mounts_are_spread():
    shares = [(pod_path(uid_of(str(n))), "nfs", f"{'s' * 200}{n}:/") for n in range(9000)]
    stacks = [f"/{'long' * 1000}{n // 2}" for n in range(100)]
    assert len(json.dumps(summarise(parse_mounts(mount_table(*shares, *stacks).encode())))) < 60_000


def test_what_is_no_table_is_an_error(tmp_path):
    assert "Check root" in run_module("mount_pressure_facts", root=str(tmp_path), fails=True)["msg"]
    host = KubeletHost(tmp_path)
    host.write(f"proc/{host.pid}/mountinfo", "/dev/sda1 on / type ext4 (rw)")
    assert "kernel's format" in run_module("mount_pressure_facts", root=str(tmp_path), fails=True)["msg"]


@pytest.mark.parametrize("seed", range(20))
def test_no_damage_gives_a_traceback(seed):
    chance = random.Random(seed)
    data = bytearray(mount_table(*[(pod_path(LIVE), "nfs", "a:/b")] * 30).encode())
    for _damage in range(200):
        place = chance.randrange(len(data))
        data[place : place + chance.randrange(4)] = chance.choice([b" ", b" - ", b"\\777", b"\\", b"\xff", b"\n", b""])
    assert json.loads(json.dumps(summarise(parse_mounts(bytes(data)))))["total"] <= data.count(b"\n") + 1


def test_only_the_gone_pods_mounts_go_and_a_share_goes_lazily(tmp_path):
    share = pod_path(GONE, "share", "nfs")
    others = [pod_path(LIVE), pod_path(STATIC), "/var/lib/kubelet/plugins/kubernetes.io/csi/d/1/globalmount"]
    host = KubeletHost(tmp_path, mounts=[*others, (share, "nfs4", "dead:/"), pod_path(GONE)], sandboxes=[LIVE])
    planned = sweep(host, GONE, LIVE, STATIC, check=True)
    assert not host.calls("umount")
    result = sweep(host, GONE, LIVE, STATIC)
    assert result["unmounted"] == planned["unmounted"] == [pod_path(GONE), share]
    assert host.calls("umount") == [f"umount -c -i {pod_path(GONE)}", f"umount -c -i -l {share}"]
    assert [kept["reason"] for kept in result["kept"]] == [
        "the runtime still knows its pod",
        "it belongs to a static pod",
    ]
    assert not sweep(host, GONE)["changed"]


def test_a_stack_that_goes_at_once_is_unmounted_once(tmp_path):
    host = with_table(tmp_path, *(mount_line(n, pod_path(GONE), parent=n - 1) for n in (2, 3, 4)))
    assert sweep(host, GONE)["unmounted"] == [pod_path(GONE)]
    assert len(host.calls("umount")) == 1


def test_a_large_sweep_reads_the_table_a_few_times_only(tmp_path, monkeypatch):
    uids = [uid_of(str(number)) for number in range(20)]
    stale = [pod_path(uid, f"v{number}") for uid in uids for number in range(5)]
    host = KubeletHost(tmp_path, mounts=[*stale, *(pod_path(LIVE, f"v{number}") for number in range(800))])
    reads, read = [], node_stale_mounts.first_table
    monkeypatch.setattr(node_stale_mounts, "first_table", lambda *given: reads.append(1) or read(*given))
    assert sorted(sweep(host, *uids)["unmounted"]) == sorted(stale)
    assert len(reads) == 3 and facts_of(host)["total"] == 801


PADDING = [mount_line(number, pod_path(LIVE, f"v{number}")) for number in range(100, 400)]


def test_within_a_round_a_stack_is_still_unmounted_once_and_a_disk_keeps_its_last_mount(tmp_path):
    stack = [mount_line(n, pod_path(GONE), parent=n - 1) for n in (2, 3, 4)]
    disk = [mount_line(n, pod_path(GONE, f"pv{n}/mount", "csi"), "ext4", "/dev/sdb", device="8:16") for n in (5, 6, 7)]
    host = with_table(tmp_path, *stack, *disk, *PADDING)
    result = sweep(host, GONE)
    assert len(result["unmounted"]) == len(host.calls("umount")) == 3
    assert [kept["path"] for kept in result["kept"]] == [pod_path(GONE, "pv5/mount", "csi")]


KEPT = {
    "raw block device": [mount_line(2, f"/var/lib/kubelet/pods/{GONE}/volumeDevices/kubernetes.io~csi/pv")],
    "last mount of its disk": [mount_line(2, pod_path(GONE, "pv/mount", "csi"), "ext4", "/dev/sdb")],
    "also unmount /srv/inner": [
        mount_line(2, "/srv", device="0:2", tags="shared:5"),
        mount_line(3, "/srv/inner", parent=2),
        mount_line(4, pod_path(GONE), device="0:2", tags="shared:5"),
        mount_line(5, f"{pod_path(GONE)}/inner", parent=4),
    ],
}


@pytest.mark.parametrize("reason", KEPT)
def test_what_could_harm_something_else_is_kept(tmp_path, reason):
    host = with_table(tmp_path, *KEPT[reason])
    result = sweep(host, GONE)
    assert not result["changed"] and not host.calls("umount")
    assert reason in result["kept"][0]["reason"]


@pytest.mark.parametrize(
    "script", [None, "exit 1", "echo '{}'", "echo nonsense", """echo '{"items": [{}]}'""", """echo '{"items": []}'"""]
)
def test_nothing_goes_without_the_runtimes_answer(tmp_path, script):
    host = KubeletHost(tmp_path, mounts=[pod_path(GONE)])
    host.program("crictl", script) if script else (host.root / "usr/bin/crictl").unlink()
    assert "the runtime's pods are unknown" in sweep(host, GONE, fails=True)["msg"]
    assert not host.calls("umount")


@pytest.mark.parametrize("knows_others", [False, True])
def test_an_empty_list_from_ctr_is_no_answer_either(tmp_path, knows_others):
    host = KubeletHost(tmp_path, mounts=[pod_path(GONE)])
    (host.root / "usr/bin/crictl").unlink()
    host.program("ctr", 'case "$*" in *labels*) ;; *) echo 3f2a ;; esac' if knows_others else "")
    assert sweep(host, GONE, fails=not knows_others)["changed"] == knows_others


@pytest.mark.parametrize("uid", ["", "..", "*", f"{GONE}/../{LIVE}"])
def test_what_is_no_uid_is_an_error(tmp_path, uid):
    assert "not a pod UID" in sweep(KubeletHost(tmp_path), uid, fails=True)["msg"]


def test_a_busy_mount_fails_the_task_and_the_rest_still_goes(tmp_path):
    host = KubeletHost(tmp_path, mounts=[pod_path(GONE), pod_path(GONE, "busy")])
    script = host.read("usr/bin/umount").replace(
        "for table", "case $path in *busy) echo busy; exit 32;; esac\nfor table"
    )
    host.write("usr/bin/umount", script)
    result = sweep(host, GONE, fails=True)
    assert (result["unmounted"], result["changed"]) == ([pod_path(GONE)], True)
    assert "status 32: busy" in result["msg"]


def test_a_line_that_was_mangled_in_copying_is_counted(tmp_path):
    host = with_table(tmp_path, mount_line(2, "/a").replace(" - ", " \u2013 "))
    assert [facts_of(host)[key] for key in ("total", "unreadable_lines")] == [1, 1]
