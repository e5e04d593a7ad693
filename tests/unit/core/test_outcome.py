"""Which changes a run may make, and how it judges them afterwards."""

from dataclasses import replace

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._areas.hugepages.actions import (
    Reboot,
    RemoveResources,
    WriteKernelArguments,
)
from ansible_collections.nodecare.core.plugins.module_utils._engine.planning import plan
from ansible_collections.nodecare.core.plugins.module_utils._engine.role_input import for_repairs
from ansible_collections.nodecare.core.plugins.module_utils._engine.verification import Failure, verify
from ansible_collections.nodecare.core.plugins.module_utils._model.diagnosis import (
    ClusterSummary,
    Diagnosis,
    Reported,
    SkippedCheck,
)
from ansible_collections.nodecare.core.plugins.module_utils._model.findings import FindingType, Reach, Remedy, Subject
from ansible_collections.nodecare.core.plugins.module_utils._model.plan import Plan
from ansible_collections.nodecare.core.plugins.module_utils._model.scope import Member, Scope
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import Host, NodeSettings, Purpose, Settings

from tests.lab.counting import calls_made


def reported(name, change, cluster_id="id", **remedy):
    found = FindingType("hugepages-x", "warning", "", "").about(
        Subject("Node", name), "", evidence=[], remedy=Remedy("Do it.", (change,), **remedy)
    )
    return Reported.of(found, "hugepages", cluster_id)


def rebooting(name, **more):
    return reported(name, Reboot([], {}, []).change(name), **more)


def allowing(*consents, **more):
    return NodeSettings(allow=consents, **more)


def with_hosts(without_host=(), **own):
    hosts = {f"host-{name}": Host(own=settings) for name, settings in own.items()}
    return Settings(Purpose.REMEDIATE, hosts=hosts, without_host=allowing(*without_host))


FINDING = rebooting("a")
SETTINGS = with_hosts(a=allowing("reboot"))
POOLS = {"a": "test", "b": "prod", "c": "prod"}


def diagnosis(findings=(FINDING,), skipped=(), hosts="ab", **scope):
    members = {name: Member(name, f"host-{name}" if name in hosts else None, pool) for name, pool in POOLS.items()}
    scope = {"reachable": {name: f"host-{name}" for name in hosts}, **scope}
    return Diagnosis(ClusterSummary("id", 3, "", True), findings, skipped, Scope(members, **scope))


def outcome(settings=SETTINGS, before=None, after=None, **more):
    before = before or diagnosis()
    return verify(settings, before, plan(before, settings), after, **more)


@pytest.mark.parametrize(
    ("settings", "seen", "why"),
    [
        (with_hosts(a=allowing()), {}, "add reboot to nodecare_allow"),
        (with_hosts(("reboot",), a=allowing(), b=allowing("reboot")), {}, "add reboot to nodecare_allow"),
        (replace(SETTINGS, approved=()), {}, "not approved"),
        (SETTINGS, {"nodes": frozenset("b")}, "beyond the nodes"),
        (SETTINGS, {"reachable": {}}, "not a reachable host"),
    ],
)
def test_a_change_is_withheld_with_the_reason(settings, seen, why):
    made = plan(diagnosis(**seen), settings)
    assert not made.hosts and why in made.withheld[FINDING.identity]


def test_each_node_has_its_own_host_s_consent_and_options():
    settings = with_hosts(a=allowing("reboot", delete_emptydir_data=True), b=allowing("reboot"))
    drains = for_repairs(plan(diagnosis([rebooting("a"), rebooting("b")]), settings))["drains"]["per_node"]
    assert {name: own["delete_emptydir_data"] for name, own in drains.items()} == {"a": True, "b": False}


@pytest.mark.parametrize(
    ("reach", "localhost", "objecting"),
    [
        (Reach(pools=("test",)), (), "add roll_pool to nodecare_allow"),
        (Reach(pools=("prod",)), (), "for c too"),
        (Reach(pools=("prod",)), ("roll_pool",), None),
        (Reach(nodes=("b",)), (), None),
        (Reach(), ("roll_pool",), "for a too"),
    ],
)
def test_a_change_that_reaches_several_nodes_needs_the_consent_of_all(reach, localhost, objecting):
    finding = reported("config", WriteKernelArguments({"pool": "x"}).change(), reach=reach)
    made = plan(diagnosis([finding]), with_hosts(localhost, a=allowing(), b=allowing("roll_pool")))
    assert objecting in made.withheld[finding.identity] and not made.cluster if objecting else made.cluster


