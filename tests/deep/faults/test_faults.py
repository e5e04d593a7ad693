"""Whatever goes wrong, a run ends as an undisturbed one does, or fails clearly and the next one finishes."""

import time

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.cordons.record import cordon_managers, cordon_record
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import LEASE, NODE
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import name_of

from tests.deep.faults.kill_points import SEED, kill_points
from tests.deep.faults.runs import MODULE_RUNS, REMEDIATE_RUNS
from tests.lab.fault_proxy import FAULTS, FaultProxy

WEATHER = {
    "mixed": {"faults": FAULTS, "chance": 0.3},
    "every reply lost": {"faults": ["reply lost"], "chance": 1},
    "a rival at every write": {"faults": ["rival"], "chance": 1},
}
pytestmark = pytest.mark.timeout(900)


class Trial:
    """One staged cluster, and what must stay true of it."""

    def __init__(self, lab, run):
        lab.reset()
        run.stage(lab)
        self.lab, self.run = lab, run
        self.foreign = {node.name for node in self._nodes() if node.cordoned and not cordon_record(node)}

    def attempt(self, **weather):
        with FaultProxy(self.lab, **weather) as self.proxy:
            self.run.start(self.lab, self.proxy.kubeconfig)
            failure = self.run.finish()
        nodes = [node for node in self._nodes() if node.cordoned]
        assert self.foreign <= {node.name for node in nodes}, "a foreign cordon was lifted"
        assert all(cordon_record(node) for node in nodes if cordon_managers(node) == ["nodecare"]), "no record"
        # The server holds evictions to their budgets, so only a plain deletion could breach one.
        assert not [path for method, path in self.proxy.sent if method == "DELETE" and "/pods/" in path]
        return failure

    def finish(self):
        """An undisturbed run, with a dead run's Leases expired now instead of in 20 s."""
        for lease in self.lab.list(LEASE, "default", labels="nodecare.core/lease"):
            self.lab.patch(LEASE, name_of(lease), {"spec": {"renewTime": "2020-01-01T00:00:00.000000Z"}}, "default")
        assert self.attempt() is None

    def assert_state(self, expected):
        deadline = time.monotonic() + 10  # Stand-ins may still be reacting.
        while self.run.state(self.lab) != expected and time.monotonic() < deadline:
            time.sleep(0.1)
        assert self.run.state(self.lab) == expected

    def _nodes(self):
        return map(Node, self.lab.list(NODE))


def undisturbed_run(lab, run):
    """(the run, the state that it leaves, its number of writes)"""
    trial = Trial(lab, run)
    trial.finish()
    time.sleep(0.5)
    return run, run.state(lab), trial.proxy.writes


class Disturbances:
    """Two classes share these, so that two workers can."""

    def test_faults_on_the_way(self, lab, undisturbed, record_property):
        run, expected, _writes = undisturbed
        for number, weather in enumerate(WEATHER.values()):
            trial = Trial(lab, run)
            failure = trial.attempt(seed=f"{SEED} {run.name} {number}", **weather)
            record_property(
                "faults", {"disturbed runs": 1, "of them failed clearly": bool(failure), **trial.proxy.injected}
            )
            if failure:
                record_property("clear failure", f"{run.name}: {failure[-400:]}")
                trial.finish()
            trial.assert_state(expected)

    def test_a_restart_of_the_api_server(self, lab, undisturbed, record_property):
        run, expected, writes = undisturbed
        trial = Trial(lab, run)
        if trial.attempt(after_write=lambda count: count == 1 and lab.control_plane.restart_api_server()):
            trial.finish()
        trial.assert_state(expected)
        record_property("faults", {"restarts": min(writes, 1)})

    def test_killed_at_a_write(self, lab, undisturbed, record_property):
        run, expected, writes = undisturbed
        for fatal in kill_points(run.name, writes):
            trial = Trial(lab, run)
            outcome = trial.attempt(after_write=lambda count, fatal=fatal: count == fatal and run.kill())
            trial.finish()
            trial.assert_state(expected)
            record_property("faults", {"kills": outcome == "killed"})


class TestModules(Disturbances):
    @pytest.fixture(scope="class", params=MODULE_RUNS, ids=lambda run: run.name)
    @staticmethod
    def undisturbed(request, running_lab):
        return undisturbed_run(running_lab, request.param)


class TestRemediate(Disturbances):
    @pytest.fixture(scope="class", params=REMEDIATE_RUNS, ids=lambda run: run.name)
    @staticmethod
    def undisturbed(request, running_lab):
        return undisturbed_run(running_lab, request.param)
