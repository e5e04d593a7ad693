"""Jobs as AWX runs them: through ansible-runner, with survey answers and a bearer token. AWX itself is not run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import ansible_runner
import pytest
import yaml
from ansible_builder._target_scripts.introspect import process_collection
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import DESIRED_STATE, NAMES
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE
from ansible_collections.nodecare.core.plugins.module_utils._model.actions import CONSENTS

from tests.lab.campaigns import NOTE_THE_NODE, Fleet
from tests.lab.community import collections_folder
from tests.lab.draining import cordoned, in_update, pods_on, timed_out
from tests.lab.examples import AWX, documents, rules_of
from tests.lab.incidents import autoscaling, drain
from tests.lab.machines import NAMESPACE
from tests.lab.manual import role_variables
from tests.lab.running import CHECKOUT, ansible_environment

(CONTROLLER,) = documents(AWX / "controller.yml")
TEMPLATES = {template["name"].removeprefix("nodecare "): template for template in CONTROLLER["controller_templates"]}
WORKFLOWS = {workflow["name"].split()[-1]: workflow for workflow in CONTROLLER["controller_workflows"]}
# The module of awx.awx to which the dispatch role hands the entries of each list.
MODULES = {
    "controller_credential_types": "credential_type",
    "controller_credentials": "credential",
    "controller_execution_environments": "execution_environment",
    "controller_projects": "project",
    "controller_inventories": "inventory",
    "controller_inventory_sources": "inventory_source",
    "controller_templates": "job_template",
    "controller_workflows": "workflow_job_template",
}


def questions(template):
    return {one["variable"]: one for one in template.get("survey_spec", {}).get("spec", ())}


def answered(template, answers):
    """Unanswered questions arrive blank or with their default. Only what the survey asks can be answered."""
    asked = questions(template)
    assert set(answers) <= set(asked)
    return {**{variable: one.get("default", "") for variable, one in asked.items()}, **answers}


def run_job(lab, template, variables, role="remediate", check=False, hosts=None, files=(), credential=None):
    """Returns the job's status, output and artifacts."""
    folder = lab.new_folder()
    shutil.copytree(AWX / "project", folder / "project")
    for name, content in dict(files).items():
        (folder / "project" / name).write_text(yaml.safe_dump(content))
    with mock.patch.dict(os.environ, ansible_environment(folder), clear=True):
        job = ansible_runner.run(
            private_data_dir=str(folder),
            playbook=template["playbook"],
            inventory=hosts and {"all": {"hosts": json.loads(json.dumps(hosts, default=str))}},
            envvars=credential or lab.environment(api_key=lab.token_allowed(*rules_of(role))),
            extravars=variables,
            cmdline="--diff --check" if check else "--diff",
            quiet=True,
        )
    stats = next(event for event in job.events if event["event"] == "playbook_on_stats")
    with job.stdout as output:
        return job.status, output.read(), stats["event_data"].get("artifact_data", {})


def launch(lab, name, answers=(), **job):
    return run_job(lab, TEMPLATES[name], answered(TEMPLATES[name], dict(answers)), **job)


def run_step(lab, workflow, identifier, answers, artifacts=(), **job):
    """In AWX, a workflow's answers outrank the earlier jobs' artifacts, and those outrank the step's own data."""
    (step,) = (one for one in WORKFLOWS[workflow]["simplified_workflow_nodes"] if one["identifier"] == identifier)
    variables = {**step.get("extra_data", {}), **dict(artifacts), **answered(WORKFLOWS[workflow], answers)}
    template = TEMPLATES[step["unified_job_template"].removeprefix("nodecare ")]
    return run_job(lab, template, variables, check=step.get("job_type") == "check", **job)


def complaints_of_awx(*calls):
    """What the real modules' argument specs say against each (module, arguments)."""
    script = Path(__file__).with_name("awx_arguments.py")
    environment = {**os.environ, "PYTHONPATH": str(collections_folder())}
    return json.loads(
        subprocess.check_output([sys.executable, script], input=json.dumps(calls).encode(), env=environment)
    )


def test_the_file_meets_the_argument_specs_of_awx():
    assert {name for name in CONTROLLER if name.startswith("controller_")} == set(MODULES)
    calls = []
    for variable, module in MODULES.items():
        for entry in map(dict, CONTROLLER[variable]):
            steps = entry.pop("simplified_workflow_nodes", ())
            calls += [(module, entry), *(("workflow_job_template_node", {**one, "workflow": "w"}) for one in steps)]
    (only,) = complaints_of_awx(*calls, ("job_template", {"name": "control", "ask_credentials": True}))
    assert only.startswith("job_template control: ") and "ask_credentials" in only


