"""performance_profile, with stand-ins for both operators, on nodes of 16 CPUs and two NUMA nodes of 32 GiB."""

import json

from tests.lab import crds, objects
from tests.lab.incidents.hugepages import TUNED_NODES, TUNED_POOL, stage_profile
from tests.lab.kinds import NODE
from tests.lab.processes import eventually
from tests.lab.running import run_module
from tests.lab.standins.hugepages_host import G1, M2
from tests.lab.standins.machine_config_nodes import target_of
from tests.lab.standins.machine_config_operator import MACHINE_CONFIG_POOL, machine_config
from tests.lab.standins.tuning_operator import PAUSE, PROFILE


def pages(count, size="1G", **node):
    return {"pages": [{"size": size, "count": count, **node}]}


def edit(lab, **options):
    return lab.run("performance_profile", **{"pool": TUNED_POOL, "timeout": 60, **options})


def pool(lab):
    return lab.get(MACHINE_CONFIG_POOL, TUNED_POOL)


def numa_facts(lab):
    return {"cnf1": run_module("numa_facts", root=str(lab.tuned_hosts["cnf1"].root))["ansible_facts"]["nodecare_numa"]}


def add_pod(lab, name, node, owner="Job", **requests):
    resources = {"requests": requests, "limits": requests}
    lab.create(
        objects.pod(
            name, node, owner=owner, spec={"containers": [{"name": "main", "image": "i", "resources": resources}]}
        )
    )


def test_units_and_arguments_that_are_written_apart_give_one_rollout(lab):
    operator, tuning = stage_profile(lab)
    began, paused_meanwhile = target_of(pool(lab)), []

    def after_the_units_are_rendered():
        rendered = target_of(pool(lab)) != began
        paused_meanwhile.extend([pool(lab)["spec"].get("paused")] if rendered else [])
        return rendered

    tuning.line_is_ready = after_the_units_are_rendered
    wanted = [{"size": "1Gi", "count": 6, "node": 1}, {"size": "2048kB", "count": 128, "node": 0}]
    done = edit(lab, hugepages={"pages": wanted}, additional_arguments="audit=0", numa_facts=numa_facts(lab))
    assert (done["reboots"], operator.rebooted, done["warnings"]) == (TUNED_NODES, TUNED_NODES, [])
    assert (paused_meanwhile[0], pool(lab)["spec"]["paused"]) == (True, False)
    spec = lab.get(PROFILE, "cnf")["spec"]
    assert [page["size"] for page in spec["hugepages"]["pages"]] == ["1G", "2M"] and spec["cpu"]["reserved"] == "0-3"
    host = lab.tuned_hosts["cnf2"]
    assert (host.pages(G1), host.pages(M2)) == ([0, 6], [128, 0])
    assert host.read("proc/cmdline").endswith(" ".join(done["kernel_arguments"]))

    lab.forget_requests()
    same = {"default_size": "1024M", "pages": [*reversed(wanted), {"size": "2M", "count": 0}]}
    assert (edit(lab, hugepages=same, additional_arguments=["audit=0"])["changed"], lab.writes()) == (False, [])
    edit(lab, additional_arguments=[])
    assert "audit=0" not in host.read("proc/cmdline") and host.pages(G1) == [0, 6]


def test_a_run_that_ended_while_it_held_the_pool_is_finished_by_apply(lab):
    operator, tuning = stage_profile(lab)
    tuning.line_is_ready = lambda: False
    assert "worker-cnf stays paused" in edit(lab, hugepages=pages(6, node=1), timeout=0, fails=True)["msg"]
    tuning.line_is_ready = lambda: True
    desired = [{"name": "cnf", "hugepages": pages(6, node=1), "timeout": 60}]
    variables = {"nodecare_performance_profiles": desired, "nodecare_areas": "hugepages", "nodecare_allow": "roll_pool"}
    hosts = {"cnf1": lab.tuned_hosts["cnf1"].variables()}
    played = lab.playbook("apply", hosts=hosts, variables=variables)
    assert (played.ids("fixed"), played.ids(), operator.rebooted) == (["hugepages-profile-drift"], [], TUNED_NODES)


