"""Each case is a healthy installation with one thing changed."""

import json
import random

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD
from ansible_collections.nodecare.core.plugins.module_utils._model.data import merged

from tests.lab import objects
from tests.lab.dumps import ago, diagnose_dump, save_list, save_must_gather
from tests.lab.virtualization import (
    CERT_MANAGER,
    DEFECTIVE,
    FIXED,
    INFRA,
    MASTER,
    NAME,
    NAMESPACE,
    ON_INFRA,
    ON_MASTERS,
    ON_WORKERS,
    PREFERRED,
    REQUIRED,
    WORKER,
    components,
    hyperconverged,
    install_plan,
    operands,
    subscription,
    vm_instance,
)

(AREA,) = load_areas(["placement"])
CDI_PATCH = "containerizeddataimporter.kubevirt.io/jsonpatch"
ZONE = {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a", "b"]}]}
RICH = {
    **ON_INFRA,
    "tolerations": [{"key": "infra", "value": "reserved"}],
    "affinity": {
        "nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [ZONE]}, PREFERRED: [{"weight": 1, "preference": ZONE}]}
    },
}


def running(workload, node, **status):
    """The workload with one pod, rolled out."""
    name, template = workload["metadata"]["name"], workload["spec"]["template"]
    owner = (
        {"kind": "DaemonSet", "name": name}
        if workload["kind"] == "DaemonSet"
        else {"kind": "ReplicaSet", "name": f"{name}-5d7"}
    )
    metadata = {"ownerReferences": [{**owner, "controller": True}], "uid": f"uid-{name}"}
    pod = objects.pod(
        f"{name}-x", node, namespace=NAMESPACE, labels={"app": name}, spec=template["spec"], metadata=metadata
    )
    counts = (
        "replicas",
        "updatedReplicas",
        "desiredNumberScheduled",
        "currentNumberScheduled",
        "updatedNumberScheduled",
    )
    return {name: {**workload, "status": {**dict.fromkeys(counts, 1), **status}}, f"{name} pod": pod}


def installation(infra=ON_INFRA, workloads=ON_WORKERS, config=None, release=FIXED, version="v1beta1"):
    made = operands(infra, workloads)
    found = {
        "hco": hyperconverged(version, infra, workloads, release),
        "subscription": subscription(config, release),
        **made,
        **{role: objects.node(role, roles=(role,), labels={"zone": "a"}) for role in ("master", "infra", "worker")},
        "vm": vm_instance("db", "worker"),
    }
    for workload in components(infra, made, config or {}, release).values():
        selector = workload["spec"]["template"]["spec"].get("nodeSelector", {})
        found |= running(
            workload, "infra" if INFRA in selector else "worker" if workload["kind"] == "DaemonSet" else "master"
        )
    return found


def diagnose(folder, found, changes=None, **arguments):
    saved = save_list(folder, merged(found, changes or {}).values(), [*AREA.kinds, POD])
    return diagnose_dump(saved, "placement", **arguments)


def brief(result):
    return [
        f"{one['severity']} {one['id'].removeprefix('placement-')} {one['subject']['name']}"
        for one in result["findings"]
    ]


def template(**spec):
    return {"spec": {"template": {"spec": spec}}}


def extra(name, kind="Deployment", node="infra", **spec):
    return running(objects.workload(kind, name, namespace=NAMESPACE, **spec), node)


def patched(*operations):
    return {"hco": {"metadata": {"annotations": {CDI_PATCH: json.dumps(operations)}}}}


def unschedulable(message="0/3 nodes are available"):
    scheduled = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}
    return {"spec": {"nodeName": None}, "status": {"phase": "Pending", "conditions": [scheduled]}}


def importer(message, **spec):
    pod = objects.pod("importer-disk", namespace="vms", labels={"app": "containerized-data-importer"}, spec=spec)
    return {"importer": merged(pod, unschedulable(message))}


