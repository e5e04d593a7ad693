"""The maintain playbook and role, as users run them."""

import json
import shlex

from tests.lab.campaigns import NOTE_THE_NODE, Fleet
from tests.lab.draining import cordoned
from tests.lab.kinds import NODE
from tests.lab.running import CHECKOUT

ZONES = {"w1": "east", "w2": "east", "w3": "east", "w4": "west"}
REBOOTING = {"reboot": True, "allow": "reboot"}


def results(played):
    return {one["name"]: one["result"] for one in played.report["nodes"]}


def role(**keywords):
    return {"ansible.builtin.include_role": {"name": "nodecare.core.maintain"}, **keywords}


def test_a_campaign_stops_at_a_failure_goes_on_where_it_stopped_and_then_writes_nothing(lab):
    fleet = Fleet(lab, ZONES)
    broken = fleet.machines["w3"].write("run/broken", "yes")
    flash = {"name": "Flash it", "ansible.builtin.command": "test ! -e {{ nodecare_root }}/run/broken"}
    variables = fleet.variables(**REBOOTING, max_unavailable=2, tasks=fleet.tasks_file(flash, NOTE_THE_NODE))

    def run(*options, fails=False):
        lab.forget_requests()
        return lab.playbook("maintain", hosts=fleet.hosts, variables=variables, options=options, fails=fails)

    planned = run("--check")
    assert [list(batch["hosts"]) for batch in planned.report["campaign"]["batches"]] == [["w1"], ["w2", "w3"], ["w4"]]
    assert "BATCH 1  w1 (safe): pool worker, zone east, the canary" in planned.stderr and not lab.writes()

    stopped = run(fails=True)
    assert results(stopped) == {"w1": "done", "w2": "done", "w3": "failed", "w4": "to_do"}
    assert 'w3: The task "Flash it" failed' in stopped.report["failures"][0] and "To give up:" in stopped.stderr
    assert list(fleet.marks()) == ["w3"] and cordoned(lab, "w3")
    (finding,) = lab.diagnose("drain")["findings"]
    assert finding["id"] == "drain-campaign" and "w3 failed while running the tasks" in finding["summary"]

    broken.unlink()
    finished = run()
    assert set(results(finished).values()) == {"done"} and not fleet.marks() and not lab.diagnose("drain")["findings"]
    assert fleet.times_worked() == fleet.reboots() == dict.fromkeys(ZONES, 1)
    assert fleet.lows.fewest_ready >= 2 and max(map(len, fleet.lows.cordoned_together)) == 2
    assert "Timeline" in (finished.folder / "report.html").read_text()
    assert not run().changed and not lab.writes()


def test_the_role_runs_ordinary_tasks_with_each_host_s_own_variables_and_handlers(lab):
    fleet = Fleet(lab, {"w1": "east", "w2": "east", "w3": "east"})
    log, kubectl = lab.new_folder() / "log", shlex.join(lab.control_plane.kubectl_command())

    def note(what, **keywords):
        name = "{{ nodecare_node | default(inventory_hostname) }}"
        state = f"$({kubectl} get node {name} -o 'jsonpath={{.spec.unschedulable}}')"
        return {"ansible.builtin.shell": f"echo {what} {{{{ inventory_hostname }}}} {state} >> {log}", **keywords}

    decide = {"ansible.builtin.set_fact": {"nodecare_reboot": "{{ needs_reboot }}"}}
    files = {
        "nodecare_tasks_before": fleet.tasks_file(note("before", delegate_to="localhost")),
        "nodecare_tasks": fleet.tasks_file(note("work", notify="restart it"), decide),
        "nodecare_tasks_after": fleet.tasks_file(note("after")),
    }
    hosts = {name: {**one, "needs_reboot": name == "w2"} for name, one in fleet.hosts.items()}
    variables = {**files, "nodecare_campaign": "patches", "nodecare_allow": "reboot", "nodecare_settle": 0}
    play = {"hosts": "all", "gather_facts": False, "serial": 1, "vars": variables, "tasks": [role()]}
    lab.playbook(
        [{**play, "handlers": [note("handler", name="restart it")]}], hosts=hosts, options=["--limit", "w1,w2"]
    )
    steps = ("before {}", "work {} true", "handler {} true", "after {}")
    assert log.read_text().splitlines() == [step.format(name) for name in ("w1", "w2") for step in steps]
    assert fleet.reboots() == {"w1": 0, "w2": 1, "w3": 0} and not fleet.marks()


