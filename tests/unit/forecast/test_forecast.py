"""Each thing that predicts trouble, beside its near miss. The node to drain is a."""

import pytest

from tests.lab.data import merged
from tests.lab.dumps import ago, save_list, save_must_gather
from tests.lab.forecasts import READY, UNREADY, web
from tests.lab.objects import NAMESPACE, budget, node, pod, pool, workload
from tests.lab.running import faults_in, run_module
from tests.lab.scheduling import HOST, ZONE, attach_limit, container, disk, mounting, offering, pod_affinity, spread

A, B, C = (node(name, labels={ZONE: zone}) for name, zone in (("a", "east"), ("b", "west"), ("c", "west")))


def small(name, zone="west", **amounts):
    return node(name, labels={ZONE: zone}, status=offering(**amounts))


def job(failed=0, **spec):
    metadata = {"name": "owner", "namespace": NAMESPACE}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec, "status": {"failed": failed}}


def on_eviction(action):
    return {"rules": [{"action": action, "onPodConditions": [{"type": "DisruptionTarget"}]}]}


def on_exit(action, operator, code):
    first = {"action": action, "onExitCodes": {"operator": operator, "values": [code]}}
    return {"rules": [first, *on_eviction("Ignore")["rules"]]}


def stopping(seconds):
    return {"deletionTimestamp": ago(-seconds)}


def webhook(resource, *endpoints, **more):
    rule = {"apiGroups": [""], "operations": ["CREATE"], "resources": [resource]}
    hook = {
        "name": "policy.example.com",
        "rules": [rule],
        "clientConfig": {"service": {"namespace": NAMESPACE, "name": "policy"}},
    }
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
    ends = [{"nodeName": on, "targetRef": {"namespace": NAMESPACE, "name": "policy-0"}} for on in endpoints]
    metadata = {"name": "policy-x", "namespace": NAMESPACE, "labels": {"kubernetes.io/service-name": "policy"}}
    return [
        {**head, "metadata": {"name": "policy"}, "webhooks": [{**hook, **more}]},
        {"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "metadata": metadata, "endpoints": ends},
    ]


def vm(strategy="LiveMigrate", migratable=True, name="vm", memory="8Gi", **cpu):
    head = {"apiVersion": "kubevirt.io/v1", "kind": "VirtualMachineInstance"}
    conditions = [{"type": "LiveMigratable", "status": str(migratable), "reason": "DisksNotLiveMigratable"}]
    spec = {"evictionStrategy": strategy, "domain": {"cpu": cpu}}
    owner = {"ownerReferences": [{**head, "name": name, "uid": name, "controller": True}]}
    return [
        {
            **head,
            "metadata": {"name": name, "namespace": NAMESPACE},
            "spec": spec,
            "status": {"conditions": conditions},
        },
        web(f"virt-launcher-{name}", asks={"memory": memory}, labels={"kubevirt.io": "virt-launcher"}, metadata=owner),
    ]


def with_cpu(name, host_model, *runs):
    labels = {f"cpu-model-migration.node.kubevirt.io/{model}": "true" for model in runs}
    return node(name, labels={f"host-model-cpu.node.kubevirt.io/{host_model}": "true", **labels})


def machine_set(replicas, most, name="workers"):
    size = {"machine.openshift.io/cluster-api-autoscaler-node-group-max-size": str(most)}
    metadata = {"name": name, "namespace": "openshift-machine-api", "annotations": size}
    head = {"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet"}
    return {**head, "metadata": metadata, "spec": {"replicas": replicas}}


def autoscaler_status(text):
    metadata = {"name": "cluster-autoscaler-status", "namespace": "kube-system"}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"status": text}}


def store(*states):
    """Three members, each on a local disk of its node."""
    members = [
        web(f"db-{on}", on, "db", status=state, volumes=mounting(f"data-{on}")) for on, state in zip("abc", states)
    ]
    return [A, B, C, *members, *(one for on in "abc" for one in disk(f"data-{on}", HOST, on)), attach_limit("a", 9)]


