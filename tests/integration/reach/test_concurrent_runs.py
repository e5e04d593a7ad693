import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import LEASE, NODE
from ansible_collections.nodecare.core.plugins.module_utils._kube.watch import Watches

from tests.lab.draining import cordon, cordoned, in_update, pods_on
from tests.lab.objects import node, pod
from tests.lab.processes import eventually
from tests.lab.standins.kubelet import Kubelet

NAMES = ["n1", "n2", "n3", "n4", "n5", "n6"]


@pytest.fixture
def kubelet(lab):
    for name in NAMES:
        lab.create(node(name))
        lab.create(pod(f"on-{name}", name))
    return lab.start(Kubelet())


@pytest.fixture
def most_cordoned(lab, kubelet):
    """Gives the largest number of nodes that have been cordoned at one moment."""
    counts, done = [0], threading.Event()
    with Watches(lab.client) as watches:
        view = watches.add(NODE)

        def count():
            while not done.is_set():
                watches.wait(0.05)
                counts.append(sum(bool(raw["spec"].get("unschedulable")) for raw in view.values()))

        threading.Thread(target=count, daemon=True).start()
        yield lambda: max(counts)
        done.set()


def leases(lab):
    return lab.list(LEASE, "default", labels="nodecare.core/lease")


@pytest.mark.parametrize(("limit", "admitted"), [("1", 1), ("50%", 3)])
def test_of_six_racing_drains_only_as_many_as_the_limit_go_ahead(lab, most_cordoned, limit, admitted):
    def drain(name):
        return lab.run("node_drain", name=name, max_unavailable=limit, room_timeout=1, fails=None)

    with ThreadPoolExecutor(6) as runs:
        refusals = [result.get("refusal") for result in runs.map(drain, NAMES)]
    assert refusals.count(None) == admitted == most_cordoned()
    assert refusals.count("max-unavailable") == 6 - admitted and not leases(lab)


@pytest.mark.parametrize("options", [{}, {"max_unavailable": "3"}, {"override": ["max-unavailable"]}], ids=str)
def test_of_racing_drains_of_the_control_plane_only_one_goes_ahead(lab, most_cordoned, options):
    masters = [
        lab.create(node(f"master-{number}", roles=("control-plane",)))["metadata"]["name"] for number in range(3)
    ]
    with ThreadPoolExecutor(3) as runs:
        results = list(runs.map(lambda name: lab.run("node_drain", name=name, fails=None, **options), masters))
    assert sorted(result.get("refusal", "") for result in results) == ["", "control-plane-down", "control-plane-down"]
    assert most_cordoned() == 1 and not leases(lab)


def test_a_request_is_admitted_whole_or_not_at_all(lab, kubelet):
    cordon(lab, "n6")
    refused = lab.run("node_drain", name=["n1", "n2"], max_unavailable="2", room_timeout=0, fails=True)
    assert "asks for 2 at once and n6 is cordoned" in refused["msg"] and not lab.writes()
    assert [one["state"] for one in refused["nodes"]] == ["untouched", "untouched"]


def test_two_playbooks_take_turns_also_when_one_is_killed(lab, kubelet, most_cordoned):
    kubelet.dead_nodes.update(NAMES)
    runs = {
        name: lab.start_playbook("drain_nodes", variables={"nodecare_nodes": name, "nodecare_room_timeout": 120})
        for name in ("n1", "n2")
    }
    (first,) = eventually(lambda: [name for name in runs if cordoned(lab, name)], 90)
    (second,) = set(runs) - {first}
    eventually(lambda: "must wait" in (runs[second].folder / "stderr").read_text(), 90)
    runs[first].kill_and_outlast()
    kubelet.dead_nodes.clear()

    lab.run("node_cordon", name=first, state="uncordoned")
    assert "DRAINED" in runs[second].finish().stderr
    assert most_cordoned() == 1 and not pods_on(lab, second)


def test_nodes_that_are_down_count_and_are_themselves_exempt(lab, kubelet):
    lab.create(node("sick", ready="False"))
    lab.create(node("other-pool", labels={"eks.amazonaws.com/nodegroup": "gpu"}))
    limited = {"max_unavailable": "1", "room_timeout": 0}
    assert "sick is not Ready" in lab.run("node_drain", name="n1", fails=True, **limited)["msg"]
    cordon(lab, "n2")
    lab.run("node_drain", name=["sick", "other-pool"], **limited)
    lab.patch(NODE, "n3", in_update("drained"))
    assert lab.run("cordon_guard")["recordoned"] == ["n3"]


def test_a_lease_lasts_as_long_as_its_playbook_and_no_longer(lab, kubelet):
    run = lab.start_playbook([{"nodecare.core.node_lease": {"name": "n1", "duration": 8}}, {"pause": {"seconds": 99}}])
    acquired = eventually(lambda: leases(lab), 60)[0]["spec"]["renewTime"]
    eventually(lambda: leases(lab)[0]["spec"]["renewTime"] > acquired)
    assert not lab.run("node_lease", name="n1", state="absent")["changed"]
    assert "claimed by a run" in lab.run("node_lease", name="n2", room_timeout=0, fails=True)["msg"]
    run.kill()

    taken = lab.run("node_lease", name="n2", timeout=60)
    assert not lab.run("node_lease", name="n2", holder=taken["holder"])["changed"]
    assert lab.run("node_lease", name="n2", holder=taken["holder"], state="absent")["changed"]