def test_the_examples_run_as_they_are_shipped(lab):
    fleet = Fleet(lab, {"w1": "east", "w2": "east"})
    tool = fleet.machines["w1"].root / "usr/bin/stage-firmware"
    fleet.machines["w1"].program(tool.name)
    hosts = {"w2": {"ansible_connection": "none", "bmc_address": "bmc-2"}, "bastion": fleet.hosts["w1"]}
    examples = CHECKOUT / "examples/maintain"
    # The package update is parsed, as every file of tasks is before the first cordon, and is not run on this machine.
    planned = fleet.variables(nodes="w2", tasks=str(examples / "update-packages.yml"))
    assert lab.playbook("maintain", hosts=hosts, variables=planned, options=["--check"]).report["campaign"]["batches"]
    variables = {**planned, "nodecare_tasks": str(examples / "update-firmware.yml")}
    lab.playbook(
        "maintain", hosts=hosts, variables={**variables, "management_host": "bastion", "firmware_tool": str(tool)}
    )
    assert fleet.machines["w1"].calls(tool.name) == ["stage-firmware bmc-2 w2"]


def test_what_can_be_known_beforehand_is_refused_before_the_first_write(lab):
    fleet = Fleet(lab, {"w1": "east", "w2": "east"})
    lab.create({**lab.get(NODE, "w1"), "metadata": {"name": "hostless"}, "spec": {"unschedulable": True}})
    playbook = fleet.tasks_file({"hosts": "all", "tasks": []})
    # After a failure, Ansible keeps only the first host in the play.
    cases = {
        "w2 could not be reached": {},
        "nodecare_campaign is not set": {"campaign": None},
        "such as Fix-the-fans": {"campaign": "Fix the fans!"},
        "no such file": {"tasks": "nowhere.yml"},
        "without a play": {"tasks": playbook},
        "Ansible cannot read": {"tasks_after": fleet.tasks_file({"ansible.builtin.shel": "true"})},
        "not a day of the week": {"window": "Sat,Son 01:00-05:00"},
        "no Node named 'w9'": {"nodes": "w1,w9"},
        "No host of this play": {"nodes": "hostless"},
        "add reboot to nodecare_allow": {"reboot": True},
        "(no-work)": {"tasks": " ", "nodes": "w1"},
        "has no task": {"tasks": str(fleet.machines["w1"].write("run/empty.yml", "---"))},
        "a task with run_once": {"tasks": fleet.tasks_file({"block": [{**NOTE_THE_NODE, "run_once": True}]})},
        "meta: end_host": {"tasks": fleet.tasks_file({"import_tasks": fleet.tasks_file({"meta": "end_host"})})},
    }
    folders = [lab.new_folder() for _case in cases]
    tasks = [
        {"block": [role(vars=fleet.variables(**case, report_dir=str(folder)))], "rescue": [{"meta": "noop"}]}
        for case, folder in zip(cases.values(), folders)
    ]
    hosts = {
        **fleet.hosts,
        "w2": {
            "ansible_host": "127.0.0.1",
            "ansible_port": lab.control_plane.port,
            "ansible_ssh_executable": "/bin/false",
        },
    }
    lab.playbook([{"hosts": "all", "gather_facts": False, "tasks": tasks}], hosts=hosts, report=False)
    said = [" ".join(json.loads((folder / "report.json").read_text())["failures"]) for folder in folders]
    assert [(text, failure) for text, failure in zip(cases, said) if text not in failure] == [] and not lab.writes()


def test_a_node_whose_preparation_failed_is_not_drained_and_giving_up_leaves_nothing(lab):
    fleet = Fleet(lab, {"w1": "east", "w2": "east"})
    secret = {"name": "Log in", "ansible.builtin.fail": {"msg": "hunter2"}, "no_log": True}
    variables = fleet.variables(tasks_before=fleet.tasks_file(secret))
    played = lab.playbook("maintain", hosts=fleet.hosts, variables=variables, fails=True)
    assert results(played) == {"w1": "failed", "w2": "to_do"} and "hunter2" not in played.stderr + str(played.report)
    assert fleet.lows.cordoned_together == {frozenset()} and fleet.times_worked() == {"w1": 0, "w2": 0}
    lab.run("node_cordon", name="w1", state="uncordoned", owner="*")
    assert not fleet.marks() and not lab.diagnose("drain")["findings"]
