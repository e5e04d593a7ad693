"""The role under the settings of a user's play and tasks, and every way in which a run can end."""

import json
import os
import shlex
import signal
import sys

import pytest

from tests.lab.campaigns import NOTE_THE_NODE, RECORD, Fleet
from tests.lab.draining import cordon, cordoned, deploy_on
from tests.lab.kinds import DEPLOYMENT, NODE
from tests.lab.objects import NAMESPACE, pod
from tests.lab.processes import eventually

REBOOTING = {"reboot": True, "allow": "reboot"}
FAIL_IF_BROKEN = {"name": "Flash it", "ansible.builtin.command": "test ! -e {{ nodecare_root }}/run/broken"}
CHANGE = {"copy": {"dest": "{{ nodecare_root }}/run/conf", "content": "new"}}
RELOAD = {"name": "reload", "ansible.builtin.shell": "echo reloaded >> {{ nodecare_root }}/run/worked"}
# It ends by itself if the test does not.
WAIT_FOR_THE_TEST = {
    "ansible.builtin.shell": "cd {{ nodecare_root }}/run; echo begin >> log; "
    "for n in $(seq 2400); do [ -e go ] && break; sleep 0.05; done; echo end >> log"
}


@pytest.fixture
def pair(lab):
    return Fleet(lab, {"w1": "east", "w2": "east"}, replicas=2)


def play(variables, **keywords):
    role = {"ansible.builtin.import_role": {"name": "nodecare.core.maintain"}}
    return [{"hosts": "all", "gather_facts": False, "vars": variables, "tasks": [role], **keywords}]


def results(played):
    return [one["result"] for one in played.report["nodes"]]


def await_the_task(fleet):
    eventually((fleet.machines["w1"].root / "run/log").exists, 120)


def test_a_host_that_reaches_another_nodes_machine_is_refused_before_the_first_write(lab, pair):
    hosts = {**pair.hosts, "w2": pair.hosts["w1"]}
    played = lab.playbook("maintain", hosts=hosts, variables=pair.variables(**REBOOTING), fails=True)
    assert "w2: Refused (wrong-machine)" in played.report["failures"][0] and not lab.writes()


def test_the_guards_hold_under_ignore_errors_and_across_the_batches_of_serial(lab, pair):
    pair.machines["w1"].write("run/broken", "yes")
    variables = pair.variables(tasks=pair.tasks_file(FAIL_IF_BROKEN, NOTE_THE_NODE), max_unavailable=2)
    keywords = {"ignore_errors": True, "ignore_unreachable": True, "any_errors_fatal": True, "serial": 1}
    played = lab.playbook(play(variables, **keywords), hosts=pair.hosts, fails=None)
    assert "campaign-unfinished" in played.report["failures"][0] and pair.times_worked() == {"w1": 0, "w2": 0}
    assert list(pair.marks()) == ["w1"] and pair.record("w1")["failed"]


@pytest.mark.parametrize(
    ("keywords", "options", "said"),
    [
        ({"strategy": "free"}, [], "strategy: linear"),
        (
            {"ignore_errors": True, "handlers": [{"name": "restart it", "ping": None}]},
            [],
            "a handler could fail unseen",
        ),
        ({}, ["--skip-tags=slow"], "--skip-tags slow leaves out"),
    ],
)
def test_a_play_that_would_defeat_a_guard_is_refused(lab, pair, keywords, options, said):
    variables = pair.variables(tasks=pair.tasks_file({"block": [{**NOTE_THE_NODE, "tags": ["slow"]}]}))
    played = lab.playbook(play(variables, **keywords), hosts=pair.hosts, options=options, fails=None)
    assert said in played.report["failures"][0] and not lab.writes()


