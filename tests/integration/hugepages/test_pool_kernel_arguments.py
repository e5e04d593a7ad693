import json
import sys

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pause import pause_record
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pools import MACHINE_CONFIG_POOL
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import crds, objects
from tests.lab.incidents.hugepages import ARGUMENTS, CONFIG, INCIDENT, NODES, POOL, capacity, stage_pool
from tests.lab.processes import eventually
from tests.lab.standins.hugepages_host import NEW_KERNEL
from tests.lab.standins.machine_config_nodes import noted
from tests.lab.standins.machine_config_operator import MACHINE_CONFIG, MachineConfigOperator, machine_config, with_files


@pytest.fixture
def operator(lab):
    stage_pool(lab, NEW_KERNEL)
    return lab.start(MachineConfigOperator())


def pages(count, size="1G", **more):
    return {"default_size": size, "pages": [{"size": size, "count": count}], **more}


def write(lab, **options):
    return lab.run("pool_kernel_arguments", **{"name": CONFIG, "pool": POOL, "timeout": 30, **options})


def stored(lab, name=CONFIG):
    return lab.get(MACHINE_CONFIG, name)["spec"].get("kernelArguments")


def set_release(lab, version):
    lab.install(crds.CLUSTER_VERSION)
    status = {
        "desired": {"version": version, "image": "x"},
        "observedGeneration": 1,
        "versionHash": "x",
        "availableUpdates": [],
    }
    head = {"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "metadata": {"name": "version"}}
    lab.create({**head, "spec": {"clusterID": "0a7f1d7e-5d0b-4d0e-9b5e-1c2d3e4f5a6b"}, "status": status})


def test_an_edit_is_shown_then_rolled_out_and_keeps_all_else(lab, operator):
    lab.patch(
        MACHINE_CONFIG,
        CONFIG,
        {"spec": {"kernelArguments": ["nosmt", *ARGUMENTS], **with_files({"/etc/a": "hunter2"})}},
    )
    lab.run("machine_config_pool", name=POOL, timeout=30)
    operator.rebooted.clear()
    before = lab.get(MACHINE_CONFIG, CONFIG)["spec"]
    plan = write(lab, hugepages=pages(48, "1024Mi"), check=True)
    wanted = ["nosmt", "default_hugepagesz=1G", "hugepagesz=1G", "hugepages=48"]
    assert (plan["reboots"], plan["diff"][0]["after"]) == (list(NODES), {"spec": {"kernelArguments": wanted}})
    assert lab.get(MACHINE_CONFIG, CONFIG)["spec"] == before

    result = write(lab, hugepages=pages(48))
    assert operator.rebooted == list(NODES)
    assert [capacity(lab, name)["hugepages-1Gi"] for name in NODES] == ["48Gi"] * 3
    assert lab.get(MACHINE_CONFIG, CONFIG)["spec"] == {**before, "kernelArguments": wanted}
    assert result["progress"]
    assert "base64" not in json.dumps([plan, result])

    write(lab, state="absent")
    assert (stored(lab), lab.get(MACHINE_CONFIG, CONFIG)["spec"]["config"]) == (None, before["config"])
    assert capacity(lab)["hugepages-1Gi"] == "0"


def test_a_new_config_keeps_its_order_and_is_removed_whole(lab, operator):
    arguments = ["z=1", "isolcpus=1,2", "a=1"]
    assert write(lab, name="50-new", arguments=arguments)["changed"]
    assert lab.hugepages_hosts["infra1"].read("proc/cmdline").endswith(" ".join(arguments))
    assert write(lab, name="50-new", arguments=arguments[::-1], check=True)["changed"]
    assert write(lab, name="50-new", state="absent")["reboots"] == list(NODES)
    assert (lab.get(MACHINE_CONFIG, "50-new"), len(operator.rebooted)) == (None, 6)
    assert not write(lab, name="50-new", state="absent")["changed"]


@pytest.mark.parametrize(
    "held",
    [
        ["default_hugepagesz=1GB hugepagesz=1024M hugepages=40"],
        ["hugepagesz=1G", "hugepages=40", "default_hugepagesz=1G"],
    ],
)
def test_a_config_that_means_the_same_is_not_rewritten(lab, operator, held):
    lab.patch(MACHINE_CONFIG, CONFIG, {"spec": {"kernelArguments": held}})
    result = write(lab, hugepages=pages(40), wait=False)
    assert (result["changed"], result["reboots"], lab.writes()) == (False, [], [])


def test_the_incident_s_line_means_the_same_only_on_a_new_kernel(lab):
    stage_pool(lab, arguments=["default_hugepagesz=1G", "hugepages=40"])
    assert write(lab, hugepages=pages(40), check=True)["kernel_arguments"] == ARGUMENTS
    assert write(lab, arguments=["default_hugepagesz=1G", "hugepages=8"], fails=True)["refusal"] == "argument-ignored"
    both = {"pages": [{"size": "1G", "count": 4}, {"size": "2M", "count": 4}]}
    assert write(lab, hugepages=both, fails=True)["refusal"] == "mixed-sizes"


def test_a_size_that_an_old_kernel_hides_is_worth_a_write_only_on_request(lab):
    INCIDENT.stage(lab)
    assert not write(lab, hugepages=pages(40), check=True)["changed"]
    with_2m = pages(40, pages=[{"size": "1G", "count": 40}, {"size": "2M", "count": 0}])
    assert write(lab, hugepages=with_2m, wait=False, check=True)["changed"]
    assert "stalled: infra3 is not Ready" in write(lab, hugepages=with_2m, timeout=3600, fails=True)["msg"]


def test_an_old_node_that_leaves_2m_pages_gets_that_size_zeroed(lab):
    stage_pool(lab, arguments=["hugepages=40"])
    write(lab, hugepages=pages(4))
    assert stored(lab)[-2:] == ["hugepagesz=2M", "hugepages=0"]
    assert capacity(lab) == {"hugepages-1Gi": "4Gi", "hugepages-2Mi": "0"}
    assert not write(lab, hugepages=pages(4))["changed"]


def test_refusals_come_before_any_write(lab, operator):
    def refused(**options):
        result = write(lab, **options, fails=True)
        return f"{result.get('refusal')} {result['msg']}"

    lab.patch(
        NODE,
        "infra2",
        {"status": {"capacity": {"memory": "64Gi"}, "allocatable": {"memory": "22Gi"}}},
        subresource="status",
    )
    assert "too-little-memory" in (message := refused(hugepages=pages(62))) and "infra2" in message
    assert write(lab, hugepages=pages(56), check=True)["changed"]
    assert f"because of {CONFIG}" in refused(name="99-fix", hugepages=pages(48))
    assert f"{CONFIG} asks for 40 x 1G and would get 8" in refused(name="00-early", hugepages=pages(8))
    assert "Did you mean worker-hp?" in refused(name="50-x", pool="worker-ph", arguments=["nosmt"])
    assert "Node Tuning Operator" in refused(name=f"50-nto-{POOL}", arguments=["nosmt"])
    assert "The choices are 2M and 1G" in refused(hugepages=pages(4, "4M"))
    assert "has no unit" in refused(hugepages=pages(4, "2048"))
    assert "from 0 up" in refused(hugepages=pages(-1))
    assert "in one of the two" in refused(hugepages=pages(4), arguments=["hugepages=4"])
    lab.create(objects.pool("empty"))
    assert "empty-pool" in refused(name="50-x", pool="empty", arguments=["nosmt"])
    assert "other-pool" in refused(pool="empty", hugepages=pages(40))
    lab.patch(MACHINE_CONFIG, CONFIG, {"metadata": {"labels": {"argocd.argoproj.io/instance": "nodes"}}})
    in_git = write(lab, hugepages=pages(48), fails=True)
    assert (in_git["refusal"], in_git["manifests"][0]["spec"]["kernelArguments"][-1]) == (
        "owned-by-gitops",
        "hugepages=48",
    )
    assert lab.writes() == []


def test_a_worker_config_is_judged_in_every_pool_that_inherits_it_by_the_release_s_order(lab, operator):
    lab.create(objects.pool("worker"))
    lab.create(objects.node("plain"))
    options = {"name": "50-all", "pool": "worker", "check": True}
    assert write(lab, **options, arguments=["nosmt"])["reboots"] == [*NODES, "plain"]
    assert f"{CONFIG} asks for" in write(lab, **options, hugepages=pages(8), fails=True)["msg"]
    set_release(lab, "4.14.9")
    assert "50-all asks for" in write(lab, **options, hugepages=pages(8), fails=True)["msg"]


def test_equal_counts_survive_the_releases_that_drop_repeated_entries(lab):
    stage_pool(lab, NEW_KERNEL, release=(4, 12))
    set_release(lab, "4.12.30")
    write(lab, hugepages={"pages": [{"size": "1G", "count": 4}, {"size": "2M", "count": 4}]})
    assert capacity(lab) == {"hugepages-1Gi": "4Gi", "hugepages-2Mi": "8Mi"}


def test_a_paused_pool_is_reported_at_once_and_its_pending_changes_are_listed(lab, operator):
    lab.patch(MACHINE_CONFIG_POOL, POOL, {"spec": {"paused": True}}, manager="kubectl")
    assert (write(lab, hugepages=pages(48), fails=True)["refusal"], lab.writes()) == ("pool-paused", [])
    result = write(lab, hugepages=pages(48), timeout=3600, override=["pool-paused"], fails=True)
    assert (result["changed"], "paused by kubectl" in result["msg"]) == (True, True)
    assert write(lab, hugepages=pages(50), wait=False)["changed"]
    lab.create(machine_config("60-theirs", POOL, ["nosmt"]))
    refusal = write(lab, hugepages=pages(52), fails=True)
    assert (refusal["refusal"], "60-theirs (added)" in refusal["msg"]) == ("pending-changes", True)


def test_the_canary_pauses_the_pool_and_a_rerun_checks_that_node_again(lab, operator):
    managed = operator.managed[POOL]
    boot = managed.on_reboot
    # The daemon stays short of Done until the verdict is in, so only a verdict on the new boot can pass this.
    managed.holds = lambda step, name: step == "resume" and not lab.get(MACHINE_CONFIG_POOL, POOL)["spec"].get("paused")
    managed.on_reboot = lambda name, rendered: {**boot(name, rendered), "capacity": {"hugepages-1Gi": "10Gi"}}
    failed = write(lab, hugepages=pages(48), fails=True)
    assert "infra1 is on" in failed["msg"] and "10 x 1G instead of 48 x 1G" in failed["msg"]
    assert pause_record(lab.get(MACHINE_CONFIG_POOL, POOL)).owner == "pool_kernel_arguments"
    managed.on_reboot, managed.holds = boot, lambda step, name: False
    eventually(lambda: noted(lab.get(NODE, "infra1"), "state") == "Done")
    assert (failed["already_picked"], noted(lab.get(NODE, "infra2"), "desiredConfig")) == ([], managed.rendered)
    rerun = write(lab, hugepages=pages(48), fails=True)
    assert (rerun["changed"], "10 x 1G" in rerun["msg"]) == (False, True)

    for name in operator.rebooted:
        lab.patch(NODE, name, {"status": {"capacity": {"hugepages-1Gi": "48Gi"}}}, subresource="status")
    lab.run("machine_config_pool", name=POOL, paused=False, wait=False)
    assert not write(lab, hugepages=pages(48))["changed"]
    assert operator.rebooted == list(NODES)


def test_a_bad_last_node_pauses_the_pool_too_but_a_settled_pool_is_only_reported(lab, operator):
    managed, short = operator.managed[POOL], {"capacity": {"hugepages-1Gi": "10Gi"}}
    lab.patch(NODE, "infra3", {"status": short}, subresource="status")
    settled = write(lab, hugepages=pages(40), fails=True)
    assert ("No node is left" in settled["msg"], lab.writes()) == (True, [])
    boot = managed.on_reboot
    managed.on_reboot = lambda name, rendered: {**boot(name, rendered), **(short if name == "infra3" else {})}
    assert write(lab, hugepages=pages(48), fails=True)["paused_pools"] == [POOL]


def test_a_stale_updated_is_no_success(lab, operator):
    eventually(lambda: lab.get(MACHINE_CONFIG_POOL, POOL)["status"]["updatedMachineCount"] == 3)
    operator.managed[POOL].scale = 100
    for _write_then_rerun in range(2):
        assert "not yet rendered" in write(lab, arguments=ARGUMENTS[:1], timeout=1, fails=True)["msg"]


def test_manifests_can_go_to_a_folder_instead(lab, operator, tmp_path):
    assert write(lab, name="50-new", arguments=["nosmt"], manifests_dir=str(tmp_path))["changed"]
    assert lab.writes() == []
    lab.create(yaml.safe_load(next(tmp_path.iterdir()).read_text()))
    assert stored(lab, "50-new") == ["nosmt"]


def test_stale_resources_are_removed_and_live_ones_refused(lab):
    amounts = {"hugepages-2Mi": "80Mi", "hugepages-1Gi": "4Gi"}
    lab.create(objects.node("a", status={"capacity": amounts, "allocatable": {**amounts, "memory": "250Gi"}}))
    resources = {"limits": {"hugepages-1Gi": "1Gi", "memory": "1Gi"}}
    container = {"name": "main", "image": "example.invalid/app", "resources": resources}
    lab.create(objects.pod("db", "a", spec={"containers": [container]}, status={"phase": "Running"}))

    def remove(*resources, **options):
        return lab.run("node_resources", **{"name": "a", "absent_resources": list(resources), **options})

    assert remove("hugepages-2Mi", "hugepages-1Gi", fails=True)["refusal"] == "resource-in-use"
    assert remove("memory", fails=True)["refusal"] == "essential-resource"
    assert "no Node named 'b'" in remove(name="b", fails=True)["msg"]
    assert remove("hugepages-2Mi", check=True)["removed"] == ["hugepages-2Mi"]
    assert lab.writes() == []
    assert remove("hugepages-2048kB")["changed"]
    assert "hugepages-2Mi" not in json.dumps(lab.get(NODE, "a")["status"])
    assert not remove("hugepages-2Mi")["changed"]
    assert remove()["needed_memory"] == 3 * 2**30


def test_the_modules_and_the_filter_work_in_the_controller_and_on_a_bastion(lab, operator):
    lab.patch(
        NODE, "infra1", {"status": {"capacity": {"example.com/a": "1", "example.com/b": "1"}}}, subresource="status"
    )
    host = lab.hugepages_hosts["infra1"]
    tasks = [
        {"nodecare.core.hugepages_facts": {"root": str(host.root)}},
        {"nodecare.core.numa_facts": {"root": str(host.root)}},
        {
            "ansible.builtin.assert": {
                "that": [
                    "(nodecare_hugepages.cmdline | nodecare.core.hugepages_layout(kernel=nodecare_hugepages.kernel, "
                    "numa_nodes=nodecare_numa.nodes | length)).pages == [{'size_kb': 1048576, 'count': 40}]"
                ]
            }
        },
    ]
    for place, count, resource in (("localhost", 44, "example.com/a"), ("bastion", 48, "example.com/b")):
        steps = {
            "node_resources": {"name": "infra1", "absent_resources": [resource]},
            "pool_kernel_arguments": {"name": CONFIG, "pool": POOL, "hugepages": pages(count)},
            "node_wait": {"name": "infra1", "min_capacity": {"hugepages-1Gi": "41Gi"}, "timeout": 5},
        }
        tasks += [{f"nodecare.core.{module}": options, "delegate_to": place} for module, options in steps.items()]
    bastion = host.variables(ansible_connection="bastion", ansible_python_interpreter=sys.executable)
    played = lab.playbook(tasks, hosts={"bastion": bastion})
    assert (played.changed, capacity(lab, "infra1")["hugepages-1Gi"]) == (4, "48Gi")
    assert "nodes updated" in played.stderr
