"""The shipped examples, and fencing, on one kubeadm cluster that begins a version behind. The tests run in order."""

import hashlib
import json
import platform
import subprocess

import pytest
import yaml

from tests.lab.binaries import NEWEST_KUBERNETES, kubernetes_programs
from tests.lab.draining import cordoned
from tests.lab.kinds import NODE, POD
from tests.lab.objects import NAMESPACE, workload
from tests.lab.processes import eventually
from tests.lab.running import CHECKOUT

pytestmark = pytest.mark.timeout(1500)
EXAMPLES = CHECKOUT / "examples/maintain"
OLDER_KUBERNETES = "1.33.4"
PACKAGES = ("prometheus-alertmanager", "prometheus-node-exporter")


@pytest.fixture(scope="module")
def cluster(whole_cluster, tmp_path_factory):
    """Debian's packages are only unpacked, and only in a node."""
    downloads = tmp_path_factory.mktemp("packages")
    subprocess.run(["apt-get", "download", "-qq", *PACKAGES], cwd=downloads, check=True)
    with whole_cluster(workers=2, version=OLDER_KUBERNETES) as cluster:
        for package in downloads.iterdir():
            cluster.master.write("/root/package.deb", package.read_bytes())
            cluster.master.run("dpkg-deb --fsys-tarfile /root/package.deb | tar -xC / ./usr/bin ./usr/share")
        spec = {**cluster.pod("any", cluster.master)["spec"], "nodeName": None}
        cluster.lab.create(workload("Deployment", "web", 2, **spec))
        eventually(lambda: [pod["status"]["phase"] for pod in cluster.lab.list(POD, NAMESPACE)] == ["Running"] * 2, 180)
        yield cluster


def example(cluster, name, fails=False, options=(), **variables):
    reach = cluster.reach("ssh")
    return cluster.lab.playbook(
        EXAMPLES / name / "playbook.yml",
        variables={"nodecare_settle": 0, **variables},
        options=[*reach["options"], *options],
        environment=reach["environment"],
        fails=fails,
    )


def results(played):
    return {one["name"]: one["result"] for one in played.report["nodes"]}


def tasks_file(cluster, *tasks):
    path = cluster.lab.new_folder() / "tasks.yml"
    path.write_text(yaml.safe_dump(list(tasks)))
    return path


def fetched(node, url):
    return node.run(f"curl --silent --fail {url}", check=False)


def test_a_kubeadm_upgrade_begins_with_the_control_plane(cluster):
    folder = f"/srv/v{NEWEST_KUBERNETES}/bin/linux/{'amd64' if platform.machine() == 'x86_64' else 'arm64'}"
    for name in ("kubeadm", "kubelet"):
        program = (kubernetes_programs(NEWEST_KUBERNETES) / name).read_bytes()
        for node in cluster.nodes.values():
            node.write(f"{folder}/{name}", program)
            node.write(f"{folder}/{name}.sha256", hashlib.sha256(program).hexdigest())

    def versions():
        kubelets = {one["status"]["nodeInfo"]["kubeletVersion"] for one in cluster.lab.list(NODE)}
        return kubelets | {json.loads(cluster.lab.kubectl("get", "--raw=/version").stdout)["gitVersion"]}

    assert versions() == {f"v{OLDER_KUBERNETES}"}
    played = example(
        cluster,
        "kubeadm-upgrade",
        kubernetes_version=NEWEST_KUBERNETES,
        kubernetes_releases="file:///srv",
        kubeadm_options="--ignore-preflight-errors=all",  # Some of its checks need a real machine.
    )
    assert [list(batch["hosts"]) for batch in played.report["campaign"]["batches"]] == [["cp-1"], ["w-1"], ["w-2"]]
    assert set(results(played).values()) == {"done"} and versions() == {f"v{NEWEST_KUBERNETES}"}


