"""What has changed since a pod started, asked of the real API server."""

import json

import pytest

from tests.lab.draining import deploy_on, pods_on
from tests.lab.dumps import save_list
from tests.lab.examples import rules_of
from tests.lab.kinds import CONFIG_MAP, NODE
from tests.lab.later_changes import enforce, undo_changes
from tests.lab.objects import NAMESPACE, node
from tests.lab.processes import eventually
from tests.lab.scheduling import ZONE
from tests.lab.standins.kubelet import Kubelet

METADATA = {"name": "settings", "namespace": NAMESPACE}


@pytest.fixture
def cluster(lab):
    lab.start(Kubelet())
    for name, zone in (("a", "east"), ("b", "west")):
        lab.create(node(name, labels={ZONE: zone}))
    yield lab
    undo_changes(lab)


def forecast(lab, **options):
    result = lab.run("drain_forecast_info", nodes=["a"], **options)
    return result["nodes"][0]["verdict"], result["nodes"][0]["reason"], result["skipped_checks"]


def test_stricter_pod_security_is_found_by_a_dry_run_and_refuses_the_drain(cluster):
    deploy_on(cluster, "a", "web", 1)
    verdict, _reason, skipped = forecast(cluster)
    assert verdict == "safe" and "admission" not in str(skipped)
    enforce(cluster, "restricted")
    cluster.forget_requests()
    eventually(lambda: "violates PodSecurity" in forecast(cluster)[1])
    assert "would cause an outage" in cluster.run("node_drain", name="a", fails=True)["msg"]
    assert len(pods_on(cluster, "a")) == 1 and not cluster.writes()


def test_the_read_only_role_tries_nothing_and_says_so_once(cluster):
    for name in ("web", "api"):
        deploy_on(cluster, "a", name, 1)
    token = cluster.token_allowed(*rules_of("diagnose"))
    cluster.forget_requests()
    verdict, _reason, skipped = forecast(cluster, api_key=token)
    assert verdict == "safe" and ["admission" in one["reason"] for one in skipped].count(True) == 1
    assert not [one for one in cluster.requests() if one["verb"] == "create" and "/pods" in one["requestURI"]]


def test_a_config_map_or_secret_that_is_gone(cluster):
    cluster.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": METADATA, "data": {"level": "1"}})
    secret = cluster.create({"apiVersion": "v1", "kind": "Secret", "metadata": METADATA})
    env = [{"name": "LEVEL", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "level"}}}]
    volumes = [
        {"name": "needed", "secret": {"secretName": "settings"}},
        {"name": "spare", "configMap": {"name": "absent", "optional": True}},
    ]
    deploy_on(cluster, "a", "web", 1, containers=[{"name": "main", "image": "x", "env": env}], volumes=volumes)
    assert forecast(cluster)[0] == "safe"
    cluster.delete(cluster.kind_of(secret), "settings", NAMESPACE)
    cluster.patch(CONFIG_MAP, "settings", {"data": {"level": None}}, NAMESPACE)
    verdict, reason, _skipped = forecast(cluster)
    assert verdict == "outage" and "the Secret settings and the key level of the ConfigMap settings" in reason


@pytest.mark.parametrize(("hard", "verdict"), [("2", "safe"), ("1", "outage")])
def test_a_quota_that_is_full_or_was_lowered(cluster, hard, verdict):
    deploy_on(cluster, "a", "web", 2)
    status = {"hard": {"pods": hard}, "used": {"pods": "2"}}
    head = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": METADATA}
    cluster.create({**head, "spec": {"hard": status["hard"]}, "status": status})
    assert forecast(cluster)[0] == verdict


def test_the_terminal_leads_with_the_workloads_and_a_selector_picks_the_nodes(cluster):
    deploy_on(cluster, "a", "db", 1)
    east = {"nodecare_selector": f"{ZONE}=east"}
    played = cluster.playbook("forecast", variables=east)
    assert played.output.index("INTERRUPTED Deployment shop/db (on a)") < played.output.index("SAFE")
    assert [one["impact"] for one in played.report["workloads"]] == ["interrupted"]
    cluster.playbook("drain_nodes", variables=east)
    assert [one["spec"].get("unschedulable") for one in cluster.list(NODE)] == [True, None]


def test_an_inventory_of_clusters(cluster):
    deploy_on(cluster, "a", "web", 1, nodeSelector={ZONE: "east"})
    hosts = {
        "prod": {"nodecare_kubeconfig": str(cluster.control_plane.kubeconfig("nodecare"))},
        "saved": {"nodecare_must_gather": str(save_list(cluster.new_folder(), [node("only")]))},
    }
    played = cluster.playbook("forecast", hosts=hosts, variables={"nodecare_fail_on": "error"}, fails=True)
    index = json.loads((played.folder / "index.json").read_text())["clusters"]
    assert [(one["name"], one["groups"][0]["id"]) for one in index] == [
        ("prod", "forecast-outage"),
        ("saved", "forecast-unknown"),
    ]
    played = cluster.playbook("forecast", hosts=hosts, options=["--limit", "prod"])
    assert json.loads((played.folder / "prod/report.json").read_text())["workloads"][0]["impact"] == "down"