@pytest.mark.parametrize("ending", ["end_play", "end_host"])
def test_a_task_that_ends_the_play_unforeseen_fails_the_run_with_a_report(lab, pair, ending):
    hidden = pair.tasks_file({"ansible.builtin.meta": ending})
    played = pair.maintain(tasks=pair.tasks_file({"include_tasks": f"{{{{ '{hidden}' }}}}"}), fails=True)
    assert results(played) == ["failed", "to_do"] and "ended" in played.report["failures"][0]
    assert "It stays cordoned" in played.stderr and "run the same command again" in played.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_says_what_it_has_left_and_how_to_go_on(lab, pair, number):
    # A shell's background job ignores SIGINT, and its children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = pair.start(tasks=pair.tasks_file(WAIT_FOR_THE_TEST))
    signal.signal(signal.SIGINT, before)
    await_the_task(pair)
    os.killpg(run.process.pid, number)
    played = run.finish(fails=True)
    pair.machines["w1"].write("run/go", "yes")
    assert (
        results(played) == ["failed", "to_do"] and "It stays cordoned. One of its tasks may still run." in played.stderr
    )
    assert "nodecare_campaign=firmware" in played.report["campaign"]["give_up"]


def test_the_rerun_of_a_killed_run_waits_for_its_task(lab, pair):
    tasks, machine = pair.tasks_file(WAIT_FOR_THE_TEST), pair.machines["w1"]
    killed = pair.start(tasks=tasks, nodes="w1")
    await_the_task(pair)
    os.kill(killed.process.pid, signal.SIGKILL)
    again = pair.start(tasks=tasks, nodes="w1")
    eventually(lambda: "one may still run" in (again.folder / "stderr").read_text(), 120)
    eventually(lambda: (again.folder / "stdout").read_text().count("Confirm that the host is") == 2, 60)
    assert cordoned(lab, "w1")
    machine.write("run/go", "yes")
    again.finish()
    killed.kill()
    assert machine.read("run/log").split() == ["begin", "end", "begin", "end"]


def test_a_cordon_that_is_lifted_during_the_tasks_is_put_back_and_no_task_runs_beside_a_pod(lab, pair):
    run = pair.start(tasks=pair.tasks_file(WAIT_FOR_THE_TEST, NOTE_THE_NODE), nodes="w1", **REBOOTING)
    await_the_task(pair)
    cordon(lab, "w1", False)
    eventually(lambda: cordoned(lab, "w1"))
    lab.create(pod("intruder", "w1"))
    pair.machines["w1"].write("run/go", "yes")
    played = run.finish(fails=True)
    assert "as shop/intruder landed on w1" in played.report["failures"][0]
    assert pair.times_worked()["w1"] == pair.reboots()["w1"] == 0


def test_a_failure_loses_neither_a_handler_nor_the_reboot_that_a_change_called_for(lab, pair):
    machine = pair.machines["w1"]
    broken = machine.write("run/broken", "yes")
    change = {**CHANGE, "notify": "reload", "register": "conf"}
    ask = {"set_fact": {"nodecare_reboot": "{{ conf is changed }}"}}
    variables = pair.variables(tasks=pair.tasks_file(change, FAIL_IF_BROKEN, ask), allow="reboot", nodes="w1")
    plays = play(variables, handlers=[RELOAD])
    lab.playbook(plays, hosts=pair.hosts, fails=True)
    assert pair.times_worked()["w1"] == 1 and pair.reboots()["w1"] == 0
    broken.unlink()
    lab.playbook(plays, hosts=pair.hosts)
    assert pair.reboots()["w1"] == 1 and pair.record("w1")["step"] == "done"


def test_a_handler_that_fails_keeps_its_node_out_and_is_run_again(lab, pair):
    broken = pair.machines["w1"].write("run/broken", "yes")
    variables = pair.variables(tasks=pair.tasks_file({**CHANGE, "notify": ["Flash it", "reload"]}), nodes="w1")
    plays = play(variables, handlers=[FAIL_IF_BROKEN, RELOAD])
    for _run in range(2):
        played = lab.playbook(plays, hosts=pair.hosts, fails=True)
        assert 'The task "Flash it" failed' in played.report["failures"][0] and list(pair.marks()) == ["w1"]
    broken.unlink()
    lab.playbook(plays, hosts=pair.hosts)
    assert pair.times_worked()["w1"] == 1


