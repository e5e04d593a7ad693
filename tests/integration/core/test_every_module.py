"""What holds for each module that changes a cluster, shown by the API server's audit log."""

import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._ansible.cluster_module import ClusterModule

from tests.lab.incidents import all_scenarios
from tests.lab.manual import public_modules

SCENARIOS = all_scenarios()


def test_every_changing_module_has_a_scenario():
    declared = {name: module.MODULE for name, module in public_modules().items()}
    changing = {name for name, module in declared.items() if isinstance(module, ClusterModule) and module.changes}
    assert changing == {scenario.module for scenario in SCENARIOS}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.module)
def test_check_mode_stores_nothing_and_a_second_run_sends_no_write(lab, scenario):
    scenario.stage(lab)
    before = scenario.state(lab)
    lab.forget_requests()
    planned = lab.run(scenario.module, check=True, **scenario.arguments)
    assert planned["changed"] and planned["diff"] and not lab.writes() and scenario.state(lab) == before

    done = lab.run(scenario.module, **scenario.arguments)
    assert done["changed"] and scenario.state(lab) != before
    assert not {"skipped", "results"} & set(done) and lab.login()["api_key"] not in json.dumps(done)

    lab.forget_requests()
    assert not lab.run(scenario.module, **scenario.arguments)["changed"]
    assert not [write for write in lab.writes() if scenario.module != "node_lease"]
