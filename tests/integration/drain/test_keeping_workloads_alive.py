"""The drain's forecast, its extra replicas, and its waits."""

import json
import shlex

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._areas.drain.model import drain as drain_model
from ansible_collections.nodecare.core.plugins.module_utils._domain.disruption.surge_rules import HPA, SCALED_OBJECT

from tests.lab import crds
from tests.lab.data import merged
from tests.lab.draining import add_budget, cordon, cordoned, deploy_on, once, pods_on
from tests.lab.kinds import DEPLOYMENT, NODE, POD, Kind
from tests.lab.objects import NAMESPACE, PROBED, pod, workload
from tests.lab.processes import eventually
from tests.lab.running import faults_in
from tests.lab.scheduling import ZONE, container, disk, mounting, offering, pod_affinity
from tests.lab.standins.lows import Lows

pytestmark = pytest.mark.usefixtures("kubelet")
ATTACHMENT = Kind("VolumeAttachment", "volumeattachments", "storage.k8s.io")
MARK = "nodecare.core/surge"
RECORD = {"version": 1, "field": "replicas", "before": 1, "during": 2, "nodes": ["a"], "time": "2026-01-05T08:00:00Z"}


def drain(lab, **options):
    return lab.run("node_drain", name="a", **{"timeout": 60, **options})


def need_pages(lab):
    lab.patch(NODE, "a", {"status": offering(hugepages="4Gi")}, subresource="status")
    deploy_on(lab, "a", "dpdk", 2, containers=[container(memory="1Gi", hugepages="1Gi")])
    return [f"shop/{name}" for name in pods_on(lab, "a")]


def lonely(lab, **patch):
    deploy_on(lab, "a", "web", 1, containers=[{**PROBED[0], "resources": {"limits": {"cpu": "1"}}}])
    add_budget(lab, "web", minAvailable=1)
    lab.patch(DEPLOYMENT, "web", patch, NAMESPACE)


def replicas(lab):
    deployment = lab.get(DEPLOYMENT, "web", NAMESPACE)
    return deployment["spec"]["replicas"], MARK in deployment["metadata"].get("labels", {})


def scaler(kind="HorizontalPodAutoscaler", **spec):
    version = "autoscaling/v2" if kind == "HorizontalPodAutoscaler" else "keda.sh/v1alpha1"
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    metadata = {"name": "web", "namespace": NAMESPACE}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, "spec": {"scaleTargetRef": target, **spec}}


def test_an_outage_is_refused_and_once_accepted_is_a_finding(lab):
    pods = need_pages(lab)
    planned = drain(lab, check=True, on_outage="warn")
    assert planned["stranded"] == pods and "b has no hugepages-1Gi" in planned["warnings"][0]
    refused = lab.playbook("drain_nodes", variables={"nodecare_nodes": "a"}, fails=True)
    assert "(drain-would-cause-outage)" in refused.report["failures"][0] and not lab.writes()

    played = lab.playbook("drain_nodes", variables={"nodecare_nodes": "a", "nodecare_on_outage": "warn"})
    assert played.report["maintenance"]["stranded"] == pods and played.report["forecast"][0]["verdict"] == "outage"
    assert played.stderr.index("would cause an outage") < played.stderr.index("STRANDED shop/dpdk")
    assert played.report["outcome"] == "faults" and played.faults() == {("drain-went-ahead", "a")}


def test_the_forecast_playbook_is_a_gate_that_only_reads(lab):
    lonely(lab)
    lab.forget_requests()
    played = lab.playbook("forecast", variables={"nodecare_fail_on": "error", "nodecare_scenario": "drain"}, fails=True)
    assert {one["name"]: one["result"] for one in played.report["nodes"]} == {"a": "blocked", "b": "safe"}
    assert played.faults() == {("forecast-blocked", "web")} and not lab.writes()
    assert "add surge to nodecare_allow" in played.report["findings"][0]["remedy"]["summary"]
    assert "Where its pods could land" in (played.folder / "report.html").read_text()
    assert not faults_in(lab.run("diagnosis_info"))


def test_a_budget_that_can_never_open_is_not_waited_out(lab, monkeypatch):
    monkeypatch.setattr(drain_model, "DEAD_END_SECONDS", 0.5)
    lonely(lab)
    assert drain(lab, fails=True)["refusal"] == "drain-would-block" and not cordoned(lab, "a")
    assert "a cannot be drained" in drain(lab, timeout=200, on_outage="warn", fails=True)["msg"]


@pytest.mark.parametrize("with_budget", [True, False])
def test_a_single_replica_moves_with_no_moment_at_zero(lab, with_budget):
    lonely(lab) if with_budget else deploy_on(lab, "a", "web", 1, containers=PROBED)
    lows = lab.start(Lows("web"))
    assert drain(lab, surge=True, check=True)["forecast"][0]["verdict"] == "safe" and not lab.writes()
    result = drain(lab, surge=True, wait_for_workloads=True)
    assert not result["warnings"] and not pods_on(lab, "a") and replicas(lab) == (1, False)
    eventually(lambda: len(pods_on(lab, "b")) == 1)
    assert lows.fewest_ready == 1