SHRINKING = {
    "phase": "Running",
    "conditions": [{"type": "PodResizeInProgress", "status": "True"}],
    "containerStatuses": [{"name": "main", "resources": {"requests": {"cpu": "2"}}}],
}
PAGES = {"hugepages": "1Gi"}
WITH_PAGES = merged(A, {"status": offering(hugepages="4Gi")})
FROM_A_SET = merged(WITH_PAGES, {"metadata": {"annotations": {"machine.openshift.io/machine": "ns/workers-x7k2p"}}})
IN_A_CLOUD_POOL = merged(WITH_PAGES, {"metadata": {"labels": {"eks.amazonaws.com/nodegroup": "big"}}})
APART, NEAR_DB = pod_affinity("podAntiAffinity", "web"), pod_affinity("podAffinity", "db", ZONE)
EXCEPT_ITSELF = {"objectSelector": {"matchExpressions": [{"key": "app", "operator": "NotIn", "values": ["policy"]}]}}
TRIO = [web(f"web-{on}", on, topologySpreadConstraints=[spread("web", HOST)]) for on in "abc"]
HONOURING = [
    merged(one, {"spec": {"topologySpreadConstraints": [spread("web", HOST, nodeTaintsPolicy="Honor")]}})
    for one in TRIO
]
OSDS = [web(f"osd-{on}", on, f"osd-{on}", labels={"app": "rook-ceph-osd"}, nodeSelector={HOST: on}) for on in "abc"]
ZONAL = [
    *(A, B, attach_limit("a", 9)),
    *(web(f"db-{on}", on, "db", volumes=mounting(f"data-{on}")) for on in "ab"),
    *(*disk("data-a", ZONE, "east"), *disk("data-b", ZONE, "west")),
]
MASTER_IN_THE_EAST = node(
    "m", labels={ZONE: "east"}, spec={"taints": [{"key": "node-role.kubernetes.io/master", "effect": "NoSchedule"}]}
)
ROLLING = web(
    "web-1", "b", status=UNREADY, labels={"pod-template-hash": "new"}, metadata={"creationTimestamp": ago(20)}
)
ROLLING["metadata"]["ownerReferences"][0]["name"] = "web-new"

