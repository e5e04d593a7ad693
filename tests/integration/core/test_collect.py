"""A collection diagnoses as its cluster did, and holds nothing secret."""

import gzip
import json
import random
import tarfile

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import NAMES
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab.faulty_dump import SAVED, diagnose, gaps, tar_of
from tests.lab.incidents import all_incidents, drain, stage_together
from tests.lab.objects import node, pod
from tests.lab.planting import SHAPES, Planter
from tests.lab.running import faults_in, run_module

SECRET = "hunter2-must-not-leave"


def facts_of(hosts):
    roots = {name: own["nodecare_root"] for name, own in hosts.items() if "nodecare_root" in own}
    return {name: run_module("node_facts", root=str(root))["ansible_facts"] for name, root in roots.items()}


def verdict(result):
    return json.loads(json.dumps([result["findings"], result["skipped_checks"]]))


def content_of(path):
    return gzip.decompress(path.read_bytes()).decode()


@pytest.mark.parametrize("incident", all_incidents(), ids=lambda incident: incident.area)
def test_each_incident_is_diagnosed_from_its_collection_as_it_was_live(lab, incident, tmp_path):
    desired = {name.removeprefix("nodecare_"): value for name, value in incident.desired.items()}
    options = {"areas": list(NAMES), "desired": desired}
    live = lab.run("cluster_dump", dest=str(tmp_path), node_facts=facts_of(incident.stage(lab)), **options)
    again = diagnose(live["dest"], **options)
    assert verdict(again) == verdict(live) and faults_in(again) >= incident.findings
    assert (live["warnings"], lab.writes(), again["cluster"]["live"], again["node_hosts"]) == ([], [], False, {})
    assert live["size"] < 50_000


def test_the_playbook_with_every_incident_at_once(lab):
    incidents = all_incidents()
    hosts = stage_together(lab, incidents)
    collected = lab.playbook("collect", hosts=hosts)
    (path,) = collected.folder.glob("nodecare-*.tar.gz")
    assert f"saved {path}" in collected.stderr
    again = lab.playbook("diagnose", hosts=hosts, variables={"nodecare_must_gather": path})
    # The commands differ, as each names the inventory file of its own run.
    live, saved = (
        [{**one, "remedy": one["remedy"]["summary"]} for one in run.report["findings"]] for run in (collected, again)
    )
    assert saved == live and "Read as collection" in again.stderr
    assert again.faults() == {finding for incident in incidents for finding in incident.findings}


def test_a_forecast_from_a_collection_is_the_live_one(lab, tmp_path):
    for name in ("a", "b"):
        lab.create(node(name))
    claim = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
    lab.create(pod("db", "a", spec={"volumes": [claim]}, status={"phase": "Running"}))
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods/eviction"]}
    hook = {"name": "gate.example.com", "rules": [rule], "sideEffects": "None", "admissionReviewVersions": ["v1"]}
    hook["clientConfig"] = {"service": {"name": "gone", "namespace": "default"}}
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
    lab.create({**head, "metadata": {"name": "gate"}, "webhooks": [hook]})
    narrow = lab.token_allowed({"apiGroups": [""], "resources": ["nodes", "pods"], "verbs": ["list"]})
    for login, sees_the_webhook in (({}, True), ({"api_key": narrow}, False)):
        live = lab.run("cluster_dump", dest=str(tmp_path / "x.tgz"), areas=["forecast"], **login)
        assert verdict(diagnose(live["dest"], areas=["forecast"])) == verdict(live)
        assert ("gate.example.com" in json.dumps(live["findings"])) == sees_the_webhook
        forecast = run_module("drain_forecast_info", must_gather=live["dest"])["nodes"]
        assert forecast == lab.run("drain_forecast_info", **login)["nodes"]
        # The narrow account cannot read the cluster's id either.
        run_module("drain_forecast_info", must_gather=live["dest"], cluster_id="other", fails=sees_the_webhook)


