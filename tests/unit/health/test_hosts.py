"""What is read on a node, and the two modules that change one. The node is a folder, with stand-in programs."""

import json
import os
import time
from urllib.parse import quote

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._areas.health.model import disk_facts
from ansible_collections.nodecare.core.plugins.module_utils._areas.health.modules import node_kubelet_start
from ansible_collections.nodecare.core.plugins.module_utils._host.files import RootFiles

from tests.lab.certificates import write_certificate
from tests.lab.dumps import NOW
from tests.lab.running import run_module
from tests.lab.standins.sick_host import SickHost
from tests.lab.symptoms import DAY, alarms, diagnose, node, silent, words_of

SWAP = 'E0302 11:59:00.000000 7 run.go:72] "command failed" err="running with swap on is not supported"'
NO_SOCKET = (
    'E0302 11:59:00.000000 7 run.go:72] "command failed" err="failed to run Kubelet: dial unix '
    '/var/run/crio/crio.sock: connect: no such file or directory"'
)
DF = "Filesystem 1K-blocks Used Available Use% Mounted on\n/dev/sda4 1000 {0} {1} 9% /var\n"
SECRET, PATH = "server time.example key hunter2\n", "/etc/chrony.conf"


@pytest.fixture
def host(tmp_path):
    return SickHost(tmp_path / "root")


def facts_of(host, **arguments):
    return run_module("node_health_facts", root=str(host.root), **arguments)["ansible_facts"]["nodecare_health"]


def found_on(host, *given, **changed):
    facts = {"w1": {"nodecare_health": {**facts_of(host), **changed}}}
    return alarms(diagnose(host.root.parent, given, node_facts=facts))


def test_a_healthy_host_is_quiet(host):
    host.log(SWAP, "I0302 11:59:30.000000 8 kubelet.go:2] Starting kubelet main sync loop")
    host.program("dmesg", "echo '[ 5.0] {1}[Hardware Error]: event severity: corrected'")
    host.program("chronyc", "printf 'System time : 0.000021 seconds slow of NTP time\\nLeap status : Normal\\n'")
    host.write("sos_commands/filesys/df_-al", DF.format(700, 300))
    assert found_on(host) == []


@pytest.mark.parametrize(
    ("kubelet", "runtime", "log", "finding_id", "words"),
    [
        ("exits", "running", [SWAP], "health-kubelet-failing", "swapoff"),
        ("exits", "running", [SWAP.replace("running with swap", "gremlins")], "health-kubelet-failing", "gremlins"),
        ("exits", "stopped", [NO_SOCKET], "health-runtime-down", "crio.service is inactive"),
        ("stopped", "running", [], "health-kubelet-stopped", "Start it."),
    ],
)
def test_a_silent_node_gets_the_cause_from_its_host(host, kubelet, runtime, log, finding_id, words):
    host.set_units(kubelet, runtime)
    host.log(*log)
    (finding,) = found_on(host, node("w1", silent(20)))
    assert finding["id"] == finding_id and words in words_of(finding)
    assert finding["remedy"]["automatic"] == (kubelet == "stopped")


def test_a_restart_of_the_runtime_is_over_once_the_node_is_ready(host):
    host.log("W0302 11:59:00.000000 7 log.go:5] dial unix /run/containerd/containerd.sock: connect: connection refused")
    assert found_on(host) == []


def test_the_kubelet_of_a_cordoned_node_is_left_stopped(host):
    host.set_units("stopped")
    (finding,) = found_on(host, node("w1", silent(DAY), spec={"unschedulable": True}))
    assert finding["id"] == "health-kubelet-stopped" and not finding["remedy"]["changes"]


@pytest.mark.parametrize(
    ("path", "text", "finding_id", "words"),
    [
        ("filesys/df_-al", DF.format(960, 40), "health-disk", "96% full"),
        (
            "kernel/dmesg",
            "[ 9.0] XFS (sda4): Log I/O Error Detected. Shutting down filesystem",
            "health-kernel-fault",
            "XFS",
        ),
        ("chrony/chronyc_tracking", "System time : 4.2 seconds fast of NTP time", "health-clock", "4.2 s fast"),
    ],
)
def test_a_sosreport_serves_as_the_host(tmp_path, path, text, finding_id, words):
    files = {"proc/cmdline": "ro", "sos_commands/host/hostname": "w1", f"sos_commands/{path}": text}
    for name, content in files.items():
        (tmp_path / "sosreport-w1" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "sosreport-w1" / name).write_text(content)
    (finding,) = alarms(diagnose(tmp_path, []))
    assert (finding["id"], finding["subject"]["name"]) == (finding_id, "w1") and words in words_of(finding)


def test_a_must_gather_s_node_log_serves_too_and_its_own_log_is_not_quoted(tmp_path):
    (tmp_path / "nodes/w1").mkdir(parents=True)
    (tmp_path / "nodes/w1/w1_logs_kubelet").write_text(f"Mar 02 11:59:00 w1 kubenswrapper[7]: {SWAP}\n")
    (tmp_path / "event-filter.html").write_text("<td>Multi-Attach error for volume pvc-1</td>")
    (finding,) = alarms(diagnose(tmp_path, [node("w1", silent(20))]))
    assert finding["id"] == "health-kubelet-failing" and "swap is on" in finding["summary"]