CASES = {
    "an ordinary pod": ([A, B, web()], "safe", "each finds a node"),
    "pages on no other node": ([WITH_PAGES, B, web(asks=PAGES)], "outage", "b has no hugepages-1Gi"),
    "a device": (
        [A, small("b", gpu=1), web(asks={"gpu": 1}), web("x", "b", "x", {"gpu": 1})],
        "outage",
        "example.com/gpu",
    ),
    "the pod count": ([A, small("b", pods=1), web(), web("x", "b", "x")], "outage", "limit of pods"),
    "an init container": (
        [A, small("b", cpu=2), web(initContainers=[container(cpu=3)])],
        "outage",
        "less than 3 of cpu",
    ),
    "overhead": ([A, small("b", cpu=2), web(asks={"cpu": 2}, overhead={"cpu": "100m"})], "outage", "2.1 of cpu"),
    "a finished pod holds nothing": (
        [A, small("b", cpu=2), web(asks={"cpu": 2}), web("x", "b", "x", {"cpu": 2}, {"phase": "Succeeded"})],
        "safe",
        "",
    ),
    "sums mislead": (
        [A, small("b", cpu=3), small("c", cpu=3), *(web(f"web-{n}", asks={"cpu": 2}) for n in range(3))],
        "outage",
        "less than 2 of cpu",
    ),
    "the order decides": (
        [A, small("b", cpu=3), small("c", cpu=1), web(asks={"cpu": 3}), web("x", "a", "x", {"cpu": 1})],
        "tight",
        "take its place first",
    ),
    "a pending pod competes": (
        [A, small("b", cpu=2), web(asks={"cpu": 2}), web("x", None, "x", {"cpu": 2}, {"phase": "Pending"})],
        "tight",
        "",
    ),
    "a selector": ([A, B, web(nodeSelector={ZONE: "east"})], "outage", "lacks the label"),
    "a taint": ([A, node("b", spec={"taints": [{"key": "gpu", "effect": "NoSchedule"}]}), web()], "outage", "taint"),
    "the other is not Ready": ([A, node("b", ready="False"), web()], "outage", "b is not Ready"),
    "one to a node, while its peer serves": (
        [A, B, web(affinity=APART), web("web-1", "b", affinity=APART)],
        "safe",
        "1 would wait until the node is back",
    ),
    "one to a node, and its peer is not Ready": (
        [A, B, web(affinity=APART), web("web-1", "b", affinity=APART, status=UNREADY)],
        "outage",
        "anti-affinity",
    ),
    "one to a node, and only one of three serves": (
        [A, B, C, *(web(f"web-{on}", on, affinity=APART, status=UNREADY if on == "c" else READY) for on in "abc")],
        "tight",
        "only 1 of its workload's 3 pods",
    ),
    "one to a node, and the spare node is full": (
        [A, B, small("c", cpu=1), *(web(f"web-{on}", on, affinity=APART, asks={"cpu": 2}) for on in "ab")],
        "outage",
        "c has less than 2 of cpu",
    ),
    "one to a node, which would not take it back": (
        [A, B, *(web(f"web-{on}", on, affinity=APART, nodeSelector={ZONE: "west"}) for on in "ab")],
        "outage",
        "anti-affinity",
    ),
    "one to a host port": ([A, B, *(web(f"web-{on}", on, asks={"ports": [80]}) for on in "ab")], "safe", "would wait"),
    "a zonal volume, and a tainted master in its zone": ([*ZONAL, MASTER_IN_THE_EAST], "safe", "would wait"),
    "a lone store under a budget for the whole namespace": (
        [
            *(A, B, web("db", app="db", volumes=mounting("data")), *disk("data", HOST, "a"), attach_limit("a", 9)),
            *(web("web-1", "b"), web("web-2", "b"), budget("all", selector={"matchLabels": None}, maxUnavailable=1)),
        ],
        "outage",
        "cannot reach",
    ),
    "anti-affinity with a spare": ([A, B, C, web(affinity=APART), web("web-1", "b", affinity=APART)], "safe", ""),
    "another's anti-affinity": ([A, B, web(), web("x", "b", "x", affinity=APART)], "outage", "whose anti-affinity"),
    "affinity that moves along": ([A, B, web(affinity=NEAR_DB), web("db", app="db")], "safe", ""),
    "affinity only to its own kind, all on the node": (
        [A, C, *(web(name, affinity=pod_affinity("podAffinity", "web", HOST)) for name in ("web-0", "web-1"))],
        "tight",
        "may not retry it",
    ),
    "the same under a budget": (
        [
            *(A, C, budget("web", maxUnavailable=1)),
            *(web(name, affinity=pod_affinity("podAffinity", "web", HOST)) for name in ("web-0", "web-1")),
        ],
        "blocked",
        "ties it to the pods that are held back",
    ),
    "affinity to nothing": ([A, B, web(affinity=NEAR_DB)], "outage", "its affinity asks for"),
    "a cordoned node still counts in a spread": ([A, B, C, *TRIO], "safe", "would wait"),
    "a spread that strands the only pod": (
        [A, B, web(topologySpreadConstraints=[spread("x", HOST)]), *(web(f"x-{n}", "b", "x") for n in range(2))],
        "outage",
        "would break its spread",
    ),
    "unless taints are honoured": ([A, B, C, *HONOURING], "safe", "1 of its 1 pod would move"),
    "a host port": ([A, B, web(asks={"ports": [80]}), web("x", "b", "x", {"ports": [80]})], "outage", "host port"),
    "a zone with no other node": (
        [A, B, web(volumes=mounting("data")), *disk("data", ZONE, "east"), attach_limit("b", 9)],
        "outage",
        "cannot reach the volume data",
    ),
    "an attach limit": (
        [
            A,
            B,
            web(volumes=mounting("one")),
            web("x", "b", "x", volumes=mounting("two")),
            *disk("one"),
            *disk("two"),
            attach_limit("b", 1),
        ],
        "outage",
        "cannot attach",
    ),
    "an unread volume": ([A, B, web(volumes=mounting("data"))], "unknown", "claim shop/data"),
    "another scheduler": ([A, B, web(schedulerName="volcano")], "unknown", "volcano"),
    "claimed devices": ([A, B, web(resourceClaims=[{"name": "gpu"}])], "unknown", "dynamic resource allocation"),
    "a store whose peers are healthy": (store(READY, READY, READY), "safe", ""),
    "a store with an unhealthy peer": (store(READY, READY, UNREADY), "outage", "cannot reach"),
    "Ceph's daemons": ([A, B, C, *OSDS, budget("rook-ceph-osd", "rook-ceph-osd", maxUnavailable=1)], "safe", ""),
    "Ceph recovering": (
        [A, B, C, *OSDS, budget("rook-ceph-osd-host-a", "rook-ceph-osd", maxUnavailable=0)],
        "unknown",
        "Rook",
    ),
    "a group that can grow": ([FROM_A_SET, B, web(asks=PAGES), machine_set(1, 3)], "tight", "autoscaler"),
    "a group at its maximum": ([FROM_A_SET, B, web(asks=PAGES), machine_set(3, 3)], "outage", ""),
    "a group at zero": ([WITH_PAGES, B, web(asks=PAGES), machine_set(0, 3)], "unknown", "workers"),
    "a cloud's group that can grow": (
        [
            IN_A_CLOUD_POOL,
            B,
            web(asks=PAGES),
            autoscaler_status(
                "nodeGroups:\n- name: eks-big-1a2b\n  health:\n    cloudProviderTarget: 1\n    maxSize: 4\n"
            ),
        ],
        "tight",
        "eks-big-1a2b",
    ),
    "preemption": (
        [A, small("b", cpu=2), web(asks={"cpu": 2}, priority=9), web("x", "b", "x", {"cpu": 2})],
        "tight",
        "preempt",
    ),
    "a budget that never opens": (
        [A, B, web(), budget("web", minAvailable=1)],
        "blocked",
        "all its pods (1) are healthy",
    ),
    "a share that rounds up": ([A, B, web(), web("web-1", "b"), budget("web", minAvailable="51%")], "blocked", "51%"),
    "a budget that opens": ([A, B, web(), web("web-1", "b"), budget("web", minAvailable="50%")], "safe", ""),
    "a budget over nothing": ([A, B, web(), budget("other", minAvailable=1)], "safe", ""),
    "a budget with an unready pod": (
        [A, B, web(), web("web-1", "b", status=UNREADY), budget("web", minAvailable=1)],
        "blocked",
        "shop/web-1 is not Ready",
    ),
    "a rollout": ([A, B, web(), ROLLING, budget("web", minAvailable=1)], "unknown", "new pods are starting"),
    "unready pods that may always go": (
        [A, B, web(status=UNREADY), budget("web", minAvailable=1, unhealthyPodEvictionPolicy="AlwaysAllow")],
        "safe",
        "",
    ),
    "a budget and no room": (
        [WITH_PAGES, B, web(asks=PAGES), web("web-1", asks=PAGES), budget("web", maxUnavailable=1)],
        "blocked",
        "lets 1 go at a time",
    ),
    "two budgets": (
        [A, B, web(), budget("one", "web", maxUnavailable=1), budget("two", "web", maxUnavailable=1)],
        "blocked",
        "more than one",
    ),
    "a Job with no retry": ([A, B, pod("work", "a"), job(backoffLimit=0)], "outage", "backoffLimit 0"),
    "a Job at its last retry": ([A, B, pod("work", "a"), job(6)], "outage", "failed 6 times"),
    "a Job with retries": ([A, B, pod("work", "a"), job(5)], "safe", ""),
    "a Job that ignores evictions": (
        [A, B, pod("work", "a"), job(backoffLimit=0, podFailurePolicy=on_eviction("Ignore"))],
        "safe",
        "",
    ),
    "a Job that fails on them": (
        [A, B, pod("work", "a"), job(podFailurePolicy=on_eviction("FailJob"))],
        "outage",
        "FailJob",
    ),
    "a Job that fails on SIGTERM before it ignores evictions": (
        [A, B, pod("work", "a"), job(podFailurePolicy=on_exit("FailJob", "NotIn", 0))],
        "outage",
        "FailJob",
    ),
    "a Job that fails only when it is killed": (
        [A, B, pod("work", "a"), job(podFailurePolicy=on_exit("FailJob", "In", 137))],
        "tight",
        "exit code 137",
    ),
    "a Job that fails on other exit codes": (
        [A, B, pod("work", "a"), job(backoffLimit=0, podFailurePolicy=on_exit("FailJob", "In", 42))],
        "safe",
        "",
    ),
    "a neighbour that terminates for an hour": (
        [A, small("b", cpu=2), web(asks={"cpu": 2}), web("x", "b", "x", {"cpu": 2}, metadata=stopping(3600))],
        "outage",
        "less than 2 of cpu",
    ),
    "a neighbour that is about to stop": (
        [A, small("b", cpu=2), web(asks={"cpu": 2}), web("x", "b", "x", {"cpu": 2}, metadata=stopping(20))],
        "safe",
        "",
    ),
    "a neighbour that has yet to shrink": (
        [A, small("b", cpu=3), web(asks={"cpu": 2}), web("x", "b", "x", {"cpu": 1}, SHRINKING)],
        "outage",
        "less than 2 of cpu",
    ),
    "an unready pod that may heal elsewhere": (
        [A, B, web(), web("web-1", status=UNREADY), budget("web", maxUnavailable=1)],
        "unknown",
        "recovers on another node",
    ),
    "two pods on one disk": (
        [A, B, C, *(web(f"web-{n}", volumes=mounting("data")) for n in range(2)), *disk("data"), attach_limit("b", 9)],
        "outage",
        "only one node can attach",
    ),
    "two pods on a shared volume": (
        [
            *(A, B, C, attach_limit("b", 9), *disk("data", mode="ReadWriteMany")),
            *(web(f"web-{n}", volumes=mounting("data")) for n in range(2)),
        ],
        "safe",
        "",
    ),
    "a deleted claim": (
        [A, B, web(volumes=mounting("data")), disk("data")[0], merged(disk("data")[1], {"metadata": stopping(-60)})],
        "outage",
        "its data may go",
    ),
    "a bare pod": ([A, B, pod("bare", "a", owner=None)], "blocked", "no controller"),
    "a pinned template": ([A, B, web(), workload("Deployment", "web", 1, nodeName="a")], "tight", "names this node"),
    "a pod that tolerates the cordon": ([A, B, web(tolerations=[{"operator": "Exists"}])], "tight", "same node again"),
    "a silent node": ([node("a", ready="Unknown"), B, web()], "blocked", "no kubelet confirms"),
    "a finalizer": ([A, B, web(metadata={"finalizers": ["example.com/x"]})], "unknown", "example.com/x"),
    "a hung pod": ([A, B, web(metadata={"deletionTimestamp": ago(900)})], "blocked", "15 minutes ago"),
    "a pod that is just stopping": ([A, B, web(metadata={"deletionTimestamp": ago(5)})], "safe", ""),
    "a long grace period": ([A, B, web(terminationGracePeriodSeconds=3600)], "unknown", "60 minutes"),
    "a dead eviction webhook": ([A, B, web(), *webhook("pods/eviction")], "blocked", "no ready endpoint"),
    "a dead webhook on pods": ([A, B, web(), *webhook("pods")], "outage", "must approve its replacement"),
    "a webhook that may fail": ([A, B, web(), *webhook("pods", failurePolicy="Ignore")], "safe", ""),
    "a webhook elsewhere": ([A, B, web(), *webhook("pods", "a", "b")], "safe", ""),
    "a webhook that needs itself": (
        [A, B, web("policy-0", app="policy"), *webhook("pods", "a")],
        "outage",
        "nodes to drain",
    ),
    "a webhook that can move": (
        [A, B, web(), web("policy-0", app="policy"), *webhook("pods", "a", **EXCEPT_ITSELF)],
        "tight",
        "own pods",
    ),
    "a webhook whose budget keeps one of its pods": (
        [
            *(A, B, web(), *(web(f"policy-{n}", app="policy") for n in range(2))),
            *(budget("policy", maxUnavailable=1), *webhook("pods", "a")),
        ],
        "safe",
        "",
    ),
    "a webhook for other namespaces": (
        [A, B, web(), *webhook("pods", namespaceSelector={"matchLabels": {"kubernetes.io/metadata.name": "x"}})],
        "safe",
        "",
    ),
    "a VM": ([A, B, *vm()], "safe", ""),
    "a VM that cannot migrate": ([A, B, *vm(migratable=False)], "blocked", "DisksNotLiveMigratable"),
    "a VM that would be stopped": ([A, B, *vm("External")], "blocked", "External"),
    "a VM with no room": ([A, small("b", memory="4Gi"), *vm()], "blocked", "no node takes its VM"),
    "a VM from newer hardware": (
        [with_cpu("a", "Icelake"), with_cpu("b", "Skylake", "Skylake"), *vm()],
        "blocked",
        "Icelake",
    ),
    "a VM from older hardware": ([with_cpu("a", "Skylake"), with_cpu("b", "Icelake", "Skylake"), *vm()], "safe", ""),
    "a VM with a CPU model of its own": ([with_cpu("a", "Icelake"), B, *vm(model="Penryn")], "safe", ""),
}


