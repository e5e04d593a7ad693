"""Each check, on a saved cluster and a stand-in host: a case that fires and its near misses."""

import pytest

from tests.lab import objects
from tests.lab.running import run_module
from tests.lab.standins.hugepages_host import G1, M2, NEW_KERNEL, OLD_KERNEL, HugepagesHost
from tests.lab.standins.machine_config_operator import KUBELET_CONF, machine_config, with_files
from tests.unit.hugepages.saved import LOST, NOT_READY, RENDERED, RIGHT, actions, annotated, rendered


def test_the_incident_with_and_without_node_access(saved):
    saved.configure()
    saved.node(name="a", kernel=OLD_KERNEL), saved.node(name="b", kernel=OLD_KERNEL)
    saved.node(LOST, OLD_KERNEL, status={"capacity": {"hugepages-2Mi": "80Mi"}})
    found = saved.found()
    assert {name: finding["remedy"]["needs"] for name, finding in found.items()} == {
        "argument-drift": ["reboot"],
        "missing": ["allocate_memory", "restart_kubelet"],
        "stale-resource": [],
    }
    assert [(row["wanted"], row["present"]) for row in found["missing"]["chart"]["rows"]] == [(10, 0)] * 4
    assert "follows hugepagesz=1G" in " ".join(found["argument-drift"]["evidence"])
    from_the_api = saved.found(access=False)
    assert {name: finding["confidence"] for name, finding in from_the_api.items()} == {
        "missing": "confirmed",
        "stale-resource": "likely",
    }


def test_facts_with_only_the_documented_fields_are_enough(saved):
    saved.configure()
    saved.node(LOST, OLD_KERNEL)
    saved.diagnose()
    sizes = [{"size_kb": G1, "total": 0, "free": 0, "per_node": [{"node": 0, "total": 0, "free": 0}]}]
    facts = {
        "n": {"nodecare_hugepages": {"cmdline": LOST, "kernel": OLD_KERNEL, "default_size_kb": G1, "sizes": sizes}}
    }
    result = run_module("diagnosis_info", must_gather=str(saved.folder / "dump"), areas=["hugepages"], node_facts=facts)
    assert [finding["id"] for finding in result["findings"]] == ["hugepages-argument-drift", "hugepages-missing"]


def test_a_sosreport_alone_shows_the_cause(tmp_path):
    host = HugepagesHost(tmp_path, LOST, OLD_KERNEL)
    result = run_module("diagnosis_info", must_gather=str(host.root), areas=["hugepages"])
    assert [finding["id"] for finding in result["findings"]] == ["hugepages-missing", "hugepages-argument-ignored"]
    assert "configured_pages" in [gap["check"] for gap in result["skipped_checks"]]


@pytest.mark.parametrize(
    ("line", "pages"),
    [
        (RIGHT, {}),
        (LOST, {}),
        (f"{RIGHT} {RIGHT} quiet", {}),
        (RIGHT, {G1: [30, 10, 10, 10], M2: [512, 0, 0, 0]}),
        (RIGHT, {G1: [12, 12, 8, 8]}),
    ],
    ids=["as configured", "the same on this kernel", "repeated", "more at run time", "nearly even"],
)
def test_a_sound_node_gives_no_finding(saved, line, pages):
    saved.configure()
    saved.node(line, pages=pages)
    assert saved.found() == saved.found(access=False) == {}


def test_pages_in_use_and_memoryless_nodes_are_no_fault(saved):
    saved.configure()
    host = saved.node(host_settings={"memory_kb": (64 * G1, 0, 64 * G1, 0)})
    host.set_pages(G1, [20, 0, 20, 0], free=[0] * 4)
    assert saved.found() == {}


@pytest.mark.parametrize(
    ("counts", "expected"), [([0, 16, 0, 0], None), ([0, 4, 0, 0], "missing"), ([16, 0, 0, 0], "uneven")]
)
def test_a_performance_profile_s_pages_are_wanted_where_it_puts_them(saved, counts, expected):
    unit = {"name": f"hugepages-allocation-{G1}kB-NUMA1.service", "contents": "Environment=HUGEPAGES_COUNT=16\n"}
    saved.configure("default_hugepagesz=1G", config={"systemd": {"units": [unit]}})
    saved.node("default_hugepagesz=1G", pages={G1: counts})
    found = saved.found()
    assert list(found) == ([expected] if expected else [])
    if expected == "missing":
        assert found["missing"]["remedy"]["changes"][0]["arguments"]["per_node"] == [{"node": 1, "count": 16}]


def test_pages_lost_after_the_kubelet_started_need_no_restart(saved):
    saved.configure()
    saved.node().set_pages(G1, [10, 10, 10, 9])
    found = saved.found()
    assert (list(found), actions(found["missing"])) == (["missing"], ["allocate"])
    assert "The boot line is right" in found["missing"]["evidence"][-1]


