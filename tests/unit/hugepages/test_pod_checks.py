"""Why a pod or a virtual machine does not get its pages."""

import pytest

from tests.lab import objects
from tests.lab.data import merged
from tests.lab.dumps import ago
from tests.lab.running import run_module
from tests.lab.standins.hugepages_host import G1
from tests.lab.standins.tuning_operator import PAUSE, generated_configs, performance_profile
from tests.unit.hugepages.saved import annotated

PAGES, LINE = "hugepages-1Gi", "hugepagesz=1G hugepages=20"
VM = {"owner": "VirtualMachineInstance", "labels": {"kubevirt.io": "virt-launcher"}}


def node(saved, name="n", line=LINE, **patch):
    """Two NUMA nodes of 32 GiB and 18 CPUs, each with 10 pages of 1G."""
    return saved.node(line, name=name, host_settings={"memory_kb": (32 * G1,) * 2}, **patch)


def pod(name, node_name, requests, age=600, owner="ReplicaSet", of=None, labels=None, spec=None, **status):
    container = {"name": "main", "resources": {"requests": {"memory": "1Gi", **requests}}}
    built = objects.pod(name, node_name, owner=owner, labels=labels, spec={"containers": [container], **(spec or {})})
    built["metadata"]["ownerReferences"][0]["name"] = of or name
    return merged(built, {"metadata": {"creationTimestamp": ago(age)}, "status": {"phase": "Running", **status}})


def pending(requests, said=None, name="dpdk", **more):
    message = f"0/2 nodes are available: 2 Insufficient {said or next(iter(requests))}."
    scheduled = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}
    return pod(name, None, requests, phase="Pending", conditions=[scheduled], **more)


def rejected(requests, reason="TopologyAffinityError", name="dpdk-0", message="Pod was rejected", **more):
    return pod(name, "n", requests, of="dpdk", phase="Failed", reason=reason, message=message, **more)


def event(reason, message, kind="ReplicaSet", name="dpdk-abc", age=60):
    about = {"kind": kind, "name": name, "namespace": "shop"}
    head = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": f"{name}.1", "namespace": "shop"}}
    return {**head, "involvedObject": about, "reason": reason, "message": message, "lastTimestamp": ago(age)}


def only(saved, expected, *added, **options):
    saved.objects += added
    found = saved.found(**options)
    assert list(found) == [expected]
    finding = found[expected]
    return {**finding, "text": " ".join([finding["summary"], *finding["evidence"], finding["remedy"]["summary"]])}


@pytest.mark.parametrize(
    ("requests", "more", "words"),
    [
        ({PAGES: "24Gi"}, {}, "It asks for 24Gi of 1Gi pages; the most on one node is 20Gi."),
        ({"hugepages-2Mi": "100Mi"}, {}, "no node that suits it has any hugepages-2Mi"),
        ({PAGES: "8Gi"}, {}, "n has 20Gi of hugepages-1Gi, and 4Gi is not booked. The rest is held by shop/db (16Gi)."),
        ({"hugepages-1024Mi": "2Gi"}, {}, "hugepages-1024Mi is not a resource that a node has; write hugepages-1Gi."),
        ({"hugepages-1G": "2Gi"}, VM, "hugepages.pageSize to 1Gi"),
        ({"memory": "42Gi", PAGES: "2Gi"}, VM, "while 2Gi more lies in hugepages that no pod has booked"),
        ({"memory": "42Gi"}, {}, "Give the node fewer pages with pool_kernel_arguments"),
        ({"cpu": "4"}, {**VM, "spec": {"nodeSelector": {"kubevirt.io/cpumanager": "true"}}}, "dedicatedCpuPlacement"),
    ],
)
def test_a_pod_that_finds_no_node(saved, requests, more, words):
    node(saved)
    saved.objects += [pod("db", "n", {PAGES: "16Gi"}), pod("done", "n", {PAGES: "4Gi"}, phase="Succeeded")]
    assert words in only(saved, "pod-unschedulable", pending(requests, **more))["text"]


