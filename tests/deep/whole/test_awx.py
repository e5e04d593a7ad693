"""Jobs as AWX runs them: through ansible-runner, with survey answers and a bearer token. AWX itself is not run."""

import json
import os
import shutil
from unittest import mock

import ansible_runner
import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab.draining import cordoned, in_update, pods_on, timed_out
from tests.lab.examples import AWX, documents, rules_of
from tests.lab.incidents import autoscaling, drain
from tests.lab.machines import NAMESPACE
from tests.lab.running import CHECKOUT, ansible_environment

(CONTROLLER,) = documents(AWX / "controller.yml")
TEMPLATES = {template["name"].removeprefix("nodecare "): template for template in CONTROLLER["controller_templates"]}


def launch(lab, name, role="remediate", check=False, **answers):
    """Unanswered questions arrive blank or with their default. Returns the job's status, output and artifacts."""
    folder, template = lab.new_folder(), TEMPLATES[name]
    shutil.copytree(AWX / "project", folder / "project")
    blanks = {one["variable"]: one.get("default", "") for one in template.get("survey_spec", {}).get("spec", ())}
    credential = lab.environment(api_key=lab.token_allowed(*rules_of(role)))
    with mock.patch.dict(os.environ, ansible_environment(folder), clear=True):
        job = ansible_runner.run(
            private_data_dir=str(folder),
            playbook=template["playbook"],
            envvars=credential,
            extravars={**blanks, **answers},
            cmdline="--diff --check" if check else "--diff",
            quiet=True,
        )
    stats = next(event for event in job.events if event["event"] == "playbook_on_stats")
    with job.stdout as output:
        return job.status, output.read(), stats["event_data"].get("artifact_data", {})


def test_every_playbook_has_a_template_and_every_workflow_step_exists():
    playbooks = {template["playbook"] for template in TEMPLATES.values()}
    assert playbooks >= {path.name for path in (CHECKOUT / "playbooks").iterdir()}
    assert playbooks == {path.name for path in (AWX / "project").iterdir()} - {"inventory.yml"}
    for workflow in CONTROLLER["controller_workflows"]:
        plan, approval, change = workflow["simplified_workflow_nodes"]
        assert plan["job_type"] == "check" and approval["success_nodes"] == [change["identifier"]]
        assert {step["unified_job_template"].removeprefix("nodecare ") for step in (plan, change)} <= set(TEMPLATES)


@pytest.mark.parametrize("name", [name for name in TEMPLATES if name.startswith(("diagnose", "fix_"))])
def test_a_template_runs_with_a_blank_survey(lab, name):
    drain.INCIDENT.stage(lab)
    status, output, artifacts = launch(lab, name, "diagnose" if name == "diagnose" else "remediate")
    assert status == "successful" and "Not allowed" not in output, output
    assert ("1 error" in artifacts["nodecare_summary"]) == (name == "diagnose")
    assert cordoned(lab, "worker-3") == (name == "fix_drains")


def test_maintenance(lab):
    drain.INCIDENT.stage(lab)
    status, output, _artifacts = launch(lab, "drain_nodes", nodecare_nodes="worker-1", nodecare_max_unavailable="75%")
    assert status == "successful" and not pods_on(lab, "worker-1"), output
    assert launch(lab, "release_nodes", nodecare_nodes="worker-1")[0] == "successful" and not cordoned(lab, "worker-1")


def test_only_what_was_planned_is_done(lab):
    drain.INCIDENT.stage(lab)
    _status, _output, plan = launch(lab, "remediate", check=True)
    assert len(plan["nodecare_planned_keys"]) == 1
    launch(lab, "remediate approved")
    assert not cordoned(lab, "worker-3")

    lab.patch(NODE, "worker-2", in_update("draining", **timed_out("worker-2")))
    status, output, artifacts = launch(lab, "remediate approved", **json.loads(json.dumps(plan)))
    assert status == "successful" and cordoned(lab, "worker-3") and not cordoned(lab, "worker-2"), output
    assert artifacts["nodecare_findings"][0]["withheld"] == "its key is not approved"


def test_a_change_that_differs_from_the_approved_one_is_refused(lab):
    def wanting(most):
        entry = {"name": "worker-c", "machine_set": autoscaling.C, "min_replicas": 1, "max_replicas": most}
        return {"nodecare_allow": "scale", "nodecare_machine_autoscalers": json.dumps([entry])}

    def most():
        return lab.get(autoscaling.kinds.MACHINE_AUTOSCALER, "worker-c", NAMESPACE)["spec"]["maxReplicas"]

    autoscaling.INCIDENT.stage(lab)
    plan = launch(lab, "apply", check=True, **wanting(5))[2]
    status, output, _artifacts = launch(lab, "apply approved", **plan, **wanting(50))
    assert (status, most()) == ("failed", 3) and "has changed since it was approved" in output
    assert (launch(lab, "apply approved", **plan, **wanting(5))[0], most()) == ("successful", 5)
