"""Each case is a healthy cluster with one thing changed."""

import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD
from ansible_collections.nodecare.core.plugins.module_utils._model.data import merged

from tests.lab import objects
from tests.lab.draining import in_update
from tests.lab.dumps import ago, diagnose_dump, save_list, save_must_gather
from tests.lab.machines import (
    CPU,
    MAX,
    MEMORY,
    MIN,
    NAMESPACE,
    OWNER,
    ROLE_LABEL,
    application,
    cluster_autoscaler,
    machine,
    machine_autoscaler,
    machine_set,
    node_of,
    owned_by,
)
from tests.lab.standins.autoscaling import status_text, status_yaml
from tests.lab.standins.machine_owners import HIVE_POOL, HIVE_SET

(AREA,) = load_areas(["autoscaling"])
NEW = "capacity.cluster-autoscaler.kubernetes.io/"
CAPI_MIN, CAPI_MAX = (key.replace("machine.openshift.io", "cluster.x-k8s.io") for key in (MIN, MAX))
SIZED = {CPU: "4", MEMORY: "16384"}
ARGO = {"argocd.argoproj.io/tracking-id": "machines:x"}
LOG = f"namespaces/{NAMESPACE}/pods/cluster-autoscaler-default-1/cluster-autoscaler/cluster-autoscaler/logs/current.log"


def status(groups=None, age=5, write=status_yaml, **more):
    stamp = ago(age).replace("T", " ").replace("Z", ".52 +0000 UTC")
    return {"data": {"status": write(stamp, {"a": {}} if groups is None else groups, **more)}}


def healthy():
    deployment = objects.workload("Deployment", "cluster-autoscaler-default", 1, namespace=NAMESPACE)
    config_map = {"apiVersion": "v1", "kind": "ConfigMap"}
    return {
        "version": {"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "metadata": {"name": "version"}},
        "settings": cluster_autoscaler(),
        "deployment": {**deployment, "status": {"availableReplicas": 1}},
        "operator": objects.workload("Deployment", "cluster-autoscaler-operator", 1, namespace=NAMESPACE),
        "status": {**config_map, "metadata": {"name": "cluster-autoscaler-status", "namespace": NAMESPACE}, **status()},
        "set": machine_set("a", 2, annotations=owned_by("a", 1, 4)),
        "autoscaler": machine_autoscaler("a", "a", 1, 4),
        "fixed": machine_set("fixed", 0),
        **{f"machine{number}": machine("a", number) for number in range(2)},
        **{f"node{number}": node_of("a", number) for number in range(2)},
        **{f"master{number}": merged(node_of("master", number), MASTER) for number in range(3)},
    }


MASTER = {"metadata": {"labels": {"node-role.kubernetes.io/master": "", "node-role.kubernetes.io/worker": None}}}


def cluster(changes):
    return list(merged(healthy(), changes).values())


def diagnose(folder, changes, **arguments):
    return diagnose_dump(save_list(folder, cluster(changes), [*AREA.kinds, POD]), "autoscaling", **arguments)


def both(changes, more):
    """Unlike `merged`, it keeps the Nones that remove things."""
    return changes | {name: merged(changes.get(name), change) for name, change in more.items()}


def brief(result):
    return [
        f"{one['severity']} {one['id'].removeprefix('autoscaling-')} {one['subject']['name']}"
        for one in result["findings"]
    ]


def notes(annotations):
    return {"metadata": {"annotations": annotations}}


def release(version):
    return {"version": {"status": {"desired": {"version": version}}}}


def scaled(least, most, replicas=2, annotations=None):
    changes = {
        "set": {**notes({MIN: str(least), MAX: str(most), **(annotations or {})}), "spec": {"replicas": replicas}},
        "autoscaler": {"spec": {"minReplicas": least, "maxReplicas": most}},
    }
    gone = dict.fromkeys(("machine0", "machine1", "node0", "node1"))
    return merged(changes, {"set": {"status": {"replicas": 0}}}) | gone if replicas == 0 else changes


def limits(**given):
    return {"settings": {"spec": {"resourceLimits": given}}}


def pending(cpu="1", since=60, message="0/5 nodes are available", **spec):
    containers = [{"name": "main", "resources": {"requests": {"cpu": cpu}}}]
    scheduled = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}
    state = {"phase": "Pending", "conditions": [{**scheduled, "lastTransitionTime": ago(since)}]}
    return {"pod": objects.pod("web", metadata={"uid": "own"}, spec={"containers": containers, **spec}, status=state)}


def running(cpu="100m", **patch):
    containers = [{"name": "main", "resources": {"requests": {"cpu": cpu}}}]
    return {"resident": merged(objects.pod("db", "a-0", labels={"app": "db"}, spec={"containers": containers}), patch)}


def unready(count, age=86400):
    return {
        f"down{n}": objects.node(f"down-{n}", ready="Unknown", metadata={"creationTimestamp": ago(age)})
        for n in range(count)
    }


def managed(manager, *fields, operation="Apply"):
    entry = {"manager": manager, "operation": operation, "fieldsV1": {"f:spec": {f"f:{name}": {} for name in fields}}}
    return {"metadata": {"managedFields": [entry]}}


def capi(kind, replicas, annotations, name="md", **patch):
    base = {
        "apiVersion": "cluster.x-k8s.io/v1beta1",
        "kind": kind,
        "metadata": {"name": name, "namespace": "fleet", "annotations": annotations},
        "spec": {"replicas": replicas},
    }
    return {"capi": merged(base, patch)}