def job(**spec):
    return {"job": merged(objects.pod("strategy-job", namespace=NAMESPACE, spec=spec), unschedulable())}


def network(version):
    return {"NetworkAddonsConfig": {"status": {"observedVersion": version}}}


NO_SELECTOR = {"nodeSelector": None}
STALE_CDI = {
    "CDI": {"spec": {"infra": None}},
    "cdi-apiserver": template(**NO_SELECTOR),
    "cdi-apiserver pod": {"spec": NO_SELECTOR},
}
OLD_POD = {"virt-api": {"status": {"replicas": 2}}, "virt-api pod": {"spec": {"nodeName": "master", **NO_SELECTOR}}}
DEADLINE = {"conditions": [{"type": "Progressing", "reason": "ProgressDeadlineExceeded", "message": "timed out"}]}
CUSTOMIZED = {"customizeComponents": {"patches": [{"resourceName": "virt-api", "patch": '{"nodeSelector": null}'}]}}
IPAM = extra("kubevirt-ipam-controller-manager", node="worker", **ON_WORKERS)
TAINT = {"spec": {"taints": [{"key": "infra", "value": "reserved", "effect": "NoSchedule"}]}}
OTHER_NODE = {"other": objects.node("other", roles=()), "vm": {"status": {"nodeName": "other"}}}
OLM_OWNED = {"new-operator": {"metadata": {"ownerReferences": [{"name": f"{NAME}-operator.v{FIXED}"}]}}}