def test_arguments_sorted_by_key_ask_for_more_than_the_node_has(saved):
    saved.configure("default_hugepagesz=1G hugepages=16384 hugepages=8 hugepagesz=2M hugepagesz=1G")
    saved.node("")
    missing = saved.found(access=False)["missing"]
    assert ("more than the node's 256.0 GiB" in " ".join(missing["evidence"]), actions(missing)) == (True, [])


def test_pages_that_cannot_be_had_get_no_automatic_remedy(saved):
    saved.configure()
    saved.node(pages={G1: [7] * 4}, host_settings={"memory_kb": (8 * G1,) * 4})
    remedy = saved.found()["missing"]["remedy"]
    assert (remedy["automatic"], "fewer pages" in remedy["summary"]) == (False, True)


@pytest.mark.parametrize(
    ("booted", "repair"),
    [
        (f"{RIGHT} iommu=pt mitigations=off", None),
        (f'mitigations=auto {RIGHT} "mitigations=off" iommu=pt', None),
        (f"{RIGHT} mitigations=off", ["iommu=pt"]),
        (f"{RIGHT} iommu=pt mitigations=off mitigations=auto", ["mitigations=off"]),
        ("hugepagesz=1G hugepages=40 iommu=pt mitigations=off", RIGHT.split()),
    ],
)
def test_drift_is_a_difference_in_meaning(saved, booted, repair):
    saved.configure(f"{RIGHT} iommu=pt mitigations=off")
    saved.node(booted)
    found = saved.found()
    assert {name: finding["remedy"]["changes"][0]["arguments"]["arguments"] for name, finding in found.items()} == (
        {"argument-drift": repair} if repair else {}
    )


def test_the_daemon_s_own_complaint_is_drift_without_node_access(saved):
    saved.configure()
    saved.node(metadata=annotated(state="Degraded", reason="missing expected kernel arguments: [hugepagesz=1G]"))
    assert "lacks hugepagesz=1G" in saved.found(access=False)["argument-drift"]["summary"]


def test_pages_that_no_config_asks_for_are_only_noted(saved):
    saved.configure("")
    saved.node()
    assert {name: finding["severity"] for name, finding in saved.found().items()} == {"argument-drift": "info"}


def test_an_overridden_count_is_reported_once_on_the_config_that_loses(saved):
    late = "hugepagesz=1G hugepages=80"
    saved.objects += [objects.pool("hp"), rendered(RENDERED, f"{RIGHT} {late}")]
    saved.objects += [machine_config("50-hp", "hp", RIGHT.split()), machine_config("99-fix", "hp", late.split())]
    for name in "abc":
        saved.node(f"{RIGHT} {late}", name=name)
    for found in (saved.found(), saved.found(access=False)):
        assert {name: finding["subject"]["name"] for name, finding in found.items()} == {"argument-ignored": "99-fix"}
        assert "The count of 1G pages comes from 50-hp." in found["argument-ignored"]["evidence"]


def test_a_node_is_never_rebooted_into_a_config_that_its_kernel_misreads(saved):
    saved.configure(LOST)
    saved.node(RIGHT, OLD_KERNEL)
    found = saved.found()
    assert sorted(found) == ["argument-drift", "argument-ignored"]
    assert not found["argument-drift"]["remedy"]["automatic"]


def test_a_resource_that_a_running_kubelet_would_put_back_needs_its_restart(saved):
    saved.configure()
    reporting = [{"type": "Ready", "status": "True", "lastHeartbeatTime": "2026-01-05T08:00:00Z"}]
    saved.node(pages={M2: [10] * 4}, status={"conditions": reporting}).set_pages(M2, [0] * 4)
    found = saved.found()
    assert (list(found), actions(found["stale-resource"])) == (["stale-resource"], ["restart_kubelet"])


@pytest.mark.parametrize(("size", "severity"), [(G1, "error"), (M2, "warning")])
def test_a_kubelet_that_has_not_seen_the_pages(saved, size, severity):
    saved.configure()
    saved.node(pages={size: [0] * 4}).set_pages(size, [10] * 4)
    assert {name: finding["severity"] for name, finding in saved.found().items()} == {"kubelet-unaware": severity}


def test_a_kubelet_that_a_stale_resource_locks_out_is_one_finding(saved):
    saved.configure()
    saved.node(kernel=OLD_KERNEL, status={"capacity": {"hugepages-2Mi": "80Mi", "hugepages-1Gi": "0"}, **NOT_READY})
    found = saved.found()
    assert (list(found), found["stale-resource"]["remedy"]["needs"]) == (["stale-resource"], [])
    assert actions(found["stale-resource"]) == ["remove_resources", "restart_kubelet"]


