"""Which changes a run may make, and how it judges them afterwards."""

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.findings import Change, FindingType, Remedy, Subject
from ansible_collections.nodecare.core.plugins.plugin_utils._plan import make_plan
from ansible_collections.nodecare.core.plugins.plugin_utils._report import build_report, why_it_fails

SETTINGS = {
    "purpose": "remediate",
    "allow": ["reboot"],
    "approved": None,
    "planned": [],
    "manifests_dir": None,
    "target": {},
    "inventories": [],
}
REBOOT = Remedy("Reboot it.", (Change("reboot", {}, ("reboot",), "a", on_node=True, cures=True),))
FINDING = (
    FindingType("hugepages-x", "warning", "", "")
    .about(Subject("Node", "a"), "", evidence=[], remedy=REBOOT)
    .to_json("hugepages", "id")
)


def diagnosis(findings=(FINDING,), **more):
    return {
        "findings": findings,
        "skipped_checks": [],
        "scope": None,
        "node_hosts": {"a": "host-a"},
        "cluster": {"live": True},
        **more,
    }


@pytest.mark.parametrize(
    ("settings", "seen", "why"),
    [
        ({"allow": []}, {}, "add reboot to nodecare_allow"),
        ({"approved": []}, {}, "not approved"),
        ({}, {"scope": ["b"]}, "beyond the nodes"),
        ({}, {"node_hosts": {}}, "no reachable host"),
    ],
)
def test_a_change_is_withheld_with_the_reason(settings, seen, why):
    plan = make_plan({**SETTINGS, **settings}, diagnosis(**seen))
    assert not plan["hosts"] and why in plan["withheld"][FINDING["key"]]


@pytest.mark.parametrize(
    ("after", "failure"),
    [
        (diagnosis([]), None),
        (diagnosis(), "did not hold"),
        (diagnosis([], skipped_checks=[{"area": "hugepages", "check": "x", "reason": "Gone."}]), "not be confirmed"),
        ({"failed": True, "msg": "No API."}, "not be confirmed"),
    ],
)
def test_only_a_second_look_proves_a_fix(after, failure):
    report = build_report(SETTINGS, diagnosis(), make_plan(SETTINGS, diagnosis()), after, [], False)
    assert report["fixed"] == ([] if failure else [FINDING])
    assert failure in why_it_fails(report, []) if failure else not why_it_fails(report, [])


@pytest.mark.parametrize(
    ("fail_on", "fails"), [("error", False), ("warning", True), ("drift", False), ("skipped", False)]
)
def test_fail_on(fail_on, fails):
    assert bool(why_it_fails(build_report(SETTINGS, diagnosis(), {}, None, [], False), [fail_on])) == fails


def test_an_approved_key_that_fits_nothing_is_reported():
    settings = {**SETTINGS, "approved": [FINDING["key"], "0badc0de"]}
    report = build_report(settings, diagnosis(), make_plan(settings, diagnosis()), None, [], True)
    assert report["unused_approvals"] == ["0badc0de"]
