"""An API-only diagnosis of a large cluster, as the whole playbook, against merely fetching its nodes and pods."""

import json
import statistics
from concurrent.futures import ThreadPoolExecutor

from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import DEFAULT_NAMES
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD

from tests.lab.lab import Lab
from tests.lab.running import Playbook

from . import Row, faster
from ._fleet import PODS_PER_NODE, fleet_node, fleet_pod
from ._peers import kubectl, kubernetes_core, timed, timed_playbook


def stage(lab, nodes):
    def create_pod(number):
        wanted = fleet_pod(number)
        del wanted["metadata"]["uid"]
        wanted["status"]["startTime"] = wanted["metadata"].pop("creationTimestamp")
        lab.create(wanted)

    lab.control_plane.stop_controllers()
    with ThreadPoolExecutor(8) as senders:
        list(senders.map(lambda number: lab.create(fleet_node(number)), range(nodes)))
        list(senders.map(create_pod, range(nodes * PODS_PER_NODE)))


def bare_reads(lab):
    for path in ("/api/v1/nodes", lab.client.path(POD)):
        page = {"metadata": {"continue": ""}}
        while "continue" in page["metadata"]:
            page = lab.client.transport.request(
                "GET", path, {"limit": 500, "continue": page["metadata"]["continue"]}
            ).json()


def cost_of_health(lab, case):
    """In turns, and the best of each, as the difference is smaller than a busy machine's noise."""
    others = [name for name in DEFAULT_NAMES if name != "health"]

    def seconds(areas):
        variables = {"nodecare_areas": areas}
        return timed_playbook(Playbook("diagnose", lab.folder, variables=variables, environment=lab.environment()))[0]

    rounds = [(seconds(others), seconds(list(DEFAULT_NAMES))) for _round in range(5)]
    without, with_it = map(min, zip(*rounds))
    figure = f"{with_it:.2f} s, {with_it / without - 1:.0%} more than without the area health"
    return Row(case, figure, "at most 15%", with_it <= 1.15 * without)


def live(lab):
    stage(lab, 500)
    case = "500 nodes, 15,000 pods"
    tasks = [{"kubernetes.core.k8s_info": {"kind": kind}} for kind in ("Node", "Pod")]
    environment = kubernetes_core()

    def diagnose():
        played = lab.playbook("diagnose")
        assert played.report["cluster"]["nodes"] == 500 and not played.faults(), played.stderr

    def fetch():
        assert kubectl(lab, "get", "nodes,pods", "-A", "-o", "json")

    tools = (diagnose, fetch, lambda: lab.playbook(tasks, environment=environment), lambda: bare_reads(lab))
    rounds = [[timed(tool)[0] for tool in tools] for _round in range(3)]
    ours, command, module, bare = map(statistics.median, zip(*rounds))
    yield faster(case, ours, "kubectl get", command, 4)
    yield faster(case, ours, "k8s_info", module, 3)
    yield Row(case, f"bare paged reads: {bare:.2f} s")
    yield cost_of_health(lab, case)

    seconds, _megabytes, played = timed_playbook(Playbook("forecast", lab.folder, environment=lab.environment()))
    assert [node["verdict"] for node in played.report["forecast"]] == ["safe"] * 500, played.stderr
    yield Row(
        case,
        f"forecast of each node: {seconds:.2f} s, {seconds / ours:.2f}x diagnose",
        "at most 2x",
        seconds <= 2 * ours,
    )


def from_a_dump(folder, nodes):
    with open(folder / "dump.json", "w") as dump:
        dump.write('{"apiVersion": "v1", "items": [\n')
        dump.writelines(json.dumps(fleet_node(number)) + ",\n" for number in range(nodes))
        dump.writelines("," * bool(n) + json.dumps(fleet_pod(n)) + "\n" for n in range(nodes * PODS_PER_NODE))
        dump.write('], "kind": "List"}')
    seconds, megabytes, played = timed_playbook(
        Playbook("diagnose", folder, variables={"nodecare_must_gather": dump.name})
    )
    assert played.report["cluster"]["nodes"] == nodes and not played.faults(), played.stderr
    return seconds, megabytes


def measure():
    with Lab() as lab:
        small, large = (from_a_dump(lab.new_folder(), nodes) for nodes in (500, 5000))
        case, growth = "5,000 nodes, 150,000 pods, from JSON", large[0] / small[0]
        yield Row(case, f"{large[0]:.1f} s, {growth:.1f}x the time for a tenth", "at most 10x", growth <= 10)
        yield Row(case, f"{large[1]:.0f} MB", "under 1 GB", large[1] < 1000)
        yield from live(lab)