@pytest.mark.parametrize(
    ("patch", "words", "severity"),
    [
        ({"spec": {"unschedulable": True}}, "n is cordoned", "info"),  # For half an hour, as for any other pod.
        ({"spec": {"taints": [{"key": "dpdk", "effect": "NoSchedule"}]}}, "untolerated taint dpdk", "error"),
        ({"spec": {"unschedulable": True}, "metadata": annotated(desiredConfig="next")}, "n is cordoned", "info"),
    ],
)
def test_the_node_that_has_the_pages_is_closed_to_the_pod(saved, patch, words, severity):
    node(saved, **patch), node(saved, "other", "")
    finding = only(saved, "pod-unschedulable", pending({PAGES: "4Gi"}))
    assert (words in finding["text"], finding["severity"]) == (True, severity)


@pytest.mark.parametrize(
    "healthy",
    [
        [pending({PAGES: "24Gi"}, age=20)],
        [pending({PAGES: "4Gi", "cpu": "900"}, "cpu")],
        [pending({"memory": "900Gi"})],
        [pod("booked-and-free", "n", {PAGES: "20Gi"})],
        [rejected({PAGES: "12Gi"}), pod("dpdk-1", "n", {PAGES: "8Gi"}, 300, of="dpdk")],
        [rejected({PAGES: "12Gi"}, age=7200), pod("dpdk-1", "n", {PAGES: "8Gi"}, 9000, of="dpdk")],
        [rejected({}, "UnexpectedAdmissionError", message="no healthy devices present")],
        [event("FailedCreate", "HugePages require cpu or memory", age=7200)],
        [event("FailedCreate", "HugePages require cpu or memory"), pod("fixed", "n", {}, 30, of="dpdk")],
    ],
)
def test_what_is_no_fault_of_hugepages(saved, healthy):
    node(saved)
    saved.objects += healthy
    assert saved.found() == {}


def test_a_pod_for_which_a_node_is_coming_is_only_noted(saved):
    node(saved)
    promise = event("TriggeredScaleUp", "pod triggered scale-up", "Pod", "dpdk")
    assert only(saved, "pod-unschedulable", pending({PAGES: "24Gi"}), promise)["severity"] == "info"


def test_pages_that_the_kubelet_has_not_seen_are_the_one_finding(saved):
    node(saved, line="").set_pages(G1, [4, 4])
    finding = only(saved, "kubelet-unaware", pending({PAGES: "4Gi"}))
    assert ("shop/dpdk" in finding["text"], finding["severity"]) == (True, "error")


def test_a_vm_that_has_nowhere_to_migrate_to(saved):
    node(saved), node(saved, "other")
    saved.objects += [pod("vm", "n", {PAGES: "8Gi"}, **VM)]
    assert saved.found() == {}
    assert "the VM shop/vm" in only(saved, "vm-cannot-migrate", pod("db", "other", {PAGES: "16Gi"}))["summary"]
    labels, away = {**VM["labels"], "kubevirt.io/migrationJobUID": "1"}, {"podAntiAffinity": {}}
    target = pending({PAGES: "8Gi"}, name="target", of="vm", owner=VM["owner"], labels=labels, spec={"affinity": away})
    saved.objects.append(target)
    assert "to migrate to. It asks for 8Gi of 1Gi pages, and other" in saved.found()["pod-unschedulable"]["summary"]


def aligned_node(saved, booked=None, cells=None, exclusive=(), shared="0-35", **settings):
    host = node(saved)
    policies = {"cpuManagerPolicy": "static", "memoryManagerPolicy": "Static", "reservedSystemCPUs": "0-1"}
    host.configure_kubelet(**{**policies, "topologyManagerPolicy": "single-numa-node", **settings})
    host.run_memory_manager(booked=booked, cells=cells)
    host.run_cpu_manager(shared, *exclusive)
    host.write("sys/class/net/ens1f0/device/numa_node", 1)
    host.write("sys/class/net/lo/mtu", 65536)
    return host


