"""The fixes that touch a node, each through its playbook: over SSH as an ordinary user, and through a debug pod."""

import pytest
import yaml

from tests.deep.nodes import signs
from tests.deep.nodes.catalogue import CATALOGUE
from tests.lab.draining import cordoned, pods_on
from tests.lab.kinds import DAEMON_SET, DEPLOYMENT, NODE
from tests.lab.nodes.cluster import WAYS
from tests.lab.objects import NAMESPACE, budget, workload
from tests.lab.processes import eventually

BOOTSTRAPPERS = "openshift-machine-config-operator"

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def cluster(whole_cluster):
    with whole_cluster(workers=2) as cluster:
        spec = {**cluster.pod("any", cluster.master)["spec"], "nodeName": None}
        cluster.lab.create(workload("DaemonSet", "agent", **spec))
        cluster.lab.create(workload("Deployment", "web", 4, **spec))
        cluster.lab.create(budget("web", maxUnavailable=1))
        yield cluster


@pytest.fixture(autouse=True)
def all_is_running(cluster):
    eventually(lambda: ready_pods(cluster) == (2, 4), 180, "the workloads", every=0.5)
    # An earlier test's outage would make this one's a flap.
    cluster.lab.kubectl("delete", "events", "--all", "--namespace=default", "--wait=false")


def ready_pods(cluster):
    agent, web = cluster.lab.get(DAEMON_SET, "agent", NAMESPACE), cluster.lab.get(DEPLOYMENT, "web", NAMESPACE)
    return agent["status"].get("numberReady"), web["status"].get("readyReplicas")


def run(cluster, playbook, way, **variables):
    variables = {f"nodecare_{name}": value for name, value in variables.items()}
    return cluster.lab.playbook(playbook, variables=variables, **cluster.reach(way))


@pytest.mark.parametrize("way", WAYS)
def test_a_campaign_drains_works_on_and_reboots_a_node(cluster, tmp_path, way):
    node = cluster.workers[WAYS.index(way)]
    (tmp_path / "tasks.yml").write_text("- ansible.builtin.shell: hostname > /etc/maintained\n")
    before = node.boot_id()

    campaign = {"campaign": "patches", "nodes": node.name, "tasks": tmp_path / "tasks.yml", "settle": 2}
    played = run(cluster, "maintain", way, **campaign, reboot=True, allow="reboot")

    assert played.report["nodes"] == [{"name": node.name, "result": "done", "detail": ""}]
    assert node.run("cat /etc/maintained").strip() == node.name
    assert cluster.lab.get(NODE, node.name)["status"]["nodeInfo"]["bootID"] == node.boot_id() != before
    assert not cordoned(cluster.lab, node.name) and cluster.readiness(node) == "True"
    assert [pod.partition("-")[0] for pod in pods_on(cluster.lab, node.name) if "debug" not in pod] == ["agent"]


def test_a_stopped_kubelet_is_started_over_ssh_since_no_debug_pod_can_run(cluster):
    node = cluster.workers[0]
    node.run("systemctl stop kubelet")
    eventually(lambda: signs.silent(cluster, node), 120, every=0.5)

    by_pod = run(cluster, "fix_health", "node_debug", allow="restart_kubelet", nodes=node.name)
    assert not by_pod.ids("fixed") and "SSH" in by_pod.output and not node.kubelet_pid()

    assert run(cluster, "fix_health", "ssh", allow="restart_kubelet").ids("fixed") == ["health-kubelet-stopped"]
    assert cluster.readiness(node) == "True"


def test_a_kubelet_whose_certificate_expired_gets_both_of_its_requests_approved(cluster):
    """As on OpenShift: the node keeps a credential that may ask, and nothing approves what it asks for."""
    lab, node = cluster.lab, cluster.workers[1]
    lab.kubectl("delete", "csr", "--all")  # That of its joining would count as a rival's, for half an hour.
    lab.kubectl("create", "namespace", BOOTSTRAPPERS)
    lab.kubectl("create", "serviceaccount", "node-bootstrapper", f"--namespace={BOOTSTRAPPERS}")
    role = ("--clusterrole=system:node-bootstrapper", f"--serviceaccount={BOOTSTRAPPERS}:node-bootstrapper")
    lab.kubectl("create", "clusterrolebinding", "node-bootstrapper", *role)
    kubeconfig = yaml.safe_load(node.run("cat /etc/kubernetes/kubelet.conf"))
    kubeconfig["users"][0]["user"] = {"token": lab.token_of("node-bootstrapper", BOOTSTRAPPERS)}
    node.write("/etc/kubernetes/bootstrap-kubelet.conf", yaml.safe_dump(kubeconfig))
    node.configure_kubelet(serverTLSBootstrap=True, restart=False)
    expiry = next(fault for fault in CATALOGUE if fault.name == "certificate-expired")
    node.run(expiry.breaks, expiry.stdin(cluster, node))
    eventually(lambda: signs.silent(cluster, node), 120, every=0.5)

    played = run(cluster, "fix_health", "ssh", allow="approve_csr")

    assert played.ids("fixed") == ["health-certificate-expired"] and cluster.readiness(node) == "True"
    # After being refused, the kubelet backs off from its watches for up to a minute, and sees no new pod meanwhile.
    lab.create(cluster.pod("witness", node))
    cluster.wait_until_running("witness", 240)
    # The API server reaches into a pod only if the kubelet has its serving certificate.
    enter = ("exec", "witness", f"--namespace={NAMESPACE}", "--", "true")
    eventually(lambda: not lab.control_plane.kubectl(*enter, capture_output=True).returncode, 120, every=1)
    assert [gap["reason"] for gap in run(cluster, "diagnose", "node_debug", nodes=node.name).gaps()] == []