def gpus(label=None):
    labels = {"spec": {"template": {"spec": {"metadata": {"labels": {"cluster-api/accelerator": label}}}}}}
    on_node = {
        "metadata": {"labels": {"cluster-api/accelerator": label}},
        "status": {"capacity": {"nvidia.com/gpu": "1"}},
    }
    return {"set": labels, "node0": on_node, "node1": on_node}


UNSET = {"set": {"spec": {"replicas": None}}}
BARE = {"set": notes({MIN: None, MAX: None, OWNER: None})}
PRIORITY = {"settings": {"spec": {"expanders": ["Priority"]}}}
PRIORITIES = merged(
    healthy()["status"],
    {"metadata": {"name": "cluster-autoscaler-priority-expander"}, "data": {"priorities": "10: [a]"}},
)
NO_SETTINGS = {"settings": None, "deployment": None, "status": None}
NO_NODE = {"phase": "Provisioned", "nodeRef": None}
OWNED_BY_DEPLOYMENT = {"ownerReferences": [{"kind": "MachineDeployment", "name": "md", "controller": True}]}
TAINTED = {f"node{n}": {"spec": {"taints": [{"key": "gpu", "effect": "NoSchedule"}]}} for n in range(2)}
DAEMON = running("1500m", metadata={"ownerReferences": [{"kind": "DaemonSet", "name": "d", "controller": True}]})


def event(kind, name, namespace, reason, message):
    head = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": "e", "namespace": namespace}, "type": "Warning"}
    about = {"kind": kind, "name": name, "namespace": namespace}
    return {"event": {**head, "involvedObject": about, "reason": reason, "message": message}}


def answered(reason, message, age=10, **about):
    made = event("Pod", "web", "shop", reason, message)["event"]
    return {reason: merged(made, {"metadata": {"name": reason}, "lastTimestamp": ago(age), "involvedObject": about})}


def triggered(age=10, size=2, **about):
    message = f"pod triggered scale-up: [{{MachineSet/{NAMESPACE}/a 1->{size} (max: 4)}}]"
    return answered("TriggeredScaleUp", message, age, **about)


def autoscaler_pod(age, **state):
    labels, metadata = {"cluster-autoscaler": "default"}, {"creationTimestamp": ago(age)}
    return {"own": objects.pod("ca", "master-0", namespace=NAMESPACE, labels=labels, metadata=metadata, status=state)}


def restarted(times):
    ready = {"type": "Ready", "status": "True", "lastTransitionTime": ago(20)}
    return autoscaler_pod(86400, conditions=[ready], containerStatuses=[{"restartCount": times}])


def controlled_by(kind, annotations=None):
    owners = [{"kind": kind, "name": "x", "controller": True}]
    return running(metadata={"ownerReferences": owners, "annotations": annotations or {}})


APPLIED_BY_ARGO = {
    "set": notes({**ARGO, "kubectl.kubernetes.io/last-applied-configuration": '{"spec": {"replicas": 2}}'})
}
REPLICAS_IGNORED = {"app": application(jsonPointers=["/spec/replicas"])}
ON_HIVE = {"set": {"metadata": {"labels": HIVE_SET}}}
HIVE_SCALES = ON_HIVE | {"autoscaler": {"metadata": {"labels": HIVE_POOL}}}
ENFORCED = scaled(6, 10) | {"settings": {"spec": {"enforceNodeGroupMinSize": "Enabled"}}}
JUST_EDITED = {"set": {"metadata": {"managedFields": [{"time": ago(30)}]}}}
COMING = {"machine1": {"status": NO_NODE, "metadata": {"creationTimestamp": ago(50)}}, "node1": None}
REFUSED = answered(
    "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 node(s) didn't match Pod's node affinity/selector"
)
TAKEN_OVER = {"set": {"spec": {"authoritativeAPI": "ClusterAPI"}}} | capi(
    "MachineSet", 2, {CAPI_MIN: "1", CAPI_MAX: "4"}, name="a", metadata={"namespace": "openshift-cluster-api"}
)
LISTS_COPY = {"status": {"data": {"status": status()["data"]["status"].replace(NAMESPACE, "openshift-cluster-api")}}}
STALE = "warning status-stale cluster-autoscaler-status"


def spent(allowed):
    return {"budget": {**objects.budget("db"), "status": {"disruptionsAllowed": allowed}}}


