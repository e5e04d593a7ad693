"""Steering a campaign: the user's own checks, nodes that need nothing, pauses, the order, and giving up."""

import pytest

from tests.lab.campaigns import Fleet, Run
from tests.lab.draining import cordoned
from tests.lab.kinds import NODE

ALL = ["w1", "w2", "w3"]
FAILS = {"name": "Look at the dashboard", "ansible.builtin.fail": {"msg": "too many errors"}}


def results(played):
    return [one["result"] for one in played.report["nodes"]]


def noting(fleet, log, word, *more):
    return fleet.tasks_file({"ansible.builtin.shell": f"echo {word} >> {log}"}, *more)


def stages(run, **receipts):
    """By the name of a stage, the receipt that its orders get."""
    seen = []
    run.start()
    while run.orders:
        seen += run.orders
        run.advance(**receipts.get(run.orders[0][0], {}))
    return [order for order in seen if order[0] != "PREFLIGHT"]


def test_every_file_runs_in_its_place(fleet, tmp_path):
    log = tmp_path / "log"
    files = {f"tasks_{name}": noting(fleet, log, name) for name in ("before", "verify", "after", "always")}
    gate = noting(fleet, log, "gate {{ nodecare_batch | join }}", {"ansible.builtin.debug": {}, "run_once": True})
    played = fleet.maintain(nodes="w1,w2", tasks=noting(fleet, log, "work"), tasks_gate=gate, max_batches=1, **files)
    assert log.read_text().splitlines() == ["before", "work", "verify", "after", "gate w1", "always"]
    assert results(played) == ["done", "to_do"] and "PAUSED" in played.stderr and fleet.marks() == {}


def test_a_node_that_fails_its_verification_stays_out_until_its_campaign_is_given_up(fleet, lab, tmp_path):
    log = tmp_path / "log"
    always = noting(fleet, log, "{{ nodecare_node }}")
    played = fleet.maintain(True, tasks_verify=fleet.tasks_file(FAILS), tasks_always=always)
    assert results(played) == ["failed", "to_do", "to_do"] and "too many errors" in played.report["failures"][0]
    assert cordoned(lab, "w1") and log.read_text() == "w1\n"
    assert played.report["campaign"]["give_up"].endswith("-e nodecare_campaign=firmware")

    lab.run("node_cordon", name="w2")
    taints = [{"key": f"campaign.nodecare.core/{name}", "effect": "PreferNoSchedule"} for name in ("firmware", "other")]
    lab.patch(NODE, "w3", {"spec": {"taints": taints}})
    lab.playbook("release_nodes", variables={"nodecare_campaign": "firmware"})
    assert fleet.marks() == {"w2": ["nodecare.core/cordon", "cordoned"], "w3": ["campaign.nodecare.core/other"]}
    assert fleet.record("w1") == {}
    again = lab.playbook("release_nodes", variables={"nodecare_campaign": "firmware"})
    assert not again.changed and "No node has a cordon" in again.stderr


def test_a_node_that_needs_nothing_is_not_touched(fleet, lab):
    before = fleet.tasks_file({"ansible.builtin.set_fact": {"nodecare_skip": "{{ nodecare_node != 'w2' }}"}})
    assert results(fleet.maintain(tasks_before=before, max_batches=1)) == ["unneeded", "done", "to_do"]
    assert fleet.times_worked() == {"w1": 0, "w2": 1, "w3": 0} and fleet.record("w1") == {}


def test_what_must_always_run_does_so_for_a_host_that_is_dead(fleet, tmp_path):
    log = tmp_path / "log"
    cut_off = {"ansible_connection": "ssh", "ansible_host": "127.0.0.1", "ansible_port": 1}
    work = fleet.tasks_file({"ansible.builtin.set_fact": cut_off}, FAILS)
    always = fleet.tasks_file({"ansible.builtin.shell": f"echo lifted > {log}", "delegate_to": "localhost"})
    fleet.maintain(True, nodes="w1", tasks=work, tasks_always=always)
    assert log.read_text() == "lifted\n"


def test_a_gate_that_fails_stops_the_campaign_and_is_asked_again(fleet, lab):
    own = {"tasks_gate": "gate.yml", "tasks_always": "always.yml"}
    run = Run(lab, ALL, own)
    assert stages(run, GATE={"failure": "No."}) == [("WORK", "w1"), ("GATE", "w1"), ("WRAP_UP", "w1")]
    assert "nodecare_tasks_gate did not pass for w1: No." in run.to_the_end().failure
    assert fleet.record("w1")["step"] == "returned" and not cordoned(lab, "w1")
    assert stages(Run(lab, ALL, own, max_batches=1)) == [("GATE", "w1"), ("WRAP_UP", "w1")]
    assert fleet.record("w1")["step"] == "done"


def test_a_node_is_not_done_if_what_must_always_run_has_failed(fleet, lab):
    run = Run(lab, ["w1"], {"tasks_always": "always.yml"})
    assert stages(run, WRAP_UP={"failure": "No."}) == [("WORK", "w1"), ("WRAP_UP", "w1")]
    assert "nodecare_tasks_always did not pass" in run.failure and fleet.record("w1")["step"] == "returned"


def test_work_that_was_begun_is_not_skipped(fleet, lab):
    own = {"tasks_before": "before.yml"}
    first = Run(lab, ["w1"], own)
    stages(first, WORK={"failure": "No."})
    first.to_the_end()
    lab.kubectl("uncordon", "w1")
    assert stages(Run(lab, ["w1"], own), PREPARE={"skips": True}) == [("PREPARE", "w1"), ("WORK", "w1")]


def test_the_next_node_is_the_canary_when_the_first_needs_nothing(lab):
    names = ["w1", "w2", "w3", "w4"]
    Fleet(lab, dict.fromkeys(names, "east"), replicas=1)
    run = Run(lab, names, {"tasks_before": "before.yml", "max_unavailable": "3"}).up_to("PREPARE")
    assert run.advance(skips=True).orders == [("PREPARE", "w2")]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("workers-first", [["w1"], ["w2", "w3"], ["m1"]]),
        ("control-plane-first", [["m1"], ["w1"], ["w2", "w3"]]),
    ],
)
def test_the_workers_get_a_canary_in_either_order(lab, order, expected):
    names = ["m1", "w1", "w2", "w3"]
    Fleet(lab, dict.fromkeys([*names, "w4"], "east"), replicas=2)
    run = Run(lab, names, {"max_unavailable": "2"}, order=order).start()
    assert [batch.nodes for batch in run.state.planned] == expected
