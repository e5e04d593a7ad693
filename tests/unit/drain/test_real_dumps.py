from collections import Counter

import pytest
import yaml

from tests.lab.objects import MCO
from tests.lab.running import faults_in, run_module


def test_stuck_drains(upstream):
    findings = run_module("diagnosis_info", must_gather=str(upstream / "clusters/stuck-drains"))["findings"]
    assert Counter((one["id"], one["severity"]) for one in findings if one["area"] == "drain") == {
        ("drain-node-degraded", "error"): 7,
        ("drain-in-progress", "info"): 5,
        ("drain-foreign-cordon", "info"): 1,
        ("drain-pool-updating", "info"): 1,
    }
    (other,) = [one for one in findings if one["area"] != "drain" and one["severity"] != "info"]
    assert other["id"] == "health-node-not-ready" and "still setting up" in other["summary"]


@pytest.mark.parametrize("state", ["Working", "Degraded"])
def test_exactly_the_node_that_loses_its_cordon_is_reported(upstream, tmp_path, state):
    nodes = yaml.load((upstream / "clusters/stuck-drains/nodes.yaml").read_bytes(), yaml.CSafeLoader)
    victim = next(
        one
        for one in nodes["items"]
        if one["metadata"]["annotations"].get(f"{MCO}state") == state and one["spec"].get("unschedulable")
    )
    del victim["spec"]["unschedulable"]
    (tmp_path / "nodes.yaml").write_text(yaml.dump(nodes, Dumper=yaml.CSafeDumper))
    faults = faults_in(run_module("diagnosis_info", must_gather=str(tmp_path)))
    name = victim["metadata"]["name"]
    assert {fault for fault in faults if fault[1] == name or fault[0] == "drain-uncordoned"} == {
        ("drain-uncordoned", name)
    }


@pytest.mark.parametrize("dump", ["paused-pool", "single-node", "must-gather.bare-metal"])
def test_healthy_clusters_raise_no_alarm(upstream, dump):
    assert not faults_in(run_module("diagnosis_info", must_gather=str(upstream / "clusters" / dump)))