def test_the_canary_stops_pages_for_a_numa_node_that_does_not_exist_and_a_rerun_keeps_its_pause(lab):
    operator, _tuning = stage_profile(lab)
    operator.managed[TUNED_POOL].holds = lambda step, name: step == "resume" and not pool(lab)["spec"].get("paused")
    failed = edit(lab, hugepages=pages(6, node=2), fails=True)
    assert "cnf1 is on" in failed["msg"] and "instead of 6 x 1G" in failed["msg"]
    assert "NUMA nodes of pool worker-cnf are not known" in failed["warnings"][0]
    assert "is paused" in edit(lab, hugepages=pages(6, node=1), fails=True)["msg"]
    assert (pool(lab)["spec"]["paused"], "cnf2" in operator.rebooted) == (True, False)


def test_what_the_webhook_would_accept_is_refused_before_any_write(lab):
    stage_profile(lab, numa={"topologyPolicy": "restricted"})
    for name in TUNED_NODES:
        add_pod(lab, f"db-{name}", name, memory="30Gi")
    add_pod(lab, "dpdk", "cnf1", memory="1Gi", **{"hugepages-1Gi": "6Gi"})
    facts = numa_facts(lab)
    lab.forget_requests()
    for options, refusal, words in [
        ({"hugepages": pages(56)}, "workloads-do-not-fit", "its pods request 61Gi"),
        ({"hugepages": pages(62)}, "too-little-memory", "62.0 GiB"),
        ({"hugepages": pages(4)}, "pages-in-use", "shop/dpdk requests 6Gi, and the most left on one node would be 4Gi"),
        ({"hugepages": {"pages": []}}, "pages-in-use", "shop/dpdk (6Gi)"),
        ({"hugepages": pages(6, node=2)}, "no-numa-node", "The choices are 0 and 1"),
        ({"hugepages": pages(31, node=0)}, "too-little-memory", "NUMA node 0 of cnf1 has 32.0 GiB and must keep 1.7"),
        ({"additional_arguments": ["isolcpus=4-99"]}, "cpu-list", "CPUs 16-99"),
        ({"additional_arguments": ["nohz_full=2-15"]}, "cpu-conflict", "CPUs 2-3"),
        ({"additional_arguments": ["irqaffinity=0-7:1/2"]}, "cpu-conflict", "CPUs 4,6"),
        ({"additional_arguments": ["sysctl.vm.nr_hugepages=2"]}, "count-overridden", "2 x 1G instead of 8 x 1G"),
        ({"additional_arguments": ["hugepagesz=1G", "hugepages=9"]}, "argument-ignored", "hugepages=9"),
        ({"hugepages": pages(4, "32M")}, None, "The choices are 2M and 1G"),
        ({"hugepages": pages(4), "name": "cfn"}, None, "The profiles are: cnf"),
        ({}, None, "Neither hugepages nor additional_arguments"),
    ]:
        refused = edit(lab, **options, numa_facts=facts, fails=True)
        assert (refused.get("refusal"), words in refused["msg"]) == (refusal, True), refused["msg"]
    assert edit(lab, hugepages=pages(31, node=1), numa_facts=facts, override=["workloads-do-not-fit"], check=True)[
        "changed"
    ]
    options = {"name": "99-ours", "pool": TUNED_POOL, "hugepages": pages(20480, "2M"), "arguments": ["isolcpus=4-99"]}
    cpus = lab.run("pool_kernel_arguments", **options, fails=True)["msg"]
    memory = lab.run("pool_kernel_arguments", **options, override="cpu-list", fails=True)["msg"]
    assert "CPUs 16-99" in cpus and "too little ordinary memory" in memory and lab.writes() == []


