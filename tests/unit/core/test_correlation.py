from ansible_collections.nodecare.core.plugins.module_utils._engine.correlation import correlated
from ansible_collections.nodecare.core.plugins.module_utils._model.actions import Change
from ansible_collections.nodecare.core.plugins.module_utils._model.findings import FindingType, Remedy, Subject

A, B = Subject("Node", "a"), Subject("Node", "b")


def finding(name, subject=A, severity="warning", changes=(), **links):
    kind = FindingType(name, severity, "", "")
    return kind.about(subject, f"{name}.", evidence=[f"sign of {name}"], remedy=Remedy("", changes)).linked(**links)


def remaining(*findings):
    return [one.id for one in correlated(findings).values()]


def test_a_chain_of_effects_becomes_the_evidence_of_its_first_cause():
    chain = [finding("pod", follows_from=[("agent", A)]), finding("agent", A, "error", follows_from=[("disk", None)])]
    (cause,) = correlated([*chain, finding("disk", B)]).values()
    assert (cause.id, cause.severity) == ("disk", "error")
    assert {"This also explains: pod.", "sign of agent"} < set(cause.evidence)


def test_only_a_cause_about_that_subject_counts():
    effect = finding("pod", follows_from=[("down", A)])
    assert remaining(effect, finding("down", B)) == ["pod", "down"]
    assert remaining(effect, finding("down", B, also_about=[A])) == ["down"]


def test_a_note_hides_no_fault_and_a_fix_is_never_dropped():
    fix = (Change("start", {}, (), "a", True, True),)
    assert remaining(finding("down", A, "info", explains=[("pod", A)]), finding("pod")) == ["down", "pod"]
    assert remaining(finding("down", explains=[("pod", A)]), finding("pod", changes=fix)) == ["down", "pod"]


def test_of_two_that_name_each_other_one_remains():
    assert remaining(finding("one", follows_from=[("two", A)]), finding("two", follows_from=[("one", A)])) == ["two"]