@pytest.mark.parametrize(
    ("machine", "requests", "words"),
    [
        (
            {},
            {PAGES: "12Gi"},
            "The pages are free, but 10 and 10 on two NUMA nodes, and the policy is single-numa-node.",
        ),
        ({}, {"cpu": "20"}, "The CPUs are free, but 16 and 18 on two NUMA nodes"),
        (
            {"booked": [8, 0], "exclusive": ["18-33"], "shared": "0-17,34-35"},
            {PAGES: "4Gi", "cpu": "4"},
            "It finds 4Gi of 1Gi pages only on NUMA node 1 and 4 CPUs only on NUMA node 0",
        ),
        ({"booked": [2, 2], "cells": [0, 1]}, {PAGES: "4Gi"}, "serves a booking across NUMA nodes"),
        ({"booked": [2, 0], "topologyManagerPolicy": "restricted"}, {PAGES: "12Gi"}, "node 0 has a booking of its own"),
        ({}, {PAGES: "4Gi"}, "would fit now. A device"),
    ],
)
def test_hundreds_of_rejected_pods_are_one_finding_with_each_numa_node_s_numbers(saved, machine, requests, words):
    aligned_node(saved, **machine)
    storm = [rejected(requests, name=f"dpdk-{number}", age=400 - number) for number in range(300)]
    finding = only(saved, "pod-rejected", *storm)
    assert words in finding["text"] and "shop/dpdk-0 and 299 more pods" in finding["summary"]
    assert [box["notes"] for box in finding["chart"]["boxes"]] == [["CPUs 0-17"], ["CPUs 18-35", "ens1f0"]]


@pytest.mark.parametrize(
    ("failed", "words"),
    [
        (rejected({PAGES: "24Gi"}, f"OutOf{PAGES}"), "fewer pages than when the pod was bound"),
        (rejected({"cpu": "5"}, "SMTAlignmentError", **VM), "multiple of 2 on most processors. An isolated emulator"),
        (rejected({"cpu": "4"}, "SMTAlignmentError"), "too few cores of which every thread is free"),
        (rejected({PAGES: "12Gi"}, "UnexpectedAdmissionError", message="[memorymanager] failed"), "but 10 and 10"),
        (
            rejected({}, spec={"initContainers": [{"name": "warm", "resources": {"requests": {"cpu": "30"}}}]}),
            "Its init container warm does not fit.",
        ),
    ],
)
def test_the_other_reasons_of_a_kubelet(saved, failed, words):
    aligned_node(saved)
    assert words in only(saved, "pod-rejected", failed)["text"]


def test_without_node_access_the_profile_gives_the_policy(saved):
    saved.configure(LINE)
    node(saved)
    profile = performance_profile("cnf", "hp", numa={"topologyPolicy": "single-numa-node"})
    text = only(saved, "pod-rejected", profile, rejected({PAGES: "12Gi"}), access=False)["text"]
    assert "the policy is single-numa-node" in text and "performance_profile, in the PerformanceProfile cnf" in text


@pytest.mark.parametrize(
    ("faulty", "own", "general"),
    [
        (pending({PAGES: "24Gi"}), "hugepages-pod-unschedulable", "health-pod-unschedulable"),
        (pending({"hugepages-1G": "2Gi"}, **VM), "hugepages-pod-unschedulable", "health-pod-unschedulable"),
        (rejected({PAGES: "12Gi"}), "hugepages-pod-rejected", "health-pod-rejected"),
    ],
)
def test_a_pod_is_reported_once_whichever_areas_are_asked(saved, faulty, own, general):
    node(saved)
    saved.objects.append(faulty)
    for areas, expected in ((["health", "hugepages"], own), (["health"], general)):
        assert [finding["id"] for finding in saved.diagnose(areas=areas, access=False)["findings"]] == [expected]


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ('Invalid value: "2Gi": must be equal to hugepages-1Gi limit of 4Gi', "cannot be overcommitted"),
        ("spec.domain.resources.requests.memory '1500Mi' is not a multiple of the page size", "whole number of pages"),
        ("spec.domain.cpu.dedicatedCpuPlacement must be set to true when NUMA topology strategy is set", "dedicated"),
    ],
)
def test_a_workload_that_the_api_turns_down(saved, message, words):
    node(saved)
    assert words in only(saved, "pod-invalid", event("FailedCreate", message))["summary"]


def test_a_vm_with_fewer_pages_than_numa_nodes(saved):
    node(saved)
    message = "not enough memory requested to allocate at least one hugepage per numa node: 1 < 2"
    head = {"apiVersion": "kubevirt.io/v1", "kind": VM["owner"], "metadata": {"name": "vm", "namespace": "shop"}}
    vm = {**head, "status": {"conditions": [{"type": "Synchronized", "status": "False", "message": message}]}}
    assert "one page for each NUMA node" in only(saved, "pod-invalid", vm)["summary"]