@pytest.mark.parametrize(("objects", "verdict", "said"), CASES.values(), ids=CASES)
def test_the_verdict_and_its_reason(forecast, objects, verdict, said):
    result = forecast(*objects)
    (found,) = result["nodes"]
    assert found["verdict"] == verdict and said in found["reason"], found["reason"]
    errors = {one["id"] for one in result["findings"] if one["severity"] == "error"}
    assert f"forecast-{verdict}" in errors if verdict in ("blocked", "outage") else not errors
    assert verdict != "safe" or not faults_in(result)


def test_all_nodes_together_leave_none_and_each_by_itself_is_safe(forecast):
    objects = A, B, web(), web("web-1", "b")
    assert [one["verdict"] for one in forecast(*objects, nodes=["a", "b"])["nodes"]] == ["safe", "safe"]
    together = forecast(*objects, nodes=["a", "b"], together=True)
    assert [one["verdict"] for one in together["nodes"]] == ["outage", "outage"]
    assert faults_in(together) == {("forecast-outage", "web")}


def test_one_budget_over_two_nodes_is_one_finding_with_its_cure(forecast):
    (finding,) = forecast(A, B, web(), web("web-1", "b"), budget("web", maxUnavailable=0), pool="worker")["findings"]
    assert finding["subject"] == {"kind": "PodDisruptionBudget", "name": "web", "namespace": NAMESPACE}
    assert "any of a and b" in finding["summary"] and "More replicas would not" in finding["remedy"]["summary"]


