from ansible_collections.nodecare.core.plugins.module_utils._domain.leases.lease import Leases
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE, POD

from tests.lab import objects
from tests.lab.incidents.hugepages import BROKEN, CONFIG, INCIDENT, NODES, capacity, stage_pool
from tests.lab.processes import eventually
from tests.lab.running import run_module
from tests.lab.standins.hugepages_host import G1
from tests.lab.standins.kubelet import Kubelet
from tests.lab.standins.machine_config_operator import MACHINE_CONFIG

AT_RUN_TIME = "allocate_memory,restart_kubelet"


def fix(lab, allow, **settings):
    hosts = {BROKEN: lab.hugepages_hosts[BROKEN].variables()}
    variables = {"nodecare_allow": allow, "nodecare_restart_timeout": 60, "nodecare_reboot_timeout": 60}
    variables["nodecare_drain_timeout"] = ""  # As a survey sends a field that was left blank.
    return lab.playbook("fix_hugepages", hosts=hosts, variables=variables, **settings)


def diagnose(lab):
    facts = {
        name: run_module("node_facts", areas=["hugepages"], root=str(host.root))["ansible_facts"]
        for name, host in lab.hugepages_hosts.items()
    }
    return {finding["id"]: finding for finding in lab.diagnose("hugepages", node_facts=facts)["findings"]}


def test_the_incident_is_planned_then_fixed_at_run_time_then_made_to_last(lab):
    INCIDENT.stage(lab)
    host, before = lab.hugepages_hosts[BROKEN], INCIDENT.state(lab)
    lab.start(Kubelet())
    lab.create(
        objects.pod(
            "app", BROKEN, spec={"tolerations": [{"key": "node-role.kubernetes.io/infra", "operator": "Exists"}]}
        )
    )
    assert {(found["id"], found["subject"]["name"]) for found in diagnose(lab).values()} == INCIDENT.findings

    plan = fix(lab, INCIDENT.allow, options=["--check", "--diff"])
    assert len(plan.report["planned"]) == 3
    assert "hugepagesz=1G" in plan.stdout
    assert (INCIDENT.state(lab), host.restarts(), lab.writes()) == (before, [], [])

    played = fix(lab, AT_RUN_TIME)
    assert played.ids("fixed") == ["hugepages-missing", "hugepages-stale-resource"]
    assert played.ids() == ["hugepages-argument-drift"]
    assert "will not survive a reboot" in played.report["findings"][0]["summary"]
    assert (host.pages(G1), capacity(lab), host.restarts()) == ([10] * 4, {"hugepages-1Gi": "40Gi"}, ["kubelet"])
    assert lab.get(POD, "app", objects.NAMESPACE)

    assert fix(lab, INCIDENT.allow).ids("fixed") == ["hugepages-argument-drift"]
    assert (INCIDENT.state(lab), host.restarts()) == (INCIDENT.repaired, ["kubelet", "machine"])
    assert not lab.get(POD, "app", objects.NAMESPACE)

    again = fix(lab, INCIDENT.allow)
    assert (again.changed, again.ids()) == (0, [])


def test_a_failed_allocation_stops_the_run_unless_a_reboot_follows(lab):
    stage_pool(lab, lines={BROKEN: "default_hugepagesz=1G hugepages=40"})
    hog = {"name": "main", "image": "example.invalid/app", "resources": {"requests": {"memory": "540Gi"}}}
    lab.start(Kubelet())
    accepted = {"annotations": {"nodecare.core/allow": "outage"}}
    lab.create(objects.pod("hog", BROKEN, metadata=accepted, spec={"containers": [hog]}))
    failed = fix(lab, AT_RUN_TIME, fails=True)
    assert "too-little-memory" in failed.report["failures"][0]
    assert lab.hugepages_hosts[BROKEN].restarts() == []
    assert fix(lab, INCIDENT.allow).faults() == {("drain-went-ahead", BROKEN)}
    assert INCIDENT.state(lab) == INCIDENT.repaired