# What is changed, the one finding that it gives, and a change like it that gives none.
CASES = [
    (NO_SETTINGS, "error no-cluster-autoscaler default", NO_SETTINGS | BARE | {"autoscaler": None}),
    (NO_SETTINGS | {"other": cluster_autoscaler("main")}, "error cluster-autoscaler-ignored main", {}),
    ({"other": cluster_autoscaler("main")}, "warning cluster-autoscaler-ignored main", {}),
    (
        limits(cores={"min": 9, "max": 8}) | {"deployment": None},
        "error cluster-autoscaler-ignored default",
        limits(cores={"min": 8, "max": 99}),
    ),
    ({"deployment": None}, "error not-running cluster-autoscaler-default", {}),
    (
        {"deployment": {"spec": {"replicas": 0}}},
        "warning not-running cluster-autoscaler-default",
        {"deployment": {"spec": {"replicas": 2}}},
    ),
    ({"deployment": {"status": None}, "status": None}, "error not-running cluster-autoscaler-default", {}),
    (
        {"deployment": {"status": None, "metadata": {"creationTimestamp": ago(20)}}},
        "info not-running cluster-autoscaler-default",
        {},
    ),
    (
        {"status": status(age=86400)},
        "warning status-stale cluster-autoscaler-status",
        {"status": status(age=900, write=status_text)},
    ),
    (
        {"status": None},
        "warning status-stale cluster-autoscaler-status",
        {"status": None, "deployment": {"metadata": {"creationTimestamp": ago(20)}}},
    ),
    (PRIORITY, "warning priorities-missing default", PRIORITY | {"priorities": PRIORITIES}),
    (BARE | {"autoscaler": {"metadata": {"namespace": "default"}}}, "error wrong-namespace a", {}),
    (BARE | {"autoscaler": {"spec": {"scaleTargetRef": {"apiVersion": None}}}}, "error target-reference-invalid a", {}),
    (
        {"autoscaler": {"spec": {"scaleTargetRef": {"kind": "MachineDeployment"}}}},
        "error target-reference-invalid a",
        {},
    ),
    (
        BARE
        | {
            "autoscaler": {"metadata": {"finalizers": ["x"]}, "status": {"lastTargetRef": {"kind": "Set", "name": "a"}}}
        },
        "error target-reference-invalid a",
        {
            "autoscaler": {
                "metadata": {"finalizers": ["x"]},
                "status": {"lastTargetRef": healthy()["autoscaler"]["spec"]["scaleTargetRef"]},
            }
        },
    ),
    (
        {"other": machine_autoscaler("b", "b", 1, 2)},
        "error target-missing b",
        {"other": machine_autoscaler("b", "b", 1, 2, metadata={"deletionTimestamp": ago(1)})},
    ),
    ({"autoscaler": {"spec": {"minReplicas": 5}}}, "error bounds-invalid a", {}),
    (
        {"other": machine_autoscaler("b", "a", 1, 9)},
        "warning duplicate-autoscaler a",
        {"other": machine_autoscaler("b", "a", 1, 9, metadata={"deletionTimestamp": ago(1)})},
    ),
    ({"set": notes(owned_by("gone", 1, 9))}, "error stale-owner a", {}),
    ({"autoscaler": None}, "warning stale-owner a", {"autoscaler": None, "set": notes({OWNER: None})}),
    (BARE, "error annotations-mismatch a", {}),
    ({"set": notes({MAX: "3"})}, "error annotations-mismatch a", {"set": notes({MAX: "+4"})}),
    *(
        (
            {"fixed": notes(bad), "status": status({})},
            "error bounds-malformed fixed",
            {"fixed": notes({MIN: "0", MAX: "0"})},
        )
        for bad in (
            {MIN: "1"},
            {MAX: "3 "},
            {MAX: ""},
            {MAX: "2.0"},
            {MIN: "-1", MAX: "2"},
            {MIN: "3", MAX: "2"},
            {MAX: "٣"},
        )
    ),
    ({"set": notes({MAX: "four"})}, "error bounds-malformed a", {}),
    (UNSET | {"status": status({})}, "error replicas-unset a", {}),
    ({"fixed": {"spec": {"replicas": None}}}, "warning replicas-unset fixed", {}),
    (scaled(0, 4, 0) | {"status": status({})}, "error zero-without-capacity a", scaled(0, 4, 0, SIZED)),
    (
        scaled(0, 4, 0, {CPU: "4", MEMORY: "16Gi"}),
        "error zero-without-capacity a",
        scaled(0, 4, 0, {CPU: "4000m", MEMORY: "16384"}),
    ),
    (scaled(0, 4, 0, {f"{NEW}cpu": "4", f"{NEW}memory": "16384"}), "error zero-without-capacity a", {}),
    (
        scaled(0, 4, 0, {f"{NEW}cpu": "4", f"{NEW}memory": "16G"}) | release("4.18.9"),
        "error zero-without-capacity a",
        scaled(0, 4, 0, {f"{NEW}cpu": "4", f"{NEW}memory": "16G"}) | release("4.19.0"),
    ),
    (scaled(0, 4), "warning capacity-missing a", scaled(0, 4, 2, SIZED)),
    (
        scaled(0, 4, 2, SIZED | {f"{NEW}cpu": "2"}) | release("4.20.1"),
        "warning capacity-conflict a",
        scaled(0, 4, 2, SIZED | {f"{NEW}cpu": "2"}) | release("4.18.1"),
    ),
    (scaled(2, 2), "info no-room a", scaled(2, 3)),
    (scaled(2, 2) | release("4.16.0") | {"status": status({})}, "info no-room a", {}),
    (scaled(6, 10), "warning below-minimum a", scaled(2, 10)),
    (merged(ENFORCED, JUST_EDITED), "info below-minimum a", {}),
    (ENFORCED, "warning below-minimum a", {}),
    (merged(scaled(3, 4), APPLIED_BY_ARGO) | REPLICAS_IGNORED, "warning below-minimum a", {}),
    (ON_HIVE, "warning replicas-owned a", HIVE_SCALES),
    (APPLIED_BY_ARGO, "info replicas-owned a", APPLIED_BY_ARGO | REPLICAS_IGNORED),
    (
        APPLIED_BY_ARGO | {"app": application(False, jsonPointers=["/spec/replicas"])},
        "warning replicas-owned a",
        APPLIED_BY_ARGO | {"app": application(group="*", kind="*", managedFieldsManagers=["cluster-autoscaler"])},
    ),
    (
        APPLIED_BY_ARGO | {"app": application(name="b", jqPathExpressions=[".spec.replicas"])},
        "info replicas-owned a",
        APPLIED_BY_ARGO | {"app": application(name="a", jqPathExpressions=[".spec.replicas"])},
    ),
    (APPLIED_BY_ARGO | triggered(size=3), "warning replicas-owned a", triggered(size=3)),
    ({"status": None} | autoscaler_pod(400), STALE, {"status": None} | autoscaler_pod(20)),
    ({"status": status(age=86400)} | restarted(9), STALE, {"status": status(age=86400)} | restarted(1)),
    (pending("5") | triggered(1000), "warning pods-pending web", pending("5") | triggered()),
    (pending("5") | triggered(uid="former"), "warning pods-pending web", {}),
    (pending() | triggered(60) | REFUSED, "warning pods-pending web", pending() | triggered(5) | REFUSED),
    (pending(since=1000) | triggered(1000), "warning pods-pending web", pending(since=1000) | COMING),
    (controlled_by("StrimziPodSet"), "info scale-down-blocked a", controlled_by("StatefulSet")),
    *(
        (controlled_by("Workflow"), "info scale-down-blocked a", controlled_by("Workflow", {key: "true"}))
        for key in ("cluster-autoscaler.kubernetes.io/daemonset-pod", "cluster-autoscaler.kubernetes.io/safe-to-evict")
    ),
    (TAKEN_OVER | release("4.20.3"), "warning group-paused a", {}),
    (TAKEN_OVER | release("5.0.0"), "warning group-invisible a", TAKEN_OVER | release("5.0.0") | LISTS_COPY),
    (scaled(1, 2), "info at-maximum a", scaled(1, 3)),
    (scaled(1, 2, 5), "warning at-maximum a", {}),
    (
        {"set": managed("kustomize-controller", "replicas")},
        "warning replicas-owned a",
        {"set": managed("kustomize-controller", "template")},
    ),
    (
        APPLIED_BY_ARGO | {"app": application(False)},
        "warning replicas-owned a",
        {"set": notes({"kubectl.kubernetes.io/last-applied-configuration": '{"spec": {"replicas": 0}}'})},
    ),
    ({"set": notes(ARGO)}, "info replicas-owned a", {"fixed": notes(ARGO)}),
    (
        {"set": notes({"cluster.x-k8s.io/paused": ""})},
        "warning group-paused a",
        {"fixed": notes({"cluster.x-k8s.io/paused": ""})},
    ),
    (
        {"set": {"status": {"authoritativeAPI": "Migrating"}}},
        "warning group-paused a",
        {"set": {"spec": {"authoritativeAPI": "MachineAPI"}}},
    ),
    (gpus(), "warning gpu-label-missing a", gpus("t4")),
    (
        gpus("t4") | limits(gpus=[{"type": "a100", "min": 0, "max": 8}]),
        "info gpu-label-missing a",
        gpus("t4") | limits(gpus=[{"type": "t4", "min": 0, "max": 8}]),
    ),
    (gpus("t4") | limits(gpus=[{"type": "t4", "min": 0, "max": 2}]), "warning limit-reached default", {}),
    (limits(maxNodesTotal=5), "warning limit-reached default", limits(maxNodesTotal=0)),
    (limits(cores={"min": 0, "max": 23}), "warning limit-reached default", limits(cores={"min": 0, "max": 28})),
    (limits(memory={"min": 0, "max": 95}), "warning limit-reached default", limits(memory={"min": 0, "max": 112})),
    (limits(maxNodesTotal=6), "info limit-below-maxima default", limits(maxNodesTotal=7)),
    (unready(5), "error cluster-unready default", unready(4)),
    (
        {"status": status({"a": {"health": "Unhealthy"}}, health="Unhealthy")},
        "error cluster-unready default",
        unready(5, age=60),
    ),
    ({"machine1": {"status": {"phase": "Failed", "errorMessage": "quota"}}}, "error group-failing a", {}),
    (
        {"machine1": {"status": NO_NODE, "metadata": {"creationTimestamp": ago(1000)}}},
        "error group-failing a",
        {"machine1": {"status": NO_NODE, "metadata": {"creationTimestamp": ago(800)}}},
    ),
    *(
        (
            {"status": status({"a": {"scale_up": "Backoff"}}, write=write)},
            "error group-failing a",
            {"status": status({"a": {"scale_up": "InProgress"}}, write=write)},
        )
        for write in (status_text, status_yaml)
    ),
    (
        {"status": status({})},
        "warning group-invisible a",
        {"status": status({}), "set": {"metadata": {"creationTimestamp": ago(1)}}},
    ),
    (pending("5"), "warning pods-pending web", pending("4")),
    (pending("3") | DAEMON, "warning pods-pending web", pending("2500m") | DAEMON),
    (pending() | TAINTED, "warning pods-pending web", pending(tolerations=[{"operator": "Exists"}]) | TAINTED),
    (pending(priority=-11), "warning pods-pending web", pending(priority=-10)),
    (pending(since=1000), "warning pods-pending web", pending(since=800)),
    (
        pending(nodeSelector={"zone": "c"}) | scaled(0, 4, 0, SIZED),
        "warning pods-pending web",
        pending(nodeSelector={"zone": "c"}) | scaled(0, 4, 0, SIZED | {f"{NEW}labels": "rack=1,zone=c"}),
    ),
    (pending() | scaled(0, 4, 0, SIZED | {f"{NEW}taints": "gpu=yes:NoSchedule"}), "warning pods-pending web", {}),
    (pending(nodeSelector={"node-role.kubernetes.io/master": ""}), "info pods-pending web", {}),
    (
        pending("5", message="pod has unbound immediate PersistentVolumeClaims"),
        "info pods-pending web",
        pending("5") | NO_SETTINGS | BARE | {"autoscaler": None},
    ),
    (
        {"settings": {"spec": {"scaleDown": {"enabled": False}}}},
        "info scale-down-blocked default",
        scaled(2, 4) | {"settings": {"spec": {"scaleDown": {"enabled": False}}}},
    ),
    (
        {"node0": notes({"cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"})},
        "info scale-down-blocked a",
        {},
    ),
    *(
        (running(**hold), "info scale-down-blocked a", running("3", **hold))
        for hold in (
            notes({"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}),
            {"metadata": {"ownerReferences": []}},
            {"metadata": {"namespace": "kube-system"}},
            {"spec": {"volumes": [{"name": "cache", "emptyDir": {}}]}},
        )
    ),
    (
        running(spec={"volumes": [{"name": "cache", "emptyDir": {"sizeLimit": "1Gi"}}]}),
        "info scale-down-blocked a",
        running(spec={"volumes": [{"name": "cache", "emptyDir": {"medium": "Memory"}}]}),
    ),
    (running() | spent(0), "info scale-down-blocked a", running() | spent(1)),
    (limits(cores={"min": 20, "max": 99}), "info scale-down-blocked a", limits(cores={"min": 16, "max": 99})),
    (
        capi("MachineDeployment", 1, {CAPI_MIN: "3", CAPI_MAX: "5"}),
        "warning below-minimum md",
        capi("MachineDeployment", 1, {MIN: "3", MAX: "5"}),
    ),
    (
        capi("MachineSet", 1, {CAPI_MIN: "3"}),
        "error bounds-malformed md",
        capi("MachineSet", 1, {CAPI_MIN: "3"}, metadata=OWNED_BY_DEPLOYMENT),
    ),
    (
        capi("MachineDeployment", 0, {CAPI_MAX: "5", **SIZED}),
        "error zero-without-capacity md",
        capi("MachineDeployment", 0, {CAPI_MAX: "5", f"{NEW}cpu": "2", f"{NEW}memory": "8G"}),
    ),
    (
        capi("MachineDeployment", 1, {CAPI_MIN: "1", CAPI_MAX: "5"}, **managed("capi-topology", "replicas")),
        "warning replicas-owned md",
        {},
    ),
    (
        capi("MachineSet", 2, {CAPI_MIN: "1", CAPI_MAX: "4", "cluster.x-k8s.io/paused": ""}),
        "warning group-paused md",
        capi("MachineSet", 2, {CAPI_MIN: "1", CAPI_MAX: "4", "cluster.x-k8s.io/paused": ""}, name="a"),
    ),
]


@pytest.mark.parametrize(("fault", "expected", "near_miss"), CASES, ids=[case[1] for case in CASES])
def test_one_cause_gives_one_finding_and_its_near_miss_none(tmp_path, fault, expected, near_miss):
    assert brief(diagnose(tmp_path, fault)) == [expected]
    assert brief(diagnose(tmp_path, near_miss)) == []


def test_every_kind_of_finding_has_a_case():
    below = {"log-error", "cluster-autoscaler-drift", "machine-autoscaler-drift", "desired-unmatched", "left-state"}
    assert {case[1].split()[1] for case in CASES} | below == {
        one.id.removeprefix("autoscaling-") for one in AREA.findings
    }


def only(folder, changes, **arguments):
    (finding,) = diagnose(folder, changes, **arguments)["findings"]
    return finding


def test_report_that_nothing_scales_without_a_cluster_autoscaler(tmp_path):
    """openshift/training 391. The must-gather has no file for the missing kind."""
    other = {"other": objects.workload("Deployment", "machine-api-operator", 1, namespace=NAMESPACE)}
    (finding,) = diagnose_dump(save_must_gather(tmp_path, cluster(NO_SETTINGS | other)), "autoscaling")["findings"]
    assert (finding["id"], finding["remedy"]["needs"]) == ("autoscaling-no-cluster-autoscaler", ["scale"])
    assert "add up to 2 machines to a, and remove none" in finding["remedy"]["summary"]


def test_report_that_argo_cd_undoes_scale_ups(tmp_path):
    """openshift/release 79192."""
    changes = scaled(0, 6, 0, SIZED | ARGO) | {"app": application(False)}
    finding = only(tmp_path, changes | {"set": merged(changes["set"], managed("argocd-controller", "replicas"))})
    assert finding["summary"].startswith("Argo CD application machines declares the replicas")
    assert not finding["remedy"]["automatic"] and "ignoreDifferences" in finding["remedy"]["summary"]


def test_report_of_pods_pending_on_a_group_far_below_its_minimum(tmp_path):
    """kubernetes/autoscaler 4942."""
    below, waiting = diagnose(tmp_path, scaled(6, 10) | pending())["findings"]
    assert below["remedy"]["changes"][0]["arguments"] == {"name": "a", "replicas": 6}
    assert (waiting["severity"], "below its minimum is rejected" in waiting["evidence"][0]) == ("info", True)


def test_report_asking_whether_limits_count_the_control_plane(tmp_path):
    """openshift/openshift-docs 37505."""
    assert (
        "has 20, 12 of them in the control plane" in only(tmp_path, limits(cores={"min": 0, "max": 20}))["evidence"][0]
    )


def test_the_operators_and_the_autoscalers_events_are_quoted(tmp_path):
    moved = {"set": notes({OWNER: f"{NAMESPACE}/b"}), "other": machine_autoscaler("b", "fixed", 1, 1)}
    moved["fixed"] = machine_set("fixed", 1, annotations=owned_by("b", 1, 1))
    locked_out = diagnose(tmp_path, moved | event("MachineAutoscaler", "a", NAMESPACE, "FailedSetOwner", "owned"))[
        "findings"
    ][0]
    assert locked_out["summary"].endswith("which scales fixed, so a is locked out.")
    assert locked_out["evidence"][-1].endswith("FailedSetOwner: owned")
    declined = only(tmp_path, pending() | event("Pod", "web", "shop", "NotTriggerScaleUp", "1 volume zone conflict"))
    assert declined["evidence"][-1] == "The autoscaler says: 1 volume zone conflict"


def test_a_pod_that_is_safe_to_evict_under_a_closed_budget_makes_a_loop(tmp_path):
    changes = running(**notes({"cluster-autoscaler.kubernetes.io/safe-to-evict": "true"})) | spent(0)
    assert "uncordons it, again and again" in only(tmp_path, changes)["evidence"][0]


def test_an_idle_node_stays_for_a_pod_that_fits_nowhere_else(tmp_path):
    pinned = running(spec={"nodeSelector": {"kubernetes.io/hostname": "a-0"}})
    assert "shop/db fits on no other node" in only(tmp_path, pinned)["evidence"][0]


def test_an_autoscaler_that_has_left_the_named_state_is_drift(tmp_path):
    ours = {"autoscaler": {"metadata": {"labels": {"nodecare.core/state": "prod"}}}}
    finding = only(tmp_path, ours, desired={"machine_autoscalers": []}, state_name="prod")
    assert (finding["id"], finding["remedy"]["needs"]) == ("autoscaling-left-state", ["scale", "prune"])


def test_the_plan_names_the_machines_that_could_go(tmp_path):
    assert "remove up to 1 of a-0 and a-1" in only(tmp_path, UNSET)["remedy"]["summary"]
    off = {"settings": {"spec": {"scaleDown": {"enabled": False}}}}
    assert "remove none" in only(tmp_path, UNSET | off)["remedy"]["summary"]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        (UNSET | {"machine1": None}, "status.replicas is 2, but it has 1 Machine"),
        ({"set": {**notes(ARGO), **UNSET["set"]}}, "In Git, as Argo CD"),
        (scaled(0, 4) | {"node1": {"status": {"capacity": {"cpu": "8"}}}}, "Give its machine type's"),
        (BARE | {"autoscaler": {"spec": {"scaleTargetRef": {"apiVersion": "cluster.x-k8s.io/v1beta1"}}}}, "Name its"),
        ({"other": machine_autoscaler("b", "fixe", 1, 2)}, "Did you mean fixed?"),
        (capi("MachineDeployment", 1, {CAPI_MIN: "3", CAPI_MAX: "5"}), "by hand"),
        (merged(UNSET, ON_HIVE), "MachinePool worker on the hub"),
        (TAKEN_OVER | release("4.20.3"), "Set spec.authoritativeAPI to MachineAPI"),
    ],
)
def test_nothing_is_guessed_or_changed_behind_an_owner(tmp_path, changes, says):
    remedy = only(tmp_path, changes)["remedy"]
    assert not remedy["automatic"] and says in remedy["summary"]