def test_a_finished_name_is_not_taken_for_other_work_and_a_node_that_has_gone_is_reported(lab, fleet):
    fleet.maintain(nodes="w1")
    lab.delete(NODE, "w3")
    again = fleet.maintain(nodes="w1,w3")
    assert results(again) == ["done", "skipped"] and "EARLIER  w1: already done" in again.stderr
    assert "DONE" not in again.stderr and results(fleet.maintain(nodes="w3")) == ["skipped"]
    other = fleet.maintain(nodes="w1,w2", tasks=fleet.tasks_file({"ping": None}), fails=True)
    assert "(campaign-reused)" in other.report["failures"][0] and fleet.times_worked()["w2"] == 0


def test_a_batch_that_is_split_gets_its_turns(lab):
    fleet = Fleet(lab, {"w1": "a", "w2": "east", "w3": "east"})
    deploy_on(lab, "w2", "eastern", 1, nodeSelector={"topology.kubernetes.io/zone": "east"})
    lab.patch(DEPLOYMENT, "eastern", {"spec": {"replicas": 0}}, NAMESPACE)
    kubectl = shlex.join([*lab.control_plane.kubectl_command(), "--namespace=shop"])
    scale = f"{kubectl} scale deployment/eastern --replicas=1 && {kubectl} rollout status deployment/eastern"
    played = fleet.maintain(max_unavailable=2, tasks=fleet.tasks_file({"shell": scale}, NOTE_THE_NODE))
    assert [list(batch["hosts"]) for batch in played.report["campaign"]["batches"]] == [["w1"], ["w2", "w3"]]
    assert set(fleet.times_worked().values()) == {1} and "(batch 3," in played.stderr


def test_a_campaign_that_the_release_before_left_half_done_is_finished(lab):
    """The records are as 0.2.0 wrote them, one for each of its steps."""
    fleet = Fleet(lab, dict.fromkeys(("w1", "w2", "w3", "w4", "w5", "w6"), "east"))
    steps = ("begun", "drained", "worked", "returned", "done")
    before = {"allocatable": {}, "daemon_sets": [], "workloads": [["Deployment", "web", "shop", 3]]}
    for number, (name, step) in enumerate(zip(fleet.machines, steps), 1):
        record = {"version": 1, "step": step, "times": dict.fromkeys(steps[:number], "2026-12-27T08:00:00Z")}
        record.update({} if step == "done" else {"before": before, "failed": True})
        record.update({"old_boots": [fleet.machines[name].boot_id] * 2} if step == "worked" else {})
        if number <= 3:
            lab.run("node_drain", name=name, owner="campaign firmware", protect=True, wait_for_workloads=True)
        lab.patch(NODE, name, {"metadata": {"annotations": {RECORD: json.dumps(record)}}})
    played = fleet.maintain(**REBOOTING, max_unavailable=4, options=["--forks=6"])
    assert set(results(played)) == {"done"} and not fleet.marks()
    assert list(fleet.times_worked().values()) == [1, 1, 0, 0, 0, 1]
    assert list(fleet.reboots().values()) == [1, 1, 1, 0, 0, 1]


def test_a_campaign_that_cannot_start_gives_that_cause_alone(lab, pair):
    elsewhere = {"ansible_connection": "bastion", "ansible_python_interpreter": sys.executable}
    hosts = {**pair.hosts, "localhost": elsewhere}
    played = lab.playbook("maintain", hosts=hosts, variables=pair.variables(), fails=True)
    (failure,) = played.report["failures"]
    assert "localhost has a connection to another machine" in failure and not pair.marks()
