"""A campaign that is killed, and two at once."""

import json

import pytest

from tests.deep.faults.kill_points import kill_points
from tests.lab.campaigns import Fleet
from tests.lab.fault_proxy import FaultProxy
from tests.lab.kinds import LEASE, NODE
from tests.lab.processes import eventually
from tests.lab.running import Playbook

pytestmark = pytest.mark.timeout(1200)
ZONES = {"w1": "east", "w2": "west"}


def step_of_the_first_node(lab):
    record = lab.get(NODE, "w1")["metadata"].get("annotations", {}).get("campaign.nodecare.core/firmware", "{}")
    return json.loads(record).get("step")


def staged(lab):
    lab.reset()
    fleet = Fleet(lab, ZONES, replicas=2)
    return fleet, {"hosts": fleet.hosts, "variables": fleet.variables(reboot=True, allow="reboot", nodes="w1")}


def writes_until_done(lab):
    _fleet, settings = staged(lab)
    steps = []
    with FaultProxy(lab, after_write=lambda count: steps.append(step_of_the_first_node(lab))) as proxy:
        Playbook("maintain", lab.folder, environment={"KUBECONFIG": proxy.kubeconfig}, **settings).start().finish()
    return steps.index("done") + 1


def test_killed_at_a_write_of_a_node_the_rerun_ends_the_same(lab, record_property):
    for fatal in kill_points("maintain", writes_until_done(lab)):
        fleet, settings = staged(lab)
        with FaultProxy(lab) as proxy:
            doomed = Playbook("maintain", lab.folder, environment={"KUBECONFIG": proxy.kubeconfig}, **settings)
            proxy.after_write = lambda count, fatal=fatal, doomed=doomed: count == fatal and doomed.kill_and_outlast()
            # A faster run renews its Lease less often, and so may end before that write.
            assert doomed.start().finish(fails=None).status == (-9 if proxy.writes >= fatal else 0)
        step = step_of_the_first_node(lab)
        # They would expire in 20 s.
        for lease in lab.list(LEASE, "default", labels="nodecare.core/lease"):
            lab.delete(LEASE, lease["metadata"]["name"], "default")

        played = lab.playbook("maintain", **settings)
        assert [node["result"] for node in played.report["nodes"]] == ["done"] and not fleet.marks(), fatal
        assert fleet.reboots() == {"w1": 1, "w2": 0}, fatal
        # A Lease's renewal can be the fatal write while the tasks run, and unrecorded tasks run again.
        assert fleet.times_worked()["w1"] in ((1, 2) if step == "drained" else (1,)), fatal
        assert fleet.lows.fewest_ready == 1 and max(map(len, fleet.lows.cordoned_together)) == 1, fatal
        record_property("faults", {"kills": proxy.writes >= fatal})


def test_a_rerun_during_the_reboot_does_not_reboot_again(lab):
    fleet = Fleet(lab, ZONES, replicas=2)
    settings = {"hosts": fleet.hosts, "variables": fleet.variables(reboot=True, allow="reboot", nodes="w1")}
    # The host gets its new boot, and the Node does not show it yet.
    fleet.machines["w1"].on_reboot = lambda: None
    killed = lab.start_playbook("maintain", **settings)
    eventually(lambda: "has not reported a new boot" in (killed.folder / "stderr").read_text(), 120)
    killed.kill_and_outlast()
    lab.delete(LEASE, "nodecare-w1", "default")
    again = lab.start_playbook("maintain", **settings)
    eventually(lambda: "has not reported a new boot" in (again.folder / "stderr").read_text(), 120)
    fleet.report_boot("w1")
    again.finish()
    assert fleet.reboots()["w1"] == fleet.times_worked()["w1"] == 1 and not fleet.marks()


class TestTwoAtOnce:
    """A class, so that another worker can take it."""

    def test_they_stay_within_the_limit(self, lab):
        fleet = Fleet(lab, {"w1": "east", "w2": "east", "w3": "west"})
        runs = [
            lab.start_playbook("maintain", hosts=fleet.hosts, variables=fleet.variables(campaign=name, nodes=nodes))
            for name, nodes in (("firmware", "w1,w2"), ("patches", "w2,w3"))
        ]
        for run in runs:
            run.finish()
        assert fleet.times_worked() == {"w1": 1, "w2": 2, "w3": 1} and not fleet.marks()
        assert max(map(len, fleet.lows.cordoned_together)) == 1 and fleet.lows.fewest_ready >= 2

    def test_a_host_that_is_lost_during_its_tasks_stops_the_run_and_stays_cordoned(self, lab, tmp_path):
        (no_route := tmp_path / "ssh").write_text("#!/bin/sh\nexit 255\n")
        no_route.chmod(0o755)
        fleet = Fleet(lab, ZONES, replicas=2)
        lost = {
            "ansible.builtin.ping": None,
            "vars": {"ansible_connection": "ssh", "ansible_ssh_executable": str(no_route)},
        }
        variables = fleet.variables(tasks=fleet.tasks_file(lost))
        played = lab.playbook("maintain", hosts=fleet.hosts, variables=variables, fails=True)
        assert [node["result"] for node in played.report["nodes"]] == ["failed", "to_do"]
        assert "became unreachable" in played.report["failures"][0] and list(fleet.marks()) == ["w1"]