@pytest.mark.parametrize(
    ("requests", "free", "words"),
    [
        ({}, [10, 10], "It asks for no hugepages"),
        ({PAGES: "4Gi"}, [10, 10], "more than its own limit"),
        ({PAGES: "4Gi"}, [1, 0], "only 1Gi is free, so something else has taken pages"),
    ],
)
def test_a_bus_error_on_a_node_with_pages(saved, requests, free, words):
    node(saved).set_pages(G1, [10, 10], free)
    crashed = {"name": "main", "ready": False, "lastState": {"terminated": {"exitCode": 135}}}
    assert words in only(saved, "pod-crashing", pod("db", "n", requests, containerStatuses=[crashed]))["summary"]


def test_pages_in_use_beyond_the_pods_requests_are_noted(saved):
    node(saved).set_pages(G1, [10, 10], [4, 10])
    assert "has 6Gi of 1Gi pages in use" in only(saved, "used-outside-pods", pod("db", "n", {PAGES: "4Gi"}))["summary"]


def test_numa_facts_has_the_policies_the_bookings_and_the_devices(saved):
    options = {"cpuManagerPolicyOptions": {"full-pcpus-only": "true"}}
    host = aligned_node(saved, [3, 0], exclusive=["2-5"], shared="0-1,6-35", **options)
    result = run_module("numa_facts", root=str(host.root))
    facts = result["ansible_facts"]["nodecare_numa"]
    assert facts["kubelet"] == {
        "cpu_policy": "static",
        "cpu_policy_options": ["full-pcpus-only"],
        "reserved_cpus": [0, 1],
        "memory_policy": "Static",
        "topology_policy": "single-numa-node",
        "topology_scope": "container",
    }
    assert [one["booked_cpus"] for one in facts["nodes"]] == [[2, 3, 4, 5], []]
    assert {"resource": PAGES, "total_kb": 10 * G1, "booked_kb": 3 * G1, "free_kb": 7 * G1} in facts["nodes"][0][
        "bookings"
    ]
    assert (facts["network_devices"], result["warnings"], saved.found()) == ([{"name": "ens1f0", "node": 1}], [], {})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda host: host.write("sys/devices/system/node/node0/meminfo", "MemTotal: 33554000 kB"), "33554000 kB of"),
        (lambda host: host.write("sys/devices/system/cpu/online", "0-17"), "0-17 are online instead of 0-35"),
        (lambda host: host.configure_kubelet(cpuManagerPolicy="none"), "is set to none instead of static"),
        (lambda host: host.set_pages(G1, [11, 9]), "has 11 pages of 1048576 kB instead of 10"),
    ],
)
def test_a_state_file_that_no_longer_matches(saved, change, words):
    host = aligned_node(saved)
    change(host)
    assert words in run_module("numa_facts", root=str(host.root))["warnings"][0]
    assert words in only(saved, "state-file-stale")["text"]
    assert words in run_module("node_restart", root=str(host.root), target="kubelet", fails=True)["msg"]
    removals = (f"ExecStartPre=/bin/rm -f /var/lib/kubelet/{name}_manager_state" for name in ("cpu", "memory"))
    host.write("etc/systemd/system/kubelet.service", "\n".join(removals))
    assert saved.found() == {}


def test_a_paused_profile_is_a_fault_only_once_it_has_been_edited(saved):
    profile = merged(performance_profile("cnf", "hp"), {"metadata": {"annotations": {PAUSE: "true"}}})
    saved.objects += [objects.pool("hp"), *generated_configs(profile, "hp"), profile]
    assert saved.found() == {}
    profile["spec"]["hugepages"] = {"defaultHugepagesSize": "1G", "pages": [{"size": "1G", "count": 4, "node": 1}]}
    assert "asks for 4 x 1G on NUMA node 1" in only(saved, "profile-not-applied")["summary"]


def test_a_profile_that_the_inventory_misnames_does_not_end_the_diagnosis(saved):
    saved.configure()
    desired = {"performance_profiles": [{"name": "cnff", "additional_arguments": ["nosmt"]}]}
    assert (
        "Did you mean cnf?"
        in only(saved, "profile-drift", performance_profile("cnf", "hp"), desired=desired)["summary"]
    )
