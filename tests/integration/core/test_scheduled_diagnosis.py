"""A diagnosis that runs every night: its baseline, and its metrics."""

import json

import pytest

from tests.lab.dumps import save_list
from tests.lab.kinds import NODE
from tests.lab.objects import node


@pytest.fixture
def nightly(lab, tmp_path):
    """Each report replaces its own baseline."""

    def run(fails, **more):
        own = {"report_dir": tmp_path, "baseline": tmp_path / "report.json", "fail_on": "new", **more}
        played = lab.playbook("diagnose", variables={f"nodecare_{k}": v for k, v in own.items()}, fails=fails)
        played.report = json.loads((tmp_path / "report.json").read_text())
        return played

    return run


def report_ready(lab, name, ready, since="2026-01-09T08:00:00Z"):
    conditions = [{"type": "Ready", "status": ready, "lastTransitionTime": since}]
    lab.patch(NODE, name, {"status": {"conditions": conditions}}, subresource="status")


def newness(played):
    return {one["subject"]["name"]: one["new"] for one in played.report["findings"] if one["severity"] == "error"}


def test_only_a_new_fault_fails_the_run_and_a_repaired_one_is_resolved(lab, nightly, tmp_path):
    for name, ready in (("a", "Unknown"), ("b", "True"), ("c", "True")):
        lab.create(node(name, ready=ready))
    first = nightly(True)
    assert newness(first) == {"a": True}

    second = nightly(False)
    assert newness(second) == {"a": False} and not second.report["resolved"]
    assert second.report["findings"][0]["first_seen"] == first.report["cluster"]["observed_at"]

    report_ready(lab, "a", "True")
    report_ready(lab, "b", "Unknown")
    third = nightly(True)
    assert newness(third) == {"b": True} and [one["subject"]["name"] for one in third.report["resolved"]] == ["a"]
    assert "RESOLVED" in third.stderr
    samples = dict(line.rsplit(" ", 1) for line in (tmp_path / "report.prom").read_text().splitlines())
    values = {name.split("{")[0]: value for name, value in samples.items() if name.endswith('"diagnose"}')}
    assert [values[f"nodecare_{name}"] for name in ("findings_new", "findings_resolved", "run_failed")] == ["1"] * 3


@pytest.mark.parametrize("blind", [{"areas": "drain", "fails": False}, {"kubeconfig": "absent", "fails": True}])
def test_a_night_that_could_not_see_a_fault_neither_resolves_it_nor_makes_it_new_again(lab, nightly, blind):
    lab.create(node("a", ready="Unknown"))
    nightly(True)
    assert not nightly(**blind).report["resolved"]
    assert newness(nightly(False)) == {"a": False}


def test_a_baseline_of_another_cluster_is_refused_and_survives_that(lab, nightly):
    lab.create(node("a", ready="Unknown"))
    nightly(True)
    dump = save_list(lab.new_folder(), [node("elsewhere")])
    assert "is of another cluster" in nightly(True, must_gather=dump).report["failures"][0]
    assert newness(nightly(False)) == {"a": False}


@pytest.mark.parametrize("text", ["", "[]", '{"schema_version": 1}', '{"schema_version": 1, "findings": 3'])
def test_a_damaged_baseline_fails_the_run_and_the_findings_are_still_shown(lab, nightly, tmp_path, text):
    lab.create(node("a", ready="Unknown"))
    (tmp_path / "old.json").write_text(text)
    played = nightly(True, baseline=tmp_path / "old.json")
    assert "is not a report.json of nodecare" in played.report["failures"][0] and played.report["findings"]


def test_each_of_many_clusters_has_its_own_baseline_and_all_share_one_file_of_metrics(lab, tmp_path):
    dumps = {"east": [node("e", ready="Unknown")], 'we"st': [node("w")]}
    hosts = {name: {"nodecare_must_gather": str(save_list(lab.new_folder(), own))} for name, own in dumps.items()}
    variables = {"nodecare_report_dir": tmp_path, "nodecare_baseline": tmp_path, "nodecare_fail_on": "new"}
    for fails in (True, False):
        lab.playbook("diagnose_clusters", hosts=hosts, variables=variables, fails=fails)
    metrics = (tmp_path / "report.prom").read_text()
    assert metrics.count("# TYPE nodecare_findings gauge") == 1
    assert 'nodecare_findings{cluster="east",playbook="diagnose",severity="error"} 1\n' in metrics
    assert 'nodecare_findings{cluster="we\\"st",playbook="diagnose",severity="error"} 0\n' in metrics
