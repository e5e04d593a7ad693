"""One finding explains another only on evidence, and never when it is ignored."""

import pytest

from tests.lab import machines
from tests.lab.dumps import save_list
from tests.lab.running import faults_in, run_module
from tests.lab.symptoms import DAY, aged, custom, node, silent, state, unschedulable

NO_ROOM = "1 Insufficient cpu"
RUNNING = [machines.node_of("set", 1), machines.machine("set", 1)]


def failed_machine(minutes, number=9, group="set", error="InsufficientInstanceCapacity"):
    status = {"phase": "Failed", "nodeRef": None, "errorMessage": error}
    return aged(machines.machine(group, number, status=status), minutes)


def asking(cpu):
    return unschedulable(30, NO_ROOM, spec={"containers": [{"name": "a", "resources": {"requests": {"cpu": cpu}}}]})


@pytest.fixture
def faults(tmp_path):
    def of(*objects, ignore=None):
        entries = [{"id": "health-machine-failed", "subject": ignore, "reason": "known"}] if ignore else []
        result = run_module(
            "diagnosis_info", must_gather=str(save_list(tmp_path, objects)), areas=["health"], ignore=entries
        )
        standing = [one for one in result["findings"] if not one.get("ignored")]
        return sorted(finding_id for finding_id, _name in faults_in({"findings": standing}))

    return of


def test_a_machine_explains_a_pod_only_if_it_was_made_for_it_and_would_take_it(faults):
    both = ["health-machine-failed", "health-pod-unschedulable"]
    assert faults(*RUNNING, failed_machine(29), asking("3")) == both[:1]
    assert faults(*RUNNING, failed_machine(90 * DAY), asking("3")) == both
    assert faults(*RUNNING, failed_machine(29), asking("1000")) == both
    assert faults(*RUNNING, failed_machine(29, group="other"), asking("3")) == both


@pytest.mark.parametrize(("minutes", "cpu"), [(90 * DAY, "1000"), (29, "3")])
def test_an_ignored_finding_explains_nothing(faults, minutes, cpu):
    assert faults(*RUNNING, failed_machine(minutes), asking(cpu), ignore="set-9") == ["health-pod-unschedulable"]


def test_a_new_failure_does_not_hide_behind_an_ignored_one_of_its_set(faults):
    objects = *RUNNING, failed_machine(90 * DAY), failed_machine(10, number=10)
    assert faults(*objects, ignore="set-9") == ["health-machine-failed"] and not faults(*objects, ignore="set-*")


@pytest.mark.parametrize(
    ("message", "count"), [("w1 is reporting NotReady", 1), ("invalid credentials for the cloud", 2)]
)
def test_a_node_that_is_down_explains_an_operator_only_if_it_names_the_node(faults, message, count):
    degraded = state("Degraded", "True", 120, message=message)
    operator = custom("config.openshift.io/v1", "ClusterOperator", "machine-api", degraded)
    assert len(faults(node("w1", silent(120)), operator)) == count