def test_the_drain_s_options_count(forecast):
    scratch = web(volumes=[{"name": "tmp", "emptyDir": {}}])
    objects = A, B, scratch, pod("bare", "a", owner=None), *vm(None)
    assert "nodecare_delete_emptydir_data" in str(forecast(*objects)["findings"])
    result = forecast(*objects, force=True, delete_emptydir_data=True, stop_vms=True)
    assert [one["outcome"] for one in result["nodes"][0]["pods"]] == ["lost", "lost", "moves"] and not faults_in(result)
    assert forecast(*objects, pod_selectors="app=none")["nodes"][0]["verdict"] == "safe"
    single = A, B, web(), workload("Deployment", "web", 1), budget("web", minAvailable=1)
    assert forecast(*single, surge=True)["nodes"][0]["verdict"] == "safe"


def test_migrations_take_turns_and_a_short_timeout_is_a_warning(forecast):
    machines = [part for number in range(3) for part in vm(name=f"vm{number}", memory="16Gi")]
    result = forecast(A, B, *machines, timeout=200)
    assert result["nodes"][0]["migration_seconds"] == 256 and faults_in(result) == {("forecast-migrations", "a")}
    assert {one["to"] for one in result["nodes"][0]["pods"]} == {"b"}


@pytest.mark.parametrize(
    ("objects", "held"),
    [
        ([pool(spec={"paused": True}), B], True),
        ([pool(), node("b", spec={"unschedulable": True})], True),
        ([pool(), B], False),
    ],
)
def test_a_pool_that_an_upgrade_would_not_get_through(forecast, objects, held):
    faults = faults_in(forecast(A, C, web(), *objects, pool="worker"))
    assert faults == ({("forecast-pool-held", "worker")} if held else set())


def test_what_was_not_read_is_never_safe(tmp_path):
    lacking = {
        "no pods": [A, B],
        "no budgets": [A, B, web()],
        "no webhooks": [A, B, web(), budget("x", minAvailable=1)],
    }
    for name, objects in lacking.items():
        (tmp_path / name).mkdir()
        result = run_module("drain_forecast_info", must_gather=str(save_list(tmp_path / name, objects)), nodes=["a"])
        assert result["nodes"][0]["verdict"] == "unknown" and name.split()[1] in result["nodes"][0]["reason"]
    partial = save_must_gather(tmp_path / "partial", [A, B, web(), budget("other", minAvailable=1)])
    assert "only some namespaces" in run_module("drain_forecast_info", must_gather=str(partial))["nodes"][0]["reason"]


@pytest.mark.parametrize(
    ("options", "said"),
    [({"pool": "wroker"}, "Did you mean worker"), ({"nodes": ["z"]}, "no Node named"), ({"nodes": []}, "empty list")],
)
def test_a_request_that_matches_nothing_fails(forecast, options, said):
    assert said in forecast(A, B, web(), fails=True, **options)["msg"]