def not_ready(name, seconds, restarts=0):
    waiting = {"restartCount": restarts, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    ready = {"type": "Ready", "status": "False", "lastTransitionTime": ago(seconds)}
    return {f"{name} pod": {"status": {"conditions": [ready], "containerStatuses": [waiting] if restarts else []}}}


def passt(release, node, placement):
    return extra("passt-binding-cni", "DaemonSet", node, **placement) | {"hco": hyperconverged(release=release)}


IDLE = {"virt-api": {"metadata": {"managedFields": [{"time": ago(4000)}]}}}

# What is changed, the one finding that it gives, and a change like it that gives none.
CASES = [
    (
        {"virt-api": template(**NO_SELECTOR)},
        "warning not-propagated virt-api",
        {"virt-api": template(nodeSelector={"zone": "a"})},
    ),
    (
        {"bridge-marker": template(nodeSelector={WORKER: "true"})},
        "warning not-propagated bridge-marker",
        {"vm-console-proxy": template(**NO_SELECTOR)},
    ),
    (STALE_CDI, "warning not-propagated cdi-apiserver", {"CDI": None}),
    (
        extra("wasp-agent", "DaemonSet", "worker", **ON_WORKERS),
        "warning not-propagated wasp-agent",
        extra("wasp-agent", "DaemonSet", **ON_INFRA),
    ),
    (
        extra("macvtap-cni", "DaemonSet"),
        "warning not-propagated macvtap-cni",
        extra("dynamic-networks-controller-ds", "DaemonSet"),
    ),
    *(
        (IPAM | network(since), "warning not-propagated kubevirt-ipam-controller-manager", IPAM | network(before))
        for since, before in (("0.97.3", "0.97.2"), ("v0.98.2", "0.98.1"))
    ),
    (
        IPAM | {"hco": hyperconverged(infra=ON_INFRA, release="4.20.0")},
        "warning not-propagated kubevirt-ipam-controller-manager",
        IPAM | {"hco": hyperconverged(infra=ON_INFRA, release="4.18.3")},
    ),
    (
        STALE_CDI | patched({"op": "remove", "path": "/spec/infra/nodeSelector"}),
        f"info jsonpatch {NAME}",
        patched({"op": "add", "path": "/spec/config/x", "value": 1}),
    ),
    (
        STALE_CDI
        | patched(
            {"op": "add", "path": "/spec/infra/tolerations/-", "value": {}},
            {"op": "add", "path": "/spec/workload/x", "value": 1},
        ),
        "warning not-propagated cdi-apiserver",
        patched({"op": "test", "path": "/spec/infra", "value": 1}),
    ),
    (
        {"virt-api": template(**NO_SELECTOR), "KubeVirt": {"spec": CUSTOMIZED}},
        f"info jsonpatch {NAME}",
        {"KubeVirt": {"spec": CUSTOMIZED}},
    ),
    (
        extra("backup-agent"),
        f"info unclassified {NAMESPACE}",
        merged(extra("new-operator"), OLM_OWNED) | extra("hpp-pool-local-1"),
    ),
    (
        {"infra": {"metadata": {"labels": {INFRA: None}}}},
        f"error no-node-matches {NAME}",
        {"infra": {"spec": {"unschedulable": True}}},
    ),
    (
        {"infra": TAINT},
        f"error no-node-matches {NAME}",
        {"infra": {"spec": {"taints": [{"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}]}}},
    ),
    (
        {"virt-api": template(**ON_MASTERS)},
        "error no-node-matches virt-api",
        {"vm-console-proxy": template(**ON_MASTERS)},
    ),
    (job(nodeSelector={"gone": ""}), "error no-node-matches strategy-job", job(**ON_MASTERS)),
    (
        importer("1 node(s) had untolerated taint {vms: }, 2 node(s) had volume node affinity conflict"),
        "error no-node-matches importer-disk",
        importer("pod has unbound immediate PersistentVolumeClaims"),
    ),
    (
        {"virt-api pod": {"spec": {"nodeName": "worker"}}},
        "warning pod-misplaced virt-api",
        {"virt-api pod": {"spec": {"nodeName": "worker"}, "status": {"phase": "Failed"}}},
    ),
    ({"bridge-marker pod": {"spec": {"nodeName": "master"}}}, "warning pod-misplaced bridge-marker", {}),
    (OLD_POD, "info rollout-incomplete virt-api", {"virt-api": {"status": {"replicas": 2}}}),
    (merged(OLD_POD, {"virt-api": {"status": DEADLINE}}), "warning rollout-incomplete virt-api", {}),
    (
        {"virt-api pod": unschedulable("Insufficient cpu")},
        "warning rollout-incomplete virt-api",
        {"vm-console-proxy pod": unschedulable()},
    ),
    (merged(OLD_POD, not_ready("virt-api", 700)), "warning rollout-incomplete virt-api", {}),
    (merged(OLD_POD, IDLE), "warning rollout-incomplete virt-api", IDLE),
    (not_ready("virt-handler", 30, 280), "error vms-orphaned worker", not_ready("virt-handler", 30, 1)),
    (not_ready("virt-handler", 700), "error vms-orphaned worker", not_ready("virt-handler", 700) | {"vm": None}),
    (
        passt("4.18.3", "infra", ON_INFRA),
        "warning not-propagated passt-binding-cni",
        passt("4.18.3", "worker", ON_WORKERS),
    ),
    (
        passt("4.20.0", "worker", ON_WORKERS),
        "warning not-propagated passt-binding-cni",
        passt("1.16.0", "infra", ON_INFRA),
    ),
    (OTHER_NODE, "error vms-orphaned other", merged(OTHER_NODE, {"vm": {"status": {"phase": "Succeeded"}}})),
    (
        {"virt-handler pod": None},
        "error vms-orphaned worker",
        {"virt-handler pod": None, "virt-handler": {"status": {"updatedNumberScheduled": 0}}},
    ),
]


@pytest.mark.parametrize(("fault", "expected", "near_miss"), CASES, ids=[case[1] for case in CASES])
def test_one_cause_gives_one_finding_and_its_near_miss_none(tmp_path, fault, expected, near_miss):
    assert brief(diagnose(tmp_path, installation(), fault)) == [expected]
    assert brief(diagnose(tmp_path, installation(), near_miss)) == []


@pytest.mark.parametrize("version", ["v1beta1", "v1"])
@pytest.mark.parametrize(("infra", "workloads"), [(None, None), (ON_INFRA, None), (RICH, ON_WORKERS)])
def test_a_healthy_installation_gives_nothing(tmp_path, version, infra, workloads):
    result = diagnose(tmp_path, installation(infra, workloads, version=version))
    assert (result["findings"], result["skipped_checks"]) == ([], [])


def test_the_defective_release_is_healthy_until_it_is_given_a_placement(tmp_path):
    assert diagnose(tmp_path, installation(None, None, release=DEFECTIVE))["findings"] == []


@pytest.mark.parametrize(
    ("change", "lacks"),
    [
        ({"tolerations": [{"key": "infra", "operator": "Equal", "value": "reserved", "effect": ""}]}, None),
        ({"tolerations": [{"key": "infra", "value": "other"}]}, "the toleration infra=reserved:*"),
        ({"affinity": {"nodeAffinity": {REQUIRED: None}}}, "the required node affinity zone In [a, b]"),
        ({"affinity": {"nodeAffinity": {PREFERRED: None}}}, "a preferred nodeAffinity term"),
        (
            {
                "affinity": {
                    "nodeAffinity": {
                        REQUIRED: {
                            "nodeSelectorTerms": [
                                {
                                    "matchExpressions": [
                                        {"key": "zone", "operator": "In", "values": ["b", "a"]},
                                        {"key": MASTER, "operator": "DoesNotExist"},
                                    ]
                                }
                            ]
                        }
                    }
                }
            },
            None,
        ),
    ],
)
def test_tolerations_and_affinity_are_compared_as_a_subset(tmp_path, change, lacks):
    found = diagnose(tmp_path, installation(RICH), {"cdi-apiserver": template(**change)})["findings"]
    assert [one["summary"].partition(" lacks ")[2] for one in found] == ([f"{lacks}."] if lacks else [])


def only(folder, found, changes=None, **arguments):
    (finding,) = diagnose(folder, found, changes, **arguments)["findings"]
    return finding


def in_the_virtualization_layout(obj):
    group, plural = obj["apiVersion"].rpartition("/")[0], f"{obj['kind'].lower()}s"
    if group == "operators.coreos.com":
        return plural
    if group.endswith("kubevirt.io"):
        return f"{'crs/' if 'namespace' in obj['metadata'] else ''}{plural}.{group}/{obj['metadata']['name']}.yaml"
    return None


@pytest.mark.parametrize("layout", [None, in_the_virtualization_layout])
def test_the_incident_from_a_must_gather(tmp_path, layout):
    plans = [install_plan("install-old", DEFECTIVE, approved=True), install_plan("install-new", FIXED)]
    save_must_gather(tmp_path, [*installation(release=DEFECTIVE).values(), *plans], layout)
    result = diagnose_dump(tmp_path, "placement")
    assert (brief(result), result["skipped_checks"]) == ([f"warning not-propagated {CERT_MANAGER}"], [])
    (finding,) = result["findings"]
    assert finding["evidence"][1:3] == [
        "NetworkAddonsConfig cluster has it.",
        f"Deployment {CERT_MANAGER} lacks the selector {INFRA}=.",
    ]
    assert "By the same route, it has reached kubemacpool-mac-controller-manager." in finding["evidence"]
    assert (
        finding["remedy"]["command"]
        == f"""oc -n {NAMESPACE} patch installplan install-new --type=merge -p '{{"spec":{{"approved":true}}}}'"""
    )
    assert not finding["remedy"]["automatic"]


@pytest.mark.parametrize(
    ("release", "changes", "says"),
    [
        ("4.12.9", {"plan": install_plan("next", "4.13.0")}, "a step towards it"),
        ("4.12.9", {"plan": install_plan("old", "4.12.8")}, "within a minute."),
        ("1.8.2", {}, "within a minute."),
        ("4.14.0", {}, "It would revert a change made by hand."),
        ("1.8.2", network("0.85.1"), "It would revert a change made by hand."),
    ],
)
def test_the_defect_is_named_only_for_releases_that_may_have_it(tmp_path, release, changes, says):
    remedy = only(tmp_path, installation(release=release), changes | {CERT_MANAGER: template(**NO_SELECTOR)})["remedy"]
    assert remedy["summary"].rstrip(".").endswith(says.rstrip("."))


def test_report_that_the_console_plugin_stays_put(tmp_path):
    """kubevirt/hyperconverged-cluster-operator 2384."""
    finding = only(tmp_path, installation(), {"kubevirt-console-plugin": template(**NO_SELECTOR)})
    assert [link["label"] for link in finding["chart"]["links"]][:2] == [
        "HyperConverged",
        "Deployment kubevirt-console-plugin",
    ]
    assert finding["remedy"]["summary"].startswith("Upgrade to OpenShift Virtualization 4.15.0")


def test_report_that_virt_operator_is_pending_even_before_there_is_a_cr(tmp_path):
    """openshift/openshift-docs 118704."""
    for changes in ({}, {"hco": None}):
        finding = only(tmp_path, installation(config=ON_INFRA), changes | {"virt-operator pod": unschedulable()})
        assert (finding["id"], finding["subject"]["name"]) == ("placement-operator-pending", "virt-operator")
        assert "affinity.nodeAffinity" in finding["remedy"]["summary"]
    assert brief(diagnose(tmp_path, installation(config={**ON_INFRA, "affinity": {"nodeAffinity": {}}}))) == []
    assert brief(diagnose(tmp_path, installation(config={"nodeSelector": {"gone": ""}}))) == [
        "error operator-pending hco-operatorhub"
    ]


def test_misplaced_pods_are_evicted_only_where_a_node_can_take_them(tmp_path):
    moved = {"virt-api pod": {"spec": {"nodeName": "worker"}}}
    (change,) = only(tmp_path, installation(), moved)["remedy"]["changes"]
    assert (change["arguments"]["uid"], change["needs"], change["node"]) == ("uid-virt-api", ["evict"], "worker")
    assert not only(tmp_path, installation(), moved | {"infra": {"spec": {"unschedulable": True}}})["remedy"][
        "automatic"
    ]


def test_a_dump_that_lacks_a_link_says_so_and_still_finds_the_break(tmp_path):
    kept = [obj for obj in installation(release=DEFECTIVE).values() if obj["kind"] in ("HyperConverged", "Deployment")]
    result = diagnose_dump(save_list(tmp_path, kept), "placement")
    assert brief(result) == [f"warning not-propagated {CERT_MANAGER}"]
    assert {"unread_links", "no_node_matches", "pods_misplaced", "vms_orphaned"} <= {
        gap["check"] for gap in result["skipped_checks"]
    }


def test_no_jsonpatch_annotation_breaks_the_trace(tmp_path):
    rng, found, seen = random.Random(7), installation(RICH), set()
    steps = [
        "nodeSelector",
        "tolerations",
        "affinity",
        "nodeAffinity",
        REQUIRED,
        "nodeSelectorTerms",
        "0",
        "-",
        "9",
        "a~1b",
        "",
    ]
    values = [None, 1, "a", [], [1], [{}], {}, {"a": []}, {"key": ["a"]}, ON_WORKERS, {"nodeSelector": 3}]
    for _ in range(150):
        path = "/".join(["", "spec", "infra", *rng.choices(steps, k=4)][: rng.randint(1, 6)])
        text = json.dumps(
            [{"op": rng.choice(["add", "replace", "remove", "move", 3]), "path": path, "value": rng.choice(values)}]
        )
        annotation = {"hco": {"metadata": {"annotations": {CDI_PATCH: text[: rng.choice([999, 999, 20])]}}}}
        seen.update(one["id"] for one in diagnose(tmp_path, found, annotation)["findings"])
    assert {"placement-jsonpatch", "placement-not-propagated"} <= seen


TO = {role: {"node_selector": {key: ""}} for role, key in (("infra", INFRA), ("worker", WORKER))}
GIT = {"hco": {"metadata": {"annotations": {"argocd.argoproj.io/tracking-id": "cnv:x"}}}}


@pytest.mark.parametrize(
    ("wanted", "changes", "expected", "says"),
    [
        (
            {"infra": TO["infra"], "workloads": TO["worker"], "subscription": "absent", "infra_nodes": ["infra"]},
            {},
            [],
            "",
        ),
        ({"infra": TO["worker"]}, {}, [f"warning drift {NAME}"], "Set it. That restarts cdi-apiserver"),
        ({"infra": "absent"}, GIT, [f"warning drift {NAME}"], "Set it in Git, as Argo CD application cnv"),
        ({"workloads": TO["infra"]}, {}, [f"warning drift {NAME}"], "refused (orphans-vms)"),
        ({"subscription": TO["infra"]}, {}, ["warning drift hco-operatorhub"], "virt-operator would stay Pending"),
        ({"infra_nodes": "worker"}, {}, ["warning label-drift worker"], "does not reboot"),
        ({"infra_nodes": ["wroker"]}, {}, ["warning label-drift wroker"], "Did you mean worker?"),
        (
            {"components": {"backup-*": "workloads"}},
            extra("backup-agent"),
            ["warning not-propagated backup-agent"],
            "hco-operator",
        ),
        (
            {"components": {"backup-agent": {"follows": "infra", "through": "CDI"}}},
            extra("backup-agent"),
            ["warning not-propagated backup-agent"],
            "cdi-operator",
        ),
        ({"components": {"virt-api": "nothing"}}, {"virt-api": template(**NO_SELECTOR)}, [], ""),
    ],
)
def test_desired_state(tmp_path, wanted, changes, expected, says):
    result = diagnose(tmp_path, installation(), changes, desired={"placement": wanted})
    assert brief(result) == expected and all(says in one["remedy"]["summary"] for one in result["findings"])


@pytest.mark.parametrize(
    ("wanted", "says"),
    [
        (["infra"], "nodecare_placement must be a mapping"),
        ({"infra": {}}, "give the word absent"),
        ({"infra": ""}, "nodecare_placement.infra must be a mapping"),
        ({"workload": TO["worker"]}, "workload"),
        ({"infra": {"selector": {}}}, "selector"),
        ({"components": {"x": {"follows": "workloads", "through": "SSP"}}}, "cannot reach x through SSP"),
    ],
)
def test_bad_desired_state_is_an_error_that_names_it(tmp_path, wanted, says):
    assert says in diagnose(tmp_path, installation(), desired={"placement": wanted}, fails=True)["msg"]


def test_a_misplaced_pod_is_moved_though_its_workload_and_the_nodes_have_no_status(tmp_path):
    sparse = {"virt-api": {"status": None, "metadata": {"generation": 1}}, "infra": {"status": None}}
    result = diagnose(tmp_path, installation(), sparse | {"virt-api pod": {"spec": {"nodeName": "worker"}}})
    assert brief(result) == ["warning pod-misplaced virt-api"]
    assert result["findings"][0]["remedy"]["needs"] == ["evict"]


def test_a_pod_without_a_spec_does_not_hide_the_incident(tmp_path):
    result = diagnose(tmp_path, installation(release=DEFECTIVE), {"virt-api pod": {"spec": None}})
    assert brief(result) == [f"warning not-propagated {CERT_MANAGER}"]


def test_vms_are_not_orphaned_by_a_daemon_set_that_has_yet_to_be_acted_on(tmp_path):
    assert brief(diagnose(tmp_path, installation(), {"virt-handler": {"status": None}, "virt-handler pod": None})) == []