@pytest.mark.parametrize(("kernel", "expected"), [(OLD_KERNEL, ["mixed-sizes"]), (NEW_KERNEL, [])])
def test_two_real_sizes_are_not_stale_and_a_fault_only_on_old_kubernetes(saved, kernel, expected):
    line = f"{RIGHT} hugepagesz=2M hugepages=40"
    saved.configure(line)
    saved.node(line, kernel)
    assert list(saved.found()) == expected


@pytest.mark.parametrize(("free", "automatic"), [([20, 20, 0, 0], True), ([0, 20, 0, 0], False)])
def test_uneven_pages_are_moved_if_they_are_free(saved, free, automatic):
    saved.configure()
    saved.node().set_pages(G1, [20, 20, 0, 0], free)
    found = saved.found()
    assert (list(found), found["uneven"]["remedy"]["automatic"]) == (["uneven"], automatic)
    assert [row["present"] for row in found["uneven"]["chart"]["rows"]] == [20, 20, 0, 0]


def test_the_kernel_s_own_uneven_spread_of_a_few_pages_is_no_fault(saved):
    saved.configure("hugepages=4")
    saved.node("hugepages=4", pages={M2: [4, 0, 0, 0]})
    assert saved.found() == {}


@pytest.mark.parametrize(
    ("counts", "expected"), [([64, 64, 0], ["warning"]), ([0, 0, 64], ["info"]), ([64, 0], []), ([8, 16, 0], [])]
)
def test_a_node_unlike_the_rest_of_its_pool(saved, counts, expected):
    saved.configure("")
    for index, count in enumerate(counts):
        saved.node("", name=f"n{index}", pages={M2: [count] * 4})
    findings = saved.diagnose(access=False)["findings"]
    assert [(f["id"], f["subject"]["name"], f["severity"]) for f in findings] == [
        ("hugepages-unlike-pool", "n2", s) for s in expected
    ]


def test_in_an_updating_pool_only_the_node_that_stalls_it_is_touched(saved):
    saved.configure()
    saved.objects[0] = objects.pool("hp", "rendered-hp-2")
    saved.objects.append(rendered("rendered-hp-2", RIGHT.replace("40", "48")))
    saved.node(name="waiting")
    saved.node(RIGHT.replace("40", "48"), name="rebooted", metadata=annotated(desiredConfig="rendered-hp-2"))
    saved.node(name="short", pages={G1: [0] * 4})
    saved.node(name="stalling", pages={G1: [0] * 4}, status=NOT_READY)
    result = saved.diagnose()
    assert {f["subject"]["name"]: f["remedy"]["automatic"] for f in result["findings"]} == {
        "short": False,
        "stalling": True,
    }
    assert [gap["subject"]["name"] for gap in result["skipped_checks"] if "subject" in gap] == ["rebooted"]


def test_a_node_that_is_stuck_after_its_update_is_judged_by_the_config_that_it_booted(saved):
    saved.configure("hugepages=40")
    saved.objects.append(rendered("rendered-hp-2", RIGHT))
    status = {"capacity": {"hugepages-2Mi": "80Mi", "hugepages-1Gi": "0"}, **NOT_READY}
    saved.node(RIGHT, OLD_KERNEL, metadata=annotated(desiredConfig="rendered-hp-2", state="Working"), status=status)
    for found in (saved.found(), saved.found(access=False)):
        assert found["stale-resource"]["remedy"]["automatic"]
    assert list(saved.found()) == ["stale-resource"]


def test_without_the_rendered_config_the_tuning_operator_s_annotation_serves(saved):
    saved.node("", metadata={"annotations": {"tuned.openshift.io/bootcmdline": RIGHT}})
    assert {name: finding["confidence"] for name, finding in saved.found(access=False).items()} == {"missing": "likely"}


@pytest.mark.parametrize(
    ("entry", "summary"),
    [
        ({"hugepages": {"default_size": "1Gi", "pages": [{"size": "1024M", "count": 40}]}}, None),
        ({"hugepages": {"pages": [{"size": "1G", "count": 48}]}}, "is not as the inventory describes"),
        ({"state": "absent"}, "is not as the inventory describes"),
        ({"state": "absent", "name": "50-gone"}, None),
        ({"pool": "hq", "name": "50-new", "arguments": ["nosmt"]}, "No pool selects"),
    ],
)
def test_drift_from_the_inventory(saved, entry, summary):
    saved.configure()
    saved.node()
    found = saved.found(desired={"pool_kernel_arguments": [{"name": "50-hp", "pool": "hp", **entry}]})
    assert list(found) == (["pool-drift"] if summary else [])
    assert not summary or (summary in found["pool-drift"]["summary"] and found["pool-drift"]["drift"])