def test_every_name_in_the_file_is_declared_and_nodes_can_be_reached_over_ssh():
    types = {one["name"]: one["credential_type"] for one in CONTROLLER["controller_credentials"]}
    sources = {one["inventory"]: one["source_path"] for one in CONTROLLER["controller_inventory_sources"]}
    assert set(sources) == {one["name"] for one in CONTROLLER["controller_inventories"]}
    for template in TEMPLATES.values():
        of_nodes = "plugin" in documents(AWX / "project" / sources[template["inventory"]])[0]
        wanted = ["Machine"] if of_nodes else [CONTROLLER["controller_credential_types"][0]["name"]]
        assert [types[name] for name in template["credentials"] if name != "nodecare"] == wanted


def test_the_surveys_ask_for_real_variables_and_offer_every_choice():
    wrappers = "".join(path.read_text() for path in (AWX / "project").iterdir())
    for template in (*TEMPLATES.values(), *WORKFLOWS.values()):
        assert len(questions(template)) == len(template.get("survey_spec", {}).get("spec", ()))
        for variable, question in questions(template).items():
            assert variable in role_variables() or f"{{{{ {variable} " in wrappers
            assert set(question.get("choices", ())) <= set(
                role_variables().get(variable, {}).get("choices") or question.get("choices", ())
            )
    assert set(questions(TEMPLATES["remediate"])["nodecare_allow"]["choices"]) == set(CONSENTS) - {"fence"}
    assert set(questions(TEMPLATES["diagnose"])["nodecare_areas"]["choices"]) == set(NAMES)
    for template in (TEMPLATES["apply"], WORKFLOWS["apply"]):
        assert set(questions(template)) >= {f"nodecare_{name}" for name in DESIRED_STATE}


def test_ansible_builder_finds_the_collection_s_requirements():
    python, system = process_collection(str(CHECKOUT))
    assert (python, system) == ((CHECKOUT / "requirements.txt").read_text().split(), [])


def test_every_playbook_has_a_template_and_every_workflow_step_exists():
    playbooks = {template["playbook"] for template in TEMPLATES.values()}
    assert playbooks >= {path.name for path in (CHECKOUT / "playbooks").iterdir()}
    assert playbooks == {path.name for path in (AWX / "project").iterdir()} - {"inventory.yml", "clusters.yml"}
    for workflow in CONTROLLER["controller_workflows"]:
        plan, approval, change = workflow["simplified_workflow_nodes"]
        assert plan.get("job_type") == "check" or plan["extra_data"] == {"nodecare_max_batches": 1}
        assert approval["success_nodes"] == [change["identifier"]]
        assert {step["unified_job_template"].removeprefix("nodecare ") for step in (plan, change)} <= set(TEMPLATES)


@pytest.mark.parametrize("name", ["diagnose", "forecast", "fix_drains", "fix_health"])
def test_a_template_runs_with_a_blank_survey(lab, name):
    drain.INCIDENT.stage(lab)
    status, output, artifacts = launch(lab, name, role="remediate" if name.startswith("fix_") else "diagnose")
    assert status == "successful" and "Not allowed" not in output, output
    assert ("drain-uncordoned" in [one["id"] for one in artifacts["nodecare_findings"]]) == (name == "diagnose")
    assert cordoned(lab, "worker-3") == (name == "fix_drains")


def test_collect(lab, tmp_path):
    drain.INCIDENT.stage(lab)
    status, output, _artifacts = launch(
        lab, "collect", {"nodecare_collect_file": f"{tmp_path}/c.tar.gz"}, role="diagnose"
    )
    assert status == "successful" and (tmp_path / "c.tar.gz").stat().st_size, output


def test_the_slices_of_a_job_make_one_index_and_keep_each_other_s_artifacts(lab, tmp_path):
    drain.INCIDENT.stage(lab)
    hosts = documents(AWX / "project/clusters.yml")[0]["all"]["hosts"]
    kubeconfig = yaml.safe_load(lab.control_plane.kubeconfig("nodecare").read_text())
    kubeconfig["contexts"] = [{**kubeconfig["contexts"][0], "name": name} for name in ("prod-east", "staging")]
    (tmp_path / "kubeconfig").write_text(yaml.safe_dump(kubeconfig))
    (variable,) = CONTROLLER["controller_credential_types"][0]["injectors"]["env"]
    statuses, merged = [], {}
    for number in range(2):
        status, _output, artifacts = launch(
            lab,
            "diagnose_clusters",
            {"nodecare_report_dir": str(tmp_path)},
            hosts=dict(list(hosts.items())[number::2]),
            credential={variable: str(tmp_path / "kubeconfig")},
        )
        statuses.append(status)
        merged.update(artifacts)
    states = {"prod-east": "error", "prod-west": "unread", "staging": "error"}
    assert statuses == ["successful", "failed"]
    assert {name: merged[f"nodecare_result_{name.replace('-', '_')}"]["state"] for name in hosts} == states
    assert {
        one["name"]: one["state"] for one in json.loads((tmp_path / "index.json").read_text())["clusters"]
    } == states