def test_the_numa_nodes_are_also_read_from_a_published_topology(lab):
    stage_profile(lab)
    lab.install(crds.NODE_TOPOLOGY)
    zones = [{"name": "node-0", "type": "Node", "resources": [{"name": "memory", "capacity": "64Gi"}]}]
    head = {"apiVersion": "topology.node.k8s.io/v1alpha2", "kind": "NodeResourceTopology", "metadata": {"name": "cnf2"}}
    lab.create({**head, "zones": zones})
    assert "cnf2 has no NUMA node 1" in edit(lab, hugepages=pages(6, node=1), fails=True)["msg"]


def test_a_profile_that_would_not_follow_the_edit_is_refused(lab):
    stage_profile(lab)

    def annotate(kind, name, annotations):
        lab.patch(kind, name, {"metadata": {"annotations": annotations}})

    annotate(PROFILE, "cnf", {PAUSE: "true"})
    assert edit(lab, hugepages=pages(6), fails=True)["refusal"] == "profile-paused"
    annotate(PROFILE, "cnf", {PAUSE: None, "argocd.argoproj.io/tracking-id": "ran:cnf", "team": "ran"})
    in_git = edit(lab, hugepages=pages(6), fails=True)
    [manifest] = in_git["manifests"]
    assert (in_git["refusal"], manifest["metadata"]) == (
        "owned-by-gitops",
        {"name": "cnf", "annotations": {"team": "ran"}},
    )
    assert manifest["spec"] == {
        **lab.get(PROFILE, "cnf")["spec"],
        "hugepages": {"defaultHugepagesSize": "1G", **pages(6)},
    }
    for name in TUNED_NODES:
        annotate(NODE, name, {"tuned.openshift.io/bootcmdline": f"line of {name}"})
    assert "do not agree on bootcmdline" in edit(lab, hugepages=pages(6), fails=True)["msg"]
    assert lab.writes() == []


def test_a_count_in_another_config_is_named(lab):
    stage_profile(lab)
    lab.create(machine_config("10-old-pages", TUNED_POOL, ["hugepagesz=1G", "hugepages=8"]))
    eventually(lambda: "10-old-pages" in str(pool(lab)["spec"]["configuration"]))
    refused = edit(lab, hugepages=pages(6), fails=True)
    assert (refused["refusal"], "Remove that count from 10-old-pages" in refused["msg"]) == ("count-overridden", True)


def test_a_refusal_about_a_generated_config_offers_a_call_that_works_and_keeps_the_other_pages(lab):
    small = {"size": "2M", "count": 64}
    stage_profile(lab, hugepages={"defaultHugepagesSize": "1G", "pages": [small, *pages(8)["pages"]]})
    for options in (
        {"arguments": ["hugepagesz=1G", "hugepages=6"]},
        *({"name": name, "hugepages": pages(6)} for name in ("10-ours", f"50-nto-{TUNED_POOL}", "50-performance-cnf")),
    ):
        message = lab.run("pool_kernel_arguments", pool=TUNED_POOL, **options, fails=True)["msg"]
        call = message.partition("PerformanceProfile cnf instead, with nodecare.core.performance_profile: ")[2]
        planned = lab.run("performance_profile", **json.JSONDecoder().raw_decode(call)[0], check=True)
        assert planned["hugepages"]["pages"] == [small, *pages(6)["pages"]]


def test_an_edit_that_the_operator_would_never_apply_is_refused_and_pauses_nothing(lab):
    stage_profile(lab, numa={"topologyPolicy": "restricted"})
    reserved = json.dumps({"systemReserved": {"memory": "12Gi"}})
    lab.patch(PROFILE, "cnf", {"metadata": {"annotations": {"kubeletconfig.experimental": reserved}}})
    lab.forget_requests()
    assert "must keep 13.2" in edit(lab, hugepages=pages(24, node=0), numa_facts=numa_facts(lab), fails=True)["msg"]
    inheriting = objects.pool("infra")
    inheriting["spec"]["machineConfigSelector"]["matchExpressions"][0]["values"].append(TUNED_POOL)
    lab.create(inheriting)
    refused = edit(lab, hugepages=pages(6, node=1), fails=True)
    assert refused["refusal"] == "profile-not-applied" and "infra and worker-cnf all select" in refused["msg"]
    assert not lab.writes()