def test_a_config_that_has_not_reached_its_nodes_is_still_drift(saved):
    saved.configure()
    saved.objects.append(machine_config("50-hp-kernel-arguments", "hp", ["nosmt"]))
    saved.node()
    desired = {"pool_kernel_arguments": {"hp": {"arguments": ["nosmt"]}}}
    assert "not yet reached 1 node" in saved.found(desired=desired)["pool-drift"]["summary"]
    desired["pool_kernel_arguments"]["hp"].update(wait="no", state=None)
    assert saved.found(desired=desired) == {}


@pytest.mark.parametrize(
    ("desired", "message"),
    [
        ("nosmt", "must be a list"),
        ([{"pool": "hp", "argument": []}], "Did you mean arguments?"),
        ([{"pool": "hp", "hugepages": {"pages": [{"size": 2048, "count": 1}]}}], "has no unit"),
        ([{"pool": "hp", "arguments": []}] * 2, "twice"),
    ],
)
def test_a_bad_inventory_is_an_error(saved, desired, message):
    saved.configure()
    saved.node()
    assert message in saved.diagnose(desired={"pool_kernel_arguments": desired}, fails=True)["msg"]


def test_a_stale_resource_that_no_kubelet_would_put_back_is_removed_without_consent(saved):
    saved.configure()
    saved.node(status={"capacity": {"hugepages-2Mi": "80Mi"}})
    assert actions(saved.found()["stale-resource"]) == ["remove_resources"]


@pytest.mark.parametrize("status", [None, {"configuration": {"name": RENDERED}}])
@pytest.mark.parametrize("has_rendered", [True, False])
def test_the_incident_in_a_pool_and_a_node_that_say_little(saved, status, has_rendered):
    saved.configure()
    saved.objects[0] = objects.pool("hp", spec={"configuration": None}, status=status)
    saved.objects[2:] = saved.objects[2:] if has_rendered else []
    saved.node(LOST, OLD_KERNEL, metadata=annotated(desiredConfig=None, desiredDrain=None, lastAppliedDrain=None))
    found = saved.found()
    assert list(found) == ["argument-drift", "missing"]
    assert actions(found["missing"]) == ["allocate", "restart_kubelet"]


@pytest.mark.parametrize(
    ("line", "pages", "fault", "arguments"),
    [
        (RIGHT, [10, 10, 10, 2], "missing", []),
        (RIGHT, [20, 10, 10, 0], "uneven", []),
        ("nosmt", None, "missing", RIGHT.split()),
    ],
)
def test_under_the_static_memory_manager_the_cure_is_a_reboot(saved, line, pages, fault, arguments):
    saved.configure()
    saved.node(line, pages=pages and {G1: pages}).run_memory_manager()
    remedy = saved.found()[fault]["remedy"]
    assert [(change["action"], change["arguments"]["arguments"]) for change in remedy["changes"]] == [
        ("reboot", arguments)
    ]
    assert "Static" in remedy["summary"]


def test_a_kubelet_is_not_restarted_onto_pages_that_its_memory_manager_lacks(saved):
    saved.configure()
    host = saved.node()
    host.run_memory_manager()
    host.set_pages(G1, [12] * 4)
    assert actions(saved.found()["kubelet-unaware"]) == []


def test_without_the_operator_the_reboot_removes_the_memory_manager_s_state_or_is_left_to_a_person(saved):
    host = saved.node(pages={G1: [0] * 4}, metadata={"annotations": None})
    host.run_memory_manager()
    [reboot] = saved.found()["missing"]["remedy"]["changes"]
    assert reboot["arguments"]["reset_memory_manager"]
    (host.root / "usr/bin/rpm-ostree").unlink()
    remedy = saved.found()["missing"]["remedy"]
    assert (remedy["changes"], "memory_manager_state" in remedy["summary"]) == ([], True)


@pytest.mark.parametrize(
    ("files", "planned", "unknown"),
    [
        ({KUBELET_CONF: "memoryManagerPolicy: Static"}, ["reboot"], False),
        ({KUBELET_CONF: "maxPods: 250"}, ["allocate", "restart_kubelet"], False),
        ({}, ["allocate", "restart_kubelet"], True),
    ],
)
def test_the_policy_comes_from_the_rendered_config_or_is_said_to_be_unknown(saved, files, planned, unknown):
    saved.configure(**with_files(files))
    saved.node(pages={G1: [0] * 4})
    finding = saved.found(access=False)["missing"]
    assert (actions(finding), "could not be read" in finding["remedy"]["summary"]) == (planned, unknown)