def test_drain_and_release(lab):
    drain.INCIDENT.stage(lab)
    node = {"nodecare_nodes": "worker-1"}
    status, output, _artifacts = launch(lab, "drain_nodes", {**node, "nodecare_max_unavailable": "75%"})
    assert status == "successful" and not pods_on(lab, "worker-1"), output
    assert launch(lab, "release_nodes", node)[0] == "successful" and not cordoned(lab, "worker-1")


def test_maintain_runs_a_file_of_the_project_whose_tasks_can_ask_for_a_reboot(lab):
    fleet = Fleet(lab, {"worker-1": "a", "worker-2": "b"}, replicas=2)
    own = {"campaign": "patches", "nodes": "worker-1", "tasks": "patch.yml", "allow": ["reboot"]}
    status, output, _artifacts = launch(
        lab,
        "maintain",
        {f"nodecare_{name}": value for name, value in own.items()},
        hosts={name: {**host, "nodecare_settle": 0} for name, host in fleet.hosts.items()},
        files={"patch.yml": [NOTE_THE_NODE, {"ansible.builtin.set_fact": {"nodecare_reboot": True}}]},
    )
    assert status == "successful", output
    assert fleet.times_worked() == fleet.reboots() == {"worker-1": 1, "worker-2": 0}


def test_only_the_canary_is_done_before_the_approval(lab):
    fleet = Fleet(lab, {"worker-1": "a", "worker-2": "b"}, replicas=2)
    answers = {"nodecare_campaign": "patches", "nodecare_nodes": "worker-1,worker-2", "nodecare_tasks": "patch.yml"}
    hosts = {name: {**host, "nodecare_settle": 0} for name, host in fleet.hosts.items()}
    job = {"hosts": hosts, "files": {"patch.yml": [NOTE_THE_NODE]}}
    status, output, artifacts = run_step(lab, "maintain", "canary", answers, **job)
    assert (status, fleet.times_worked()) == ("successful", {"worker-1": 1, "worker-2": 0}), output
    status, output, _artifacts = run_step(lab, "maintain", "rest", answers, artifacts, **job)
    assert (status, fleet.times_worked()) == ("successful", {"worker-1": 1, "worker-2": 1}), output


def test_the_plan_reaches_approval_and_only_what_was_planned_is_done(lab):
    drain.INCIDENT.stage(lab)
    answers = {"nodecare_last_job_fails_on": ["error"]}
    inventory = {"localhost": {"ansible_connection": "local", "nodecare_fail_on": "error"}}
    status, output, plan = run_step(lab, "remediate", "plan", answers, hosts=inventory)
    assert status == "successful" and len(plan["nodecare_planned_keys"]) == 1, output
    launch(lab, "remediate approved")
    assert not cordoned(lab, "worker-3")

    lab.patch(NODE, "worker-2", in_update("draining", **timed_out("worker-2")))
    status, output, artifacts = run_step(lab, "remediate", "change", answers, plan)
    assert cordoned(lab, "worker-3") and not cordoned(lab, "worker-2"), output
    assert status == "failed" and "nodecare_fail_on has error" in output
    assert artifacts["nodecare_findings"][0]["withheld"] == "its key is not approved"


def test_a_change_that_differs_from_the_approved_one_is_refused(lab):
    def wanting(most):
        entry = {"name": "worker-c", "machine_set": autoscaling.C, "min_replicas": 1, "max_replicas": most}
        return {"nodecare_allow": ["scale"], "nodecare_machine_autoscalers": yaml.safe_dump([entry])}

    def most():
        return lab.get(autoscaling.kinds.MACHINE_AUTOSCALER, "worker-c", NAMESPACE)["spec"]["maxReplicas"]

    autoscaling.INCIDENT.stage(lab)
    in_a_file = {**wanting(5), "nodecare_machine_autoscalers": "state.yml"}
    files = {"state.yml": yaml.safe_load(wanting(5)["nodecare_machine_autoscalers"])}
    plan = run_step(lab, "apply", "plan", in_a_file, files=files)[2]
    status, output, _artifacts = run_step(lab, "apply", "change", wanting(50), plan)
    assert (status, most()) == ("failed", 3) and "has changed since it was approved" in output
    assert (run_step(lab, "apply", "change", wanting(5), plan)[0], most()) == ("successful", 5)
