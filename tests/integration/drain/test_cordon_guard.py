import pytest
from ansible_collections.nodecare.core.plugins.module_utils._areas.drain.modules import cordon_guard
from ansible_collections.nodecare.core.plugins.module_utils._domain.cordons import missing
from ansible_collections.nodecare.core.plugins.module_utils._kube.client import Client
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab.draining import cordon, cordoned, in_update, once
from tests.lab.objects import MCO, node
from tests.lab.processes import eventually


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr(cordon_guard, "CORDON_DUE_SECONDS", 0)


def test_the_operator_gets_its_time_to_cordon(lab, monkeypatch):
    for module in (cordon_guard, missing):
        monkeypatch.setattr(module, "CORDON_DUE_SECONDS", 60)
    lab.create(node("a", **in_update("draining")))
    operator = once(lambda: any(event["verb"] == "list" for event in lab.requests()), lambda: cordon(lab, "a"))
    result = lab.run("cordon_guard")
    operator.join()
    assert (result["changed"], result["recordoned"], lab.writes()) == (False, [], [])


def test_one_pass_cordons_exactly_the_nodes_that_the_operator_needs_cordoned(lab):
    for step in ("picked", "draining", "drained", "releasing"):
        lab.create(node(step, **in_update(step)))
    lab.create(node("single", **in_update("draining", controlPlaneTopology="SingleReplica")))
    lab.create(node("plain"))
    assert lab.run("cordon_guard", check=True)["recordoned"] == ["drained", "draining"]
    assert lab.run("cordon_guard", nodes=["drained"])["recordoned"] == ["drained"]
    assert lab.run("cordon_guard")["recordoned"] == ["draining"]
    assert not lab.run("cordon_guard")["changed"]
    assert lab.get(NODE, "draining")["metadata"]["annotations"][f"{MCO}desiredDrain"].startswith("drain-")


def test_an_annotation_suspends_the_guard(lab):
    lab.create(node("a", **in_update("draining")))
    lab.patch(NODE, "a", {"metadata": {"annotations": {"nodecare.core/suspend-guard": "true"}}})
    result = lab.run("cordon_guard")
    assert result["recordoned"] == [] and "suspends" in result["warnings"][0]


def test_watching_puts_the_cordon_back_each_time(lab):
    lab.create(node("a", **in_update("draining")))

    def fight():
        for _round in range(3):
            cordon(lab, "a", False)
            eventually(lambda: cordoned(lab, "a"))

    rival = once(lambda: cordoned(lab, "a"), fight)
    assert len(lab.run("cordon_guard", duration=3)["diff"]) == 4
    rival.join()


@pytest.mark.parametrize("duration", [0, 1])
def test_a_release_between_the_read_and_the_write_wins(lab, monkeypatch, duration):
    lab.create(node("a", **in_update("drained")))
    send = Client.patch

    def released_first(*arguments, **options):
        lab.patch(NODE, "a", in_update("releasing"))
        return send(*arguments, **options)

    monkeypatch.setattr(Client, "patch", released_first)
    assert lab.run("cordon_guard", duration=duration)["recordoned"] == []
    assert not cordoned(lab, "a")


def test_the_guard_ends_with_a_playbook_that_is_killed(lab):
    lab.create(node("a", **in_update("drained")))
    playbook = lab.start_playbook([{"nodecare.core.cordon_guard": {"duration": 60}}])
    eventually(lambda: cordoned(lab, "a"), 60)
    playbook.kill_and_outlast()
    cordon(lab, "a", False)
    assert not cordoned(lab, "a")
