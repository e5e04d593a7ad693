"""Who would be down, how many more nodes would help, and the loss of nodes."""

import pytest

from tests.lab.forecasts import web
from tests.lab.objects import budget, node, pod, workload
from tests.lab.running import faults_in
from tests.lab.scheduling import HOST, ZONE, offering

ZONES = {"a": "east", "b": "east", "c": "west"}
NODES = [node(name, labels={ZONE: zone}, status=offering(cpu=4)) for name, zone in ZONES.items()]


def impacts(result):
    return [(one["name"], one["ready"], one["lowest"], one["impact"]) for one in result["workloads"]]


def test_each_touched_workload_is_listed_and_the_worst_comes_first(forecast):
    result = forecast(
        *NODES,
        *(web(f"web-{number}", on) for number, on in enumerate("aab")),
        *(web(f"api-{number}", "a", "api") for number in range(3)),
        budget("api", maxUnavailable=1),
        web("db", app="db"),
        web("pinned", app="pinned", nodeSelector={HOST: "a"}),
        web("elsewhere", "b", "elsewhere"),
        pod("agent", "a", owner="DaemonSet"),
    )
    assert impacts(result) == [
        ("pinned", 1, 0, "down"),
        ("db", 1, 0, "interrupted"),
        ("web", 3, 1, "reduced"),
        ("api", 3, 2, "reduced"),
    ]


def test_a_safe_verdict_names_the_only_replica_unless_it_surges(forecast):
    objects = *NODES, web(), workload("Deployment", "web", 1)
    assert "no pod of Deployment shop/web would serve" in forecast(*objects)["nodes"][0]["reason"]
    assert impacts(forecast(*objects, surge=True)) == [("web", 1, 1, "reduced")]


def test_a_pod_that_cannot_leave_is_not_down(forecast):
    assert impacts(forecast(*NODES, web(), budget("web", minAvailable=1))) == []


@pytest.mark.parametrize(("names", "advice"), [(["a"], "Add 1 node to"), (["a", "b"], "Add 2 nodes to")])
def test_a_lack_of_room_says_how_many_nodes_would_cure_it(forecast, names, advice):
    pods = [web(f"web-{on}{number}", on, asks={"cpu": 2}) for on in "abc" for number in range(2)]
    (finding,) = forecast(*NODES, *pods, nodes=names, together=True)["findings"]
    assert finding["remedy"]["summary"].startswith(f"{advice} the pool worker")


def test_no_node_is_advised_for_a_pod_that_a_new_one_would_not_take(forecast):
    (finding,) = forecast(*NODES, web(nodeSelector={HOST: "a"}))["findings"]
    assert "to the pool" not in finding["remedy"]["summary"]


def test_in_a_loss_no_budget_or_option_holds_anything_back(forecast):
    scratch = [{"name": "tmp", "emptyDir": {}}]
    objects = *NODES, web(volumes=scratch), web("web-1", "b"), budget("web", maxUnavailable=0)
    zone = forecast(*objects, scenario="loss", selector=f"{ZONE}=east", together=True)
    assert [(one["name"], one["verdict"]) for one in zone["nodes"]] == [("a", "safe"), ("b", "safe")]
    assert impacts(zone) == [("web", 2, 0, "interrupted")]
    assert impacts(forecast(*objects, scenario="loss", selector=f"{ZONE}=east")) == [("web", 2, 1, "reduced")]


@pytest.mark.parametrize(("zone", "faults"), [("east", {("forecast-outage", "a")}), ("west", set())])
def test_the_loss_of_a_zone_may_cost_the_quorum(forecast, zone, faults):
    masters = [node(name, roles=("control-plane",), labels={ZONE: own}) for name, own in ZONES.items()]
    objects = *masters, node("d"), web(on="d")
    assert faults_in(forecast(*objects, scenario="loss", selector=f"{ZONE}={zone}", together=True)) == faults


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"selector": f"{ZONE}=north"}, "No Node matches"),
        ({"selector": "=east"}, "not a label selector"),
        ({"selector": f"{ZONE}=west", "nodes": ["a"]}, "None of a matches"),
    ],
)
def test_a_selector_that_leaves_no_node_fails(forecast, options, said):
    assert said in forecast(*NODES, web(), fails=True, **options)["msg"]