def test_only_a_certificate_s_dates_leave_the_node(host):
    path = host.write("var/lib/kubelet/pki/kubelet-client-current.pem", "")
    write_certificate(path, host.root / "key")
    path.write_text(path.read_text() + (host.root / "key").read_text())
    fact = facts_of(host)
    client = fact["certificates"]["client"]
    assert client["until"] - client["from"] == 49 * 3600 and abs(client["from"] + 3600 - time.time()) < 300
    assert "BEGIN" not in json.dumps(fact)
    assert found_on(host, time=client["from"] + 40 * 3600) == []
    assert [one["id"] for one in found_on(host, time=client["until"] - 60)] == ["health-certificate-expiring"]
    expired = found_on(host, node("w1", silent(20)), time=client["until"] + 60)
    assert [one["id"] for one in expired] == ["health-certificate-expired"]


@pytest.mark.parametrize(("used_gib", "expected"), [(0.5, []), (1.5, ["health-reservation"])])
def test_hugepages_do_not_count_as_reserved_memory(host, used_gib, expected):
    host.write("sys/fs/cgroup/system.slice/memory.stat", f"anon {int(used_gib * 2**30)}")
    status = {"capacity": {"memory": "64Gi", "hugepages-1Gi": "16Gi"}, "allocatable": {"memory": "47Gi"}}
    assert [one["id"] for one in found_on(host, node(config="rendered-1", status=status), time=NOW)] == expected


def test_a_read_that_hangs_costs_only_its_own_part(host):
    host.write("proc/uptime", "1")
    os.mkfifo(host.root / "proc/swaps")  # Opening it blocks, as on a dead mount.
    fact = facts_of(host, timeout=3)
    assert list(fact["unread"]) == ["swap"] and fact["units"]["kubelet"]["state"] == "active"


def test_what_fills_a_disk_is_named(host):
    host.write("var/log/pods/shop_web_1/main/0.log", "x" * 2**20)
    host.write("var/log/pods/shop_cart_2/main/0.log", "x")
    largest = disk_facts._consumers(RootFiles(str(host.root)), host.root.stat().st_dev, False, 60)[0]
    assert largest["path"] == "/var/log/pods/shop_web_1" and largest["bytes"] >= 2**20 and largest["complete"]


class TestStartingTheKubelet:
    def test_once(self, host, monkeypatch):
        monkeypatch.setattr(node_kubelet_start, "_STEADY_SECONDS", 0)
        host.set_units("stopped")
        assert run_module("node_kubelet_start", root=str(host.root), check=True)["changed"] and not host.starts()
        assert [run_module("node_kubelet_start", root=str(host.root))["changed"] for _ in range(2)] == [True, False]
        assert host.starts() == 1

    @pytest.mark.parametrize(("state", "log", "words"), [("stopped", [SWAP], "swap on"), ("masked", [], "masked")])
    def test_not_if_it_died_or_is_masked(self, host, state, log, words):
        host.set_units(state)
        host.log(*log)
        assert words in run_module("node_kubelet_start", root=str(host.root), fails=True)["msg"] and not host.starts()


class TestRestoringAFile:
    @pytest.fixture(autouse=True)
    def drifted(self, host):
        host.set_rendered("rendered-1", {"path": PATH, "mode": 0o640, "contents": {"source": f"data:,{quote(SECRET)}"}})
        self.file, self.root = host.write(PATH[1:], "edited with hunter3"), host.root

    def restore(self, **arguments):
        return run_module("node_managed_file", **{"path": PATH, "root": str(self.root), **arguments})

    def test_with_a_private_backup_and_no_content_in_the_result(self):
        assert self.restore(check=True)["changed"] and "edited" in self.file.read_text()
        result = self.restore(config="rendered-1")
        backup = self.root / result["backup"][1:]
        assert (self.file.read_text(), self.file.stat().st_mode & 0o777) == (SECRET, 0o640)
        assert (backup.read_text(), backup.stat().st_mode & 0o777) == ("edited with hunter3\n", 0o600)
        assert "hunter" not in json.dumps(result) and not self.restore()["changed"]

    def test_that_was_deleted(self):
        self.file.unlink()
        assert "backup" not in self.restore() and self.file.read_text() == SECRET

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [
            ({"config": "rendered-2"}, "between two configs"),
            ({"path": "/etc/motd"}, "has no file"),
            ({"path": "/etc/../a"}, "absolute"),
        ],
    )
    def test_bad_input_changes_nothing(self, arguments, words):
        assert words in self.restore(fails=True, **arguments)["msg"] and "edited" in self.file.read_text()

    def test_not_through_a_link(self):
        self.file.rename(self.root / "elsewhere")
        self.file.symlink_to(self.root / "elsewhere")
        assert "is a link" in self.restore(fails=True)["msg"] and "edited" in self.file.read_text()
