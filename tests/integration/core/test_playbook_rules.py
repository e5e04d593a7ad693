"""The rules that every playbook keeps, tried on the drain incident."""

import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab.draining import cordoned
from tests.lab.incidents.drain import INCIDENT
from tests.lab.objects import MCO

HOSTILE = "failed to drain <script>alert(1)</script> {{ 191 * 7 }} {% if %} \x1b[2J"
DEFUSED = "failed to drain <script>alert(1)</script> { { 191 * 7 }} { % if %} \x1b[2J"


@pytest.fixture(autouse=True)
def incident(lab):
    INCIDENT.stage(lab)


def test_a_run_whose_report_cannot_be_written_changes_nothing(lab):
    played = lab.playbook("fix_drains", variables={"nodecare_report_dir": "/dev/null/reports"}, fails=True)
    assert "Cannot write a report" in played.output and "Traceback" not in played.output and not lab.writes()


def test_the_cluster_s_text_stays_text_and_the_offered_command_works(lab):
    lab.patch(NODE, "worker-3", {"metadata": {"annotations": {f"{MCO}reason": HOSTILE}}})
    found = lab.playbook("diagnose", environment={"ANSIBLE_SHOW_CUSTOM_STATS": "1"})
    (finding,) = [one for one in found.report["findings"] if one["id"] == "drain-uncordoned"]
    assert DEFUSED in finding["evidence"][-1] and "\x1b" not in found.output
    assert "{ { 191 * 7 }}" in found.stdout and "1337" not in json.dumps(finding["evidence"])

    _program, playbook, *options = finding["remedy"]["command"].split()
    fixed = lab.playbook(playbook.removeprefix("nodecare.core."), options=options)
    assert cordoned(lab, "worker-3") and DEFUSED in fixed.report["fixed"][0]["evidence"][-1]