def test_the_drains_are_vetted_before_any_boot_entry_changes_and_a_static_node_is_only_rebooted(lab):
    # An old node that booted with 2M pages must also not be locked out by its repair.
    hosts = stage_pool(lab, lines={BROKEN: "hugepages=40"})
    assert capacity(lab)["hugepages-2Mi"] == "80Mi"
    assert not diagnose(lab)["hugepages-missing"]["remedy"]["automatic"]
    static, entry = hosts["infra1"], hosts[BROKEN].read("boot/entry")
    static.run_memory_manager()
    static.set_pages(G1, [10, 0, 10, 10])
    lab.start(Kubelet())
    accepted = {"annotations": {"nodecare.core/allow": "outage"}}
    lab.create(objects.pod("cache", BROKEN, metadata=accepted, spec={"volumes": [{"name": "data", "emptyDir": {}}]}))

    def run(**settings):
        inventory = {name: hosts[name].variables(nodecare_reboot_timeout=60) for name in ("infra1", BROKEN)}
        variables = {"nodecare_allow": "reboot", **settings}
        return lab.playbook("fix_hugepages", hosts=inventory, variables=variables, fails=not settings)

    lab.forget_requests()
    assert "nodecare_delete_emptydir_data" in run().report["failures"][0]
    assert (hosts[BROKEN].read("boot/entry"), static.restarts(), lab.writes()) == (entry, [], [])

    pods_when_written, tick = [], hosts[BROKEN].on_tick

    def watch_the_entry():
        tick()
        pods_when_written.extend(lab.list(POD) if hosts[BROKEN].read("boot/entry") != entry else ())

    hosts[BROKEN].on_tick = watch_the_entry
    assert run(nodecare_delete_emptydir_data=True).faults() == {("drain-went-ahead", BROKEN)}
    assert (INCIDENT.state(lab), pods_when_written) == (INCIDENT.repaired, [])
    assert (static.restarts(), static.pages(G1)) == (["machine"], [10] * 4)


def test_a_run_killed_during_the_reboot_is_finished_by_the_next(lab):
    host = stage_pool(lab, lines={BROKEN: "default_hugepagesz=1G hugepages=40"})[BROKEN]
    running = lab.start_playbook(
        "fix_hugepages", hosts={BROKEN: host.variables()}, variables={"nodecare_allow": "reboot"}
    )
    try:
        eventually(lambda: capacity(lab) == {"hugepages-1Gi": "40Gi"}, 120)
    finally:
        running.kill()
    assert INCIDENT.state(lab)["cordoned"]
    assert fix(lab, "").ids("fixed") == ["hugepages-repair-unfinished"]
    assert (INCIDENT.state(lab), host.restarts()) == (INCIDENT.repaired, ["machine"])


def test_a_leftover_cordon_waits_for_the_reboot_and_for_a_run_that_is_still_at_work(lab):
    stage_pool(lab, lines={BROKEN: "default_hugepagesz=1G hugepages=40"})
    lab.run("node_cordon", name="infra1")
    lab.run("node_cordon", name=BROKEN, owner="fix_hugepages")
    leftover = diagnose(lab)["hugepages-repair-unfinished"]
    assert (leftover["subject"]["name"], leftover["remedy"]["needs"]) == (BROKEN, ["reboot"])

    leases = Leases(lab.client, "another-run")
    leases.take(BROKEN)
    lab.hugepages_hosts[BROKEN].on_tick = lambda: leases.renew(BROKEN)
    at_work = diagnose(lab)["hugepages-repair-unfinished"]
    assert (at_work["severity"], at_work["remedy"]["automatic"]) == ("info", False)


def test_a_restart_that_cuts_the_connection_is_worked_through(lab):
    host = stage_pool(lab)[BROKEN]
    lab.patch(NODE, BROKEN, {"status": {"capacity": {"hugepages-1Gi": "0"}}}, subresource="status")
    hosts = {BROKEN: host.variables(ansible_connection="through_kubelet")}
    played = lab.playbook(
        "fix_hugepages",
        hosts=hosts,
        variables={"nodecare_allow": "restart_kubelet"},
        environment={"LAB_HOST_ROOT": host.root},
    )
    assert "the kubelet went away" in played.output
    assert played.ids("fixed") == ["hugepages-kubelet-unaware"]


def test_apply_needs_consent_rolls_the_pool_and_then_changes_nothing(lab):
    stage_pool(lab)
    drift = lab.playbook("apply", variables={**INCIDENT.desired, "nodecare_areas": "hugepages"})
    assert (drift.ids(), drift.changed) == (["hugepages-pool-drift"], 0)
    variables = {**INCIDENT.desired, "nodecare_areas": "hugepages", "nodecare_allow": "roll_pool"}
    assert lab.playbook("apply", variables=variables).ids("fixed") == ["hugepages-pool-drift"]
    assert "hugepages=48" in lab.get(MACHINE_CONFIG, CONFIG)["spec"]["kernelArguments"]
    assert [capacity(lab, name) for name in NODES] == [{"hugepages-1Gi": "48Gi"}] * 3
    desired = {"pool_kernel_arguments": INCIDENT.desired["nodecare_pool_kernel_arguments"]}
    assert lab.diagnose("hugepages", desired=desired)["findings"] == []