def test_at_night_only_the_node_that_needs_it_is_drained_and_rebooted(cluster):
    boots = {name: node.boot_id() for name, node in cluster.nodes.items()}
    cluster.nodes["w-2"].write("/run/reboot-required", "")
    assert results(example(cluster, "nightly-reboot")) == {"cp-1": "unneeded", "w-1": "unneeded", "w-2": "done"}
    assert [name for name, node in cluster.nodes.items() if node.boot_id() != boots[name]] == ["w-2"]


def test_a_silence_stands_during_the_work_and_is_lifted_when_the_work_fails(cluster):
    master, url = cluster.master, f"http://{cluster.master.address}:9093"
    master.write("/root/alerts.yml", yaml.safe_dump({"route": {"receiver": "none"}, "receivers": [{"name": "none"}]}))
    flags = "--config.file=/root/alerts.yml --storage.path=/root/alerts --cluster.listen-address="
    master.run(f"systemd-run prometheus-alertmanager {flags}")
    eventually(lambda: fetched(master, f"{url}/api/v2/silences"), 60)

    def states(text):
        return sorted(one["status"]["state"] for one in json.loads(text))

    look = {"ansible.builtin.shell": f"curl --silent {url}/api/v2/silences > /etc/seen; test -e /etc/mended"}
    settings = {"alertmanager_url": url, "nodecare_campaign": "quiet", "nodecare_tasks": tasks_file(cluster, look)}
    node, limit = cluster.nodes["w-2"], ["--limit", "w-2"]
    assert results(example(cluster, "alertmanager-silence", True, limit, **settings)) == {"w-2": "failed"}
    assert states(node.run("cat /etc/seen")) == ["active"]
    assert states(fetched(master, f"{url}/api/v2/silences")) == ["expired"]
    cluster.lab.playbook("release_nodes", variables={"nodecare_campaign": "quiet"})
    assert not cordoned(cluster.lab, "w-2")


def test_a_dead_node_is_fenced_and_its_stateful_pod_runs_elsewhere(cluster):
    lab, master = cluster.lab, cluster.master
    lab.create(workload("StatefulSet", "db", 1, **{**cluster.pod("any", master)["spec"], "nodeName": None}))
    eventually(lambda: lab.get(POD, "db-0", NAMESPACE), 60)
    dead = cluster.nodes[cluster.wait_until_running("db-0")["spec"]["nodeName"]]
    (other,) = (node.name for node in cluster.workers if node is not dead)
    dead.run("ip link set eth0 down")
    eventually(lambda: cluster.readiness(dead) == "Unknown", 180)

    folder = lab.new_folder()
    lab.playbook("diagnose", variables={"nodecare_areas": "health", "nodecare_report_dir": folder})
    master.write("/root/metrics/report.prom", (folder / "report.prom").read_text())
    collectors = "--collector.disable-defaults --collector.textfile --collector.textfile.directory=/root/metrics"
    master.run(f"systemd-run prometheus-node-exporter {collectors}")
    metrics = eventually(lambda: fetched(master, "http://127.0.0.1:9100/metrics"), 60)
    assert "node_textfile_scrape_error 0" in metrics and 'state="not_ready"} 1' in metrics

    init = dead.path("/").parent.name
    power_off = tasks_file(
        cluster,
        {"ansible.builtin.shell": f"nsenter --target={init} --all systemctl poweroff --force || true"},
        {"ansible.builtin.wait_for": {"path": f"/proc/{init}/root/etc", "state": "absent", "timeout": 120}},
    )
    variables = {"nodecare_nodes": dead.name, "nodecare_allow": "fence", "nodecare_tasks": power_off}
    (result,) = lab.playbook("fence_nodes", variables=variables).report["nodes"]
    assert result["result"] == "fenced" and f"StatefulSet shop/db runs on {other}." in result["detail"]
    assert lab.get(POD, "db-0", NAMESPACE)["spec"]["nodeName"] == other