def test_each_group_gives_its_own_reason_for_pods_that_are_alike(tmp_path):
    twin = {"twin": merged(pending("6")["pod"], {"metadata": {"name": "web-2"}})}
    big = {
        "fixed": machine_set(
            "fixed", 0, annotations={MAX: "2", CPU: "8", MEMORY: "999"}, spec={"template": TAINTED["node0"]}
        )
    }
    finding = only(tmp_path, pending("6") | twin | big | {"status": status({"a": {}, "fixed": {}})})
    assert "shop/web and 1 pod like it" in finding["summary"]
    assert finding["evidence"][:2] == [
        "A new node of a has only 4 of cpu, where the pod asks for 6.",
        "A new node of fixed has the untolerated taint gpu:NoSchedule.",
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (UNSET, f"Error while checking node group size {NAMESPACE}/a: group size not found"),
        (UNSET, 'MachineSet "a" has nil spec.replicas. This is unsupported'),
        ({"fixed": notes({MIN: "1"})}, "error getting node groups: error validating min/max annotations: invalid max"),
        (scaled(6, 10), "failed to increase node group size: size decrease too large - desired:4 min:6"),
        (limits(maxNodesTotal=5), "Max total nodes in cluster reached: 5"),
        (unready(5), "Cluster is not ready for autoscaling"),
        (
            {"machine1": {"status": {"phase": "Failed"}}},
            f"Scale-up timed out for node group MachineSet/{NAMESPACE}/a after 15m",
        ),
    ],
)
def test_a_log_line_in_a_must_gather_goes_to_its_cause_and_is_only_a_note_without_one(tmp_path, changes, message):
    def findings(name, changes):
        root = save_must_gather(tmp_path / name, cluster(changes))
        (root / LOG).parent.mkdir(parents=True)
        (root / LOG).write_text(f"2026-03-02T11:59:00.1Z E0302 11:59:00.000001       1 some.go:62] {message}\n" * 2)
        return diagnose_dump(root, "autoscaling")["findings"]

    (finding,) = findings("faulty", changes)
    assert (
        finding["evidence"][-1] == f"The autoscaler's log has, 2 times: E0302 11:59:00.000001 1 some.go:62] {message}"
    )
    assert [one["severity"] for one in findings("fixed", {})] in ([], ["info"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_alone_names_the_set_and_the_likely_cause(tmp_path, encoding):
    line = f"E0629 05:58:58.268468 1 p.go:62] Error while checking node group size {NAMESPACE}/c: group size not found"
    (tmp_path / "cluster-autoscaler.log").write_text(
        f"{line} I0629 05:58:58.269214 1 s.go:7] Fine {line}\r\n", encoding
    )
    (tmp_path / "cluster-autoscaler-operator.log").write_text(line.replace("/c:", "/d:"))
    result = diagnose_dump(tmp_path, "autoscaling")
    assert brief(result) == ["warning log-error c"]
    assert result["findings"][0]["evidence"] == [f"The autoscaler's log has, 2 times: {line}"]


def test_a_platform_without_machines_is_not_applicable(tmp_path):
    infrastructure = merged(
        healthy()["version"], {"kind": "Infrastructure", "status": {"platformStatus": {"type": "None"}}}
    )
    result = diagnose(
        tmp_path, NO_SETTINGS | dict.fromkeys(("set", "fixed", "autoscaler")) | {"platform": infrastructure}
    )
    assert result["findings"] == [] and "does not apply" in json.dumps(result["skipped_checks"])


def wants(**entry):
    return {"min_replicas": 1, "max_replicas": 4, **entry}


@pytest.mark.parametrize(
    ("desired", "expected"),
    [
        ({"machine_autoscalers": [wants(machine_set="a")], "cluster_autoscaler": {}}, []),
        ({"machine_autoscalers": [wants(name="a", max_replicas="5")]}, ["warning machine-autoscaler-drift a"]),
        ({"machine_autoscalers": [wants(selector={ROLE_LABEL: "worker"})]}, ["warning machine-autoscaler-drift fixed"]),
        ({"machine_autoscalers": [{"machine_set": "fixed", "state": "absent"}, wants(selector=ROLE_LABEL)]}, []),
        ({"machine_autoscalers": [{"machine_set": "a", "state": "absent"}]}, ["warning machine-autoscaler-drift a"]),
        ({"machine_autoscalers": [wants(selector="role=gpu")]}, ["warning desired-unmatched role=gpu"]),
        ({"cluster_autoscaler": {"scale_down": {"enabled": "no"}}}, ["warning cluster-autoscaler-drift default"]),
        ({"cluster_autoscaler": {"state": "absent"}}, ["warning cluster-autoscaler-drift default"]),
    ],
)
def test_drift(tmp_path, desired, expected):
    result = diagnose(tmp_path, {}, desired=desired)
    assert brief(result) == expected and all(one["drift"] for one in result["findings"])


@pytest.mark.parametrize(
    ("desired", "says"),
    [
        ({"machine_autoscalers": wants(machine_set="a")}, "must be a list"),
        ({"machine_autoscalers": ["a"]}, "Entry 1 of nodecare_machine_autoscalers must be a mapping"),
        ({"machine_autoscalers": [wants()]}, "needs a machine_set, or a selector"),
        ({"machine_autoscalers": [wants(selector="")]}, "needs a machine_set, or a selector"),
        ({"machine_autoscalers": [{"machine_set": "a", "max_replicas": 3}]}, "No bounds are guessed"),
        ({"machine_autoscalers": [wants(machine_set="a", min_replicas=5)]}, "below the minimum"),
        ({"machine_autoscalers": [wants(machine_set="a", maxReplicas=5)]}, "maxReplicas"),
        ({"machine_autoscalers": [wants(selector=ROLE_LABEL), wants(selector="!x", max_replicas=9)]}, "disagree"),
        ({"cluster_autoscaler": {"scale_down": {"unneeded_time": "soon"}}}, "not a duration"),
    ],
)
def test_bad_desired_state_is_an_error_that_names_it(tmp_path, desired, says):
    assert says in diagnose(tmp_path, {}, desired=desired, fails=True)["msg"]


@pytest.mark.parametrize(
    ("sparse", "skipped"),
    [
        (dict.fromkeys(("operator", "deployment", "status")), "autoscaler_not_running"),
        ({f"machine{n}": {"status": None} for n in range(2)}, "group_failing"),
        ({name: {"status": {"conditions": None}} for name in healthy() if name.startswith(("node", "master"))}, None),
    ],
)
def test_what_an_object_does_not_say_is_no_fault(tmp_path, sparse, skipped):
    result = diagnose(tmp_path, sparse)
    assert brief(result) == []
    assert {gap["check"] for gap in result["skipped_checks"]} - {"log_errors"} == {skipped} - {None}


def test_a_set_with_no_status_is_counted_by_its_machines(tmp_path):
    finding = only(tmp_path, {"set": {"spec": {"replicas": None}, "status": None}})
    assert finding["remedy"]["changes"][0]["arguments"] == {"name": "a", "count": 2}
    assert "Its status.replicas is not set." in finding["evidence"]


def test_a_set_with_the_right_bounds_and_no_owner_mark_is_still_judged(tmp_path):
    assert brief(diagnose(tmp_path, scaled(3, 4) | {"set": notes({MIN: "3", OWNER: None})})) == [
        "warning below-minimum a"
    ]


def test_the_plan_shows_bounds_that_the_operator_has_yet_to_write(tmp_path):
    findings = diagnose(tmp_path, {"set": {**UNSET["set"], **BARE["set"]}})["findings"]
    assert "add up to 2 machines" in findings[-1]["remedy"]["summary"]


def test_a_scale_up_that_reaches_the_maximum_is_waited_for_by_the_pods_that_it_is_for(tmp_path):
    changes = scaled(1, 2) | COMING | pending()
    assert brief(diagnose(tmp_path, changes)) == ["info at-maximum a"]
    full = answered("NotTriggerScaleUp", "1 max node group size reached")
    assert "warning pods-pending web" in brief(diagnose(tmp_path, changes | full))


def test_an_owner_that_is_only_suspected_does_not_hide_a_set_below_its_minimum(tmp_path):
    found = brief(diagnose(tmp_path, merged(scaled(3, 4), APPLIED_BY_ARGO)))
    assert found == ["warning below-minimum a", "info replicas-owned a"]


def test_desired_bounds_are_not_applied_behind_hive(tmp_path):
    finding = only(tmp_path, HIVE_SCALES, desired={"machine_autoscalers": [wants(machine_set="a", max_replicas=9)]})
    assert not finding["remedy"]["automatic"] and "MachinePool worker" in finding["remedy"]["summary"]


GUEST = capi("MachineDeployment", 1, {CAPI_MIN: "1", CAPI_MAX: "5"}, spec={"clusterName": "guest"})
GUEST_MACHINE = {
    "apiVersion": "cluster.x-k8s.io/v1beta1",
    "kind": "Machine",
    "metadata": {"name": "m", "namespace": "fleet", "labels": {"cluster.x-k8s.io/deployment-name": "md"}},
    "spec": {"providerID": "other:///a-0"},
    "status": {"phase": "Running", "nodeRef": {"name": "a-0"}},
}


@pytest.mark.parametrize(
    "sign",
    [
        {"capi": notes({"hypershift.openshift.io/nodePool": "clusters/md"})},
        {"guest": GUEST_MACHINE},
        {"node0": notes({"cluster.x-k8s.io/cluster-name": "hub", "cluster.x-k8s.io/cluster-namespace": "fleet"})},
    ],
    ids=["hosted", "its node has a namesake here", "our nodes name another cluster"],
)
def test_another_clusters_groups_are_no_option_for_this_ones_pods(tmp_path, sign):
    changes = NO_SETTINGS | BARE | {"autoscaler": None} | GUEST | pending(since=5000)
    assert "pods-pending web" in brief(diagnose(tmp_path, changes))[0]
    assert brief(diagnose(tmp_path, both(changes, sign))) == []


def test_the_autoscalers_refusal_outranks_a_label_that_the_template_declares(tmp_path):
    template = {"set": {"spec": {"template": {"spec": {"metadata": {"labels": {"tier": "batch"}}}}}}}
    changes = scaled(0, 4, 0, SIZED) | pending(nodeSelector={"tier": "batch"})
    assert only(tmp_path, changes)["confidence"] == "likely"
    changes = both(changes, template)
    assert brief(diagnose(tmp_path, changes)) == []
    finding = only(tmp_path, changes | REFUSED)
    assert finding["severity"] == "warning" and "would suit" not in json.dumps(finding)
    assert "annotation" not in finding["remedy"]["summary"]  # The autoscaler reads a MachineSet's template.
    short = answered("NotTriggerScaleUp", "1 Insufficient cpu, 1 node(s) didn't match Pod's node affinity/selector")
    assert "too little cpu left beside its DaemonSets' pods" in only(tmp_path, changes | short)["summary"]


def test_a_pod_that_waits_for_its_rebooting_node_needs_no_group(tmp_path):
    router = pending(nodeSelector={"router": ""}) | scaled(0, 4, 0, SIZED) | REFUSED
    rebooting = objects.node("infra", labels={"router": ""}, **in_update("drained", cordoned=True))
    assert brief(diagnose(tmp_path, router)) == ["warning pods-pending web"]
    assert brief(diagnose(tmp_path, router | {"infra": rebooting})) == []


def test_a_group_in_backoff_below_its_minimum_is_not_told_to_delete_machines(tmp_path):
    changes = scaled(4, 6) | {"status": merged(healthy()["status"], status({"a": {"scale_up": "Backoff"}}))}
    (remedy,) = (one["remedy"] for one in diagnose(tmp_path, changes)["findings"] if one["id"].endswith("failing"))
    assert "Delete" not in remedy["summary"] and remedy["command"].endswith("--replicas=4")