def test_nothing_secret_is_saved(lab, tmp_path):
    hosts = stage_together(lab, all_incidents())
    container = {"name": "x", "image": "x", "env": [{"name": "A", "value": SECRET}], "args": [f"--key={SECRET}"]}
    annotations = {
        "kubectl.kubernetes.io/last-applied-configuration": SECRET,
        "example.com/copy": json.dumps({"spec": {"containers": [container]}}),
        "example.com/patch": json.dumps([{"op": "add", "path": "/spec/env/0/value", "value": SECRET}]),
        "example.com/proxy": f"http://user:{SECRET}@proxy.example.com",
        "example.com/api-token": SECRET,
    }
    lab.patch(NODE, "worker-1", {"metadata": {"annotations": annotations}})
    head = {"apiVersion": "v1", "metadata": {"name": "planted", "namespace": "default"}}
    lab.create({**head, "kind": "Secret", "stringData": {"a": SECRET}})
    lab.create({**head, "kind": "ConfigMap", "data": {"a": SECRET}})
    lab.create({**head, "kind": "Pod", "spec": {"containers": [container], "nodeName": "worker-3"}})
    file = {"path": "/etc/a", "contents": {"source": f"data:,{SECRET}"}}
    config = {"storage": {"files": [file]}, "systemd": {"units": [{"name": "a.service", "contents": SECRET}]}}
    group = "machineconfiguration.openshift.io/v1"
    lab.create(
        {"apiVersion": group, "kind": "MachineConfig", "metadata": {"name": "planted"}, "spec": {"config": config}}
    )
    deployments = lab.kind_of({"apiVersion": "apps/v1", "kind": "Deployment"})
    for name, namespace in ((one["metadata"]["name"], one["metadata"]["namespace"]) for one in lab.list(deployments)):
        lab.patch(deployments, name, {"spec": {"template": {"spec": {"initContainers": [container]}}}}, namespace)
    rules = [{"id": "site-secret", "kind": "Secret", "condition": "data.a", "message": "It has a key."}]

    options = {"areas": list(NAMES), "rules": rules}
    live = lab.run("cluster_dump", dest=str(tmp_path / "x.tgz"), node_facts=facts_of(hosts), **options)
    content = content_of(tmp_path / "x.tgz")
    assert '"env":[{"name":"A"}]' in content and '"name":"planted"' in content
    assert [
        word for word in (SECRET, "aHVudGVyMi", "data:,", ";base64,", lab.login()["api_key"]) if word in content
    ] == []
    assert ("site-secret", "planted") in faults_in(diagnose(tmp_path / "x.tgz", **options)) == faults_in(live)
    other = diagnose(tmp_path / "x.tgz", rules=[{**rules[0], "condition": "data.b"}])
    assert "Run collect with the variables of this run" in other["skipped_checks"][-1]["reason"]


def test_only_what_a_check_reads_is_saved_and_only_its_owner_can_read_it(lab, tmp_path):
    planter = Planter(random.Random(0))
    said = "; ".join(planter.secret(shape) + " " for shape in SHAPES)
    ready = {"type": "Ready", "status": "False", "message": said, "lastTransitionTime": "2026-01-05T08:00:00Z"}
    annotations = {"example.com/note": SECRET, "machineconfiguration.openshift.io/reason": said}
    lab.create(node("a", metadata={"annotations": annotations}, status={"conditions": [ready]}))
    lab.create(pod("waits", "a"))
    lab.create(pod("runs", "a", status={"phase": "Running"}))
    for kind, name, message in (("Pod", "waits", f"kept {said}"), ("Pod", "runs", SECRET), ("Kafka", "a", SECRET)):
        about = {"kind": kind, "name": name, "namespace": "shop"}
        head = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": name, "namespace": "shop"}}
        lab.create({**head, "involvedObject": about, "type": "Warning", "reason": "Failed", "message": message})
    path = tmp_path / "x.tgz"
    path.touch(0o644)
    live = lab.run("cluster_dump", dest=str(path), node_facts={"a": {"nodecare_other": {"cmdline": said}}})
    content = content_of(path)
    assert planter.leaks(content.replace("\\n", " ")) == [] and SECRET not in content and '"message":"kept ' in content
    assert path.stat().st_mode & 0o777 == 0o600 and not live["warnings"]


def test_a_narrow_account_and_a_narrow_scope_are_saved_as_they_were(lab, tmp_path):
    drain.INCIDENT.stage(lab)
    token = lab.token_allowed({"apiGroups": [""], "resources": ["nodes"], "verbs": ["list"]})
    live = lab.run("cluster_dump", dest=str(tmp_path), api_key=token, nodes=["worker-3"])
    again = diagnose(tmp_path, areas=[])
    assert verdict(again) == verdict(live) and again["scope"] == ["worker-3"] and "Not allowed" in str(verdict(again))


def test_what_can_go_wrong_with_the_file(lab, tmp_path):
    drain.INCIDENT.stage(lab)
    assert lab.run("cluster_dump", dest=str(tmp_path), check=True)["changed"] and not list(tmp_path.iterdir())
    assert "ends in .tar.gz" in lab.run("cluster_dump", dest=str(tmp_path / "notes.txt"), fails=True)["msg"]
    for name in ("z-old.tgz", "a-new.tgz"):
        lab.run("cluster_dump", dest=str(tmp_path / name))
    assert "z-old.tgz/nodecare-collection.jsonl was left out" in gaps(tmp_path)[0]
    assert "not other" in diagnose(tmp_path, cluster_id="other", fails=True)["msg"]
    (tmp_path / "more.yaml").write_text(SAVED)
    assert "cannot be combined" in diagnose(tmp_path, fails=True)["msg"]

    with tarfile.open(tmp_path / "a-new.tgz") as archive:
        lines = archive.extractfile("nodecare-collection.jsonl").readlines()
    later = [lines[0].replace(b'"format":1', b'"format":2'), *lines[1:]]
    for cause, changed in (("cut short", lines[:-1]), ("Update nodecare.core", later)):
        (tmp_path / "bad.tgz").write_bytes(tar_of({"nodecare-collection.jsonl": b"".join(changed)}))
        assert cause in diagnose(tmp_path / "bad.tgz", fails=True)["msg"]