def test_a_wide_change_lifts_only_the_refusals_that_all_its_nodes_lift():
    finding = reported("config", WriteKernelArguments({"pool": "x"}).change(), reach=Reach(nodes=("a", "b")))
    settings = with_hosts(a=allowing("roll_pool", override=("x", "y")), b=allowing("roll_pool", override=("y",)))
    (stage,) = for_repairs(plan(diagnosis([finding]), settings))["cluster"]
    assert stage["steps"]["pool_kernel_arguments"][0]["override"] == ["y"]


@pytest.mark.parametrize(("cluster_id", "made"), [("id", True), ("", True), ("another", False)])
def test_a_key_approves_its_change_in_its_cluster_or_from_a_dump_that_names_none(cluster_id, made):
    settings = replace(SETTINGS, approved=(rebooting("a", cluster_id=cluster_id).key,))
    report = outcome(settings, check_mode=True)
    assert bool(report.planned) == made and bool(report.unused_approvals) != made


@pytest.mark.parametrize(
    ("after", "failures", "failure", "result"),
    [
        (diagnosis([]), [], None, "fixed"),
        (diagnosis(), [], "did not hold", "failed"),
        (diagnosis([], [SkippedCheck("x", "hugepages", "Gone.")]), [], "not be confirmed", "failed"),
        (None, [Failure("The changes could not be confirmed. No API.")], "not be confirmed", "findings"),
    ],
)
def test_only_a_second_look_proves_a_fix(after, failures, failure, result):
    report = outcome(after=after, failures=failures)
    assert report.fixed == ([] if failure else [FINDING]) and report.nodes[0].result == result
    assert failure in report.why_it_fails() if failure else not report.why_it_fails()


def test_a_failure_on_one_node_gives_each_node_its_result():
    settings = with_hosts(**dict.fromkeys("abc", allowing("reboot")))
    before = diagnosis([rebooting(name) for name in "abc"], hosts="abc")
    after = diagnosis([rebooting(name) for name in "bc"], hosts="abc")
    report = outcome(settings, before, after, failures=[Failure("It hung.", "host-b")])
    assert [(node.name, node.result) for node in report.nodes] == [("a", "fixed"), ("b", "failed"), ("c", "not_begun")]


@pytest.mark.parametrize(
    ("fail_on", "fails"), [("error", False), ("warning", True), ("drift", False), ("skipped", False)]
)
def test_fail_on(fail_on, fails):
    assert bool(verify(replace(SETTINGS, fail_on=(fail_on,)), diagnosis(), Plan()).why_it_fails()) == fails


def test_an_approved_key_that_fits_nothing_is_reported():
    report = outcome(replace(SETTINGS, approved=(FINDING.key, "0badc0de")), check_mode=True)
    assert report.unused_approvals == ["0badc0de"]


def test_settings_and_a_diagnosis_come_back_whole_from_json():
    settings = replace(SETTINGS, nodes=("a",), approved=(), limit=("host-a",), desired={"placement": {"infra": []}})
    assert Settings.from_json(settings.to_json()) == settings
    assert Diagnosis.from_json(diagnosis().to_json()).to_json() == diagnosis().to_json()


def test_planning_and_judging_take_linear_work():
    def work(count):
        names = [f"n{number}" for number in range(count)]
        findings = [reported(name, RemoveResources(name, ["x"]).change(name)) for name in names]
        findings += [reported(f"c-{name}", WriteKernelArguments({"name": name}).change()) for name in names]
        before = replace(diagnosis(findings), scope=Scope({name: Member(name) for name in names}))
        settings = replace(with_hosts(("roll_pool",)), approved=tuple(finding.key for finding in findings))
        return calls_made(lambda: (for_repairs(plan(before, settings)), outcome(settings, before, before)))

    assert work(400) < 4.4 * work(100)