@pytest.mark.parametrize(
    ("kind", "field", "obj"),
    [
        (HPA, "minReplicas", scaler(minReplicas=1, maxReplicas=3)),
        (SCALED_OBJECT, "minReplicaCount", scaler("ScaledObject")),
    ],
)
def test_an_autoscaler_s_minimum_is_raised_meanwhile(lab, kind, field, obj):
    lab.install(crds.SCALED_OBJECT)
    lonely(lab)
    lab.create(obj)
    diffs = [
        one["after"].get("spec") for one in drain(lab, surge=True)["diff"] if one["after_header"] == f"{kind.kind} web"
    ]
    assert diffs[0] == {field: 2} and lab.get(kind, "web", NAMESPACE)["spec"].get(field) == obj["spec"].get(field)
    assert replicas(lab) == (1, False)


def with_quota(resource, **spec):
    limits, metadata = {"hard": {resource: "1"}}, {"name": "small", "namespace": NAMESPACE}
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "spec": {**limits, **spec}}
    return lambda lab: lab.create({**quota, "status": {**limits, "used": {resource: "1"}}})


def with_a_stuck_rollout(lab):
    template = {"metadata": {"labels": {"lab/kubelet": "unready"}}}
    lab.patch(DEPLOYMENT, "web", {"spec": {"template": template}}, NAMESPACE)
    eventually(lambda: lab.get(DEPLOYMENT, "web", NAMESPACE)["status"]["replicas"] == 2)


def with_paused_keda(lab):
    lab.install(crds.SCALED_OBJECT)
    paused = {"annotations": {"autoscaling.keda.sh/paused-replicas": "1"}}
    lab.create(merged(scaler("ScaledObject"), {"metadata": paused}))


OPERATOR = {"apiVersion": "example.com/v1", "kind": "Shop", "name": "main", "uid": "1", "controller": True}
TRAPS = {
    "Recreate": ({"spec": {"strategy": {"type": "Recreate", "rollingUpdate": None}}}, None, "surge-cannot-run"),
    "a quota": ({}, with_quota("pods"), "surge-cannot-run"),
    "a quota of limits": ({}, with_quota("limits.cpu"), "surge-cannot-run"),
    "a scoped quota": ({}, with_quota("pods", scopes=["NotBestEffort"]), "surge-cannot-run"),
    "a stuck rollout": ({}, with_a_stuck_rollout, "surge-cannot-run"),
    "paused KEDA": ({}, with_paused_keda, "surge-would-be-reverted"),
    "no other node": ({}, lambda lab: cordon(lab, "b"), "surge-cannot-run"),
    "Flux": ({"metadata": {"labels": {"kustomize.toolkit.fluxcd.io/name": "shop"}}}, None, "surge-would-be-reverted"),
    "an operator": ({"metadata": {"ownerReferences": [OPERATOR]}}, None, "surge-would-be-reverted"),
    "a full HPA": ({}, lambda lab: lab.create(scaler(maxReplicas=1)), "surge-would-be-reverted"),
}


@pytest.mark.parametrize(("patch", "stage", "refusal"), TRAPS.values(), ids=TRAPS)
def test_an_extra_replica_that_cannot_work_is_refused_before_any_write(lab, patch, stage, refusal):
    lonely(lab, **patch)
    if stage:
        stage(lab)
    assert drain(lab, surge=True, fails=True)["refusal"] == refusal and not lab.writes()


@pytest.mark.parametrize(
    ("kind", "spec", "rule", "said"),
    [
        ("StatefulSet", {}, {"minAvailable": 1}, "a new member"),
        ("Deployment", {"volumes": mounting("data")}, {"minAvailable": 1}, "only one node at a time"),
        (
            "Deployment",
            {"affinity_to": pod_affinity("podAntiAffinity", "web", ZONE)},
            {"minAvailable": 1},
            "anti-affinity",
        ),
        ("Deployment", {}, {"maxUnavailable": 0}, "one more replica either"),
    ],
)
def test_a_workload_that_cannot_use_one_is_refused_too(lab, kind, spec, rule, said):
    for name in ("a", "b"):
        lab.patch(NODE, name, {"metadata": {"labels": {ZONE: "east"}}})
    for obj in disk("data"):
        lab.create(obj)
    deploy_on(lab, "a", "web", 1, kind, **spec)
    add_budget(lab, "web", **rule)
    assert said in drain(lab, surge=True, fails=True)["msg"] and not lab.writes()


def test_a_quota_for_other_pods_is_no_obstacle_and_a_missing_probe_is(lab):
    deploy_on(lab, "a", "web", 1)
    with_quota("pods", scopes=["NotBestEffort"])(lab)
    assert drain(lab, surge=True, fails=True)["refusal"] == "surge-without-probe"
    assert drain(lab, surge=True, override="surge-without-probe")["changed"]


def test_the_count_is_given_back_to_whoever_applied_it_and_the_workload_may_ask_for_the_replica_itself(lab, tmp_path):
    def apply(count):
        manifest = workload("Deployment", "web", count, containers=PROBED, nodeSelector={"takes": "web"})
        manifest["metadata"]["annotations"] = {"nodecare.core/allow": "surge"}
        (tmp_path / "web.json").write_text(json.dumps(manifest))
        lab.kubectl("apply", "--server-side", "--filename", str(tmp_path / "web.json"))

    lab.create(pod("creates-the-namespace", "b"))
    lab.kubectl("label", "node", "a", "takes=web")
    apply(1)
    eventually(lambda: lab.get(DEPLOYMENT, "web", NAMESPACE)["status"].get("availableReplicas"))
    lab.kubectl("label", "node", "b", "takes=web")
    assert "gets an extra replica" in " ".join(drain(lab)["progress"])
    apply(3)
    assert replicas(lab) == (3, False)


def test_an_extra_pod_that_never_starts_is_taken_back_and_the_old_one_stays(lab, kubelet):
    lonely(lab)
    old = pods_on(lab, "a")
    kubelet.dead_nodes.add("b")
    assert "is not available" in drain(lab, surge=True, timeout=1, fails=True)["msg"]
    assert replicas(lab) == (1, False) and pods_on(lab, "a") == old


@pytest.mark.parametrize(("now", "afterwards"), [(2, 1), (5, 5)])
def test_a_killed_run_s_replica_is_reported_and_removed_unless_someone_has_scaled_since(lab, now, afterwards):
    lonely(lab, metadata={"labels": {MARK: "1"}, "annotations": {MARK: json.dumps(RECORD)}}, spec={"replicas": now})
    assert faults_in(lab.diagnose("drain")) == {("drain-replica-left", "web")}
    lab.run("node_cordon", name="a", state="uncordoned")
    assert replicas(lab) == (afterwards, False)


def leave_record(lab, **fields):
    marks = {"labels": {MARK: "1"}, "annotations": {MARK: json.dumps({**RECORD, **fields})}}
    lab.patch(DEPLOYMENT, "web", {"metadata": marks, "spec": {"replicas": 2}}, NAMESPACE, manager="nodecare")


def test_a_count_that_its_owner_has_changed_and_changed_back_is_no_longer_ours(lab):
    deploy_on(lab, "a", "web", 1)
    leave_record(lab)
    for count in (3, 2):
        lab.kubectl("-n", NAMESPACE, "scale", "deployment/web", f"--replicas={count}")
    assert "scaled it since" in lab.diagnose("drain")["findings"][0]["summary"]
    lab.run("node_cordon", name="a", state="uncordoned")
    assert replicas(lab) == (2, False)


@pytest.mark.parametrize(
    "fields",
    [{"before": -1}, {"before": 0, "during": 2}, {"field": "paused"}, {"nodes": ["a", "{{ lookup('pipe', 'id') }}"]}],
    ids=str,
)
def test_a_bad_record_is_a_finding_and_blocks_nothing(lab, fields):
    deploy_on(lab, "a", "web", 1)
    leave_record(lab, **fields)
    result = lab.diagnose("drain")
    assert faults_in(result) == {("drain-bad-record", "web")} and "pipe" not in json.dumps(result)
    drain(lab, surge=True)
    lab.run("node_cordon", name="a", state="uncordoned")
    assert replicas(lab)[0] == 2
    lab.kubectl(*shlex.split(result["findings"][0]["remedy"]["command"])[1:])
    assert not faults_in(lab.diagnose("drain"))


def test_it_waits_until_the_workloads_are_back_or_names_those_that_are_not(lab, kubelet):
    deploy_on(lab, "a", "web", 2)
    kubelet.dead_nodes.add("b")
    assert (
        "Deployment shop/web has 0 of its 2 Ready pods"
        in drain(lab, wait_for_workloads=True, timeout=5, fails=True)["msg"]
    )
    assert "shop/web has 0 of its 2" in drain(lab, wait_for_workloads=True, timeout=1, fails=True)["msg"]
    cordon(lab, "a", False)
    deploy_on(lab, "a", "cart", 1)
    late = once(lambda: not pods_on(lab, "a"), kubelet.dead_nodes.clear)
    drain(lab, wait_for_workloads=True)
    late.join()
    assert [one["status"]["phase"] for one in lab.list(POD, labels="app=cart")] == ["Running"]


def test_it_waits_for_the_volumes_of_the_evicted_and_not_for_those_of_pods_that_stay(lab):
    for name in ("data", "logs"):
        spec = {"attacher": "disk.example.com", "nodeName": "a", "source": {"persistentVolumeName": name}}
        for obj in (
            *disk(name),
            {"apiVersion": "storage.k8s.io/v1", "kind": ATTACHMENT.kind, "metadata": {"name": name}, "spec": spec},
        ):
            lab.create(obj)
    lab.create(pod("db", "a", labels={"tier": "db"}, spec={"volumes": mounting("data")}))
    lab.create(pod("agent", "a", spec={"volumes": mounting("logs")}))
    options = {"pod_selectors": "tier=db", "wait_for_volumes": True}
    message = drain(lab, **options, timeout=3, fails=True)["msg"]
    assert "data is attached to a" in message and "logs" not in message
    lab.delete(ATTACHMENT, "data")
    assert not drain(lab, **options)["changed"]
