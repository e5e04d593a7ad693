"""Draining pods that take 1 s to stop: the whole drain_nodes playbook against kubectl, k8s_drain and bare API calls."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from ansible_collections.nodecare.core.plugins.module_utils._kube.eviction import Answer, evict
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE, POD
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import is_terminating
from ansible_collections.nodecare.core.plugins.module_utils._kube.watch import Watches

from tests.lab.draining import add_budget, cordon, cordoned, deploy_on, in_update, pods_on
from tests.lab.lab import Lab
from tests.lab.objects import node
from tests.lab.processes import eventually
from tests.lab.standins.kubelet import Kubelet

from . import Row, faster
from ._peers import kubectl, kubernetes_core, timed

ROUNDS = 3


def ours(lab):
    return not lab.playbook("drain_nodes", variables={"nodecare_nodes": "a"}).status


def with_kubectl(lab):
    return kubectl(lab, "drain", "a", "--ignore-daemonsets", "--timeout=200s")


def k8s_drain(lab):
    options = {"name": "a", "delete_options": {"ignore_daemonsets": True, "wait_timeout": 200}}
    tasks = [{"kubernetes.core.k8s_drain": options}]
    return not lab.playbook(tasks, environment=kubernetes_core(), fails=None).status


def floor(lab):
    def until_accepted(pod):
        while evict(lab.client, pod).answer not in (Answer.ACCEPTED, Answer.GONE):
            time.sleep(0.02)

    cordon(lab, "a")
    under_a_budget = lab.request("GET", "/apis/policy/v1/poddisruptionbudgets")["items"]
    with Watches(lab.client) as watches, ThreadPoolExecutor(1 if under_a_budget else 16) as senders:
        pods = watches.add(POD, fields="spec.nodeName=a")
        list(senders.map(until_accepted, list(pods.values())))
        return watches.until(lambda: not pods, 200)


def stage(lab, pods, budget=False):
    lab.reset()
    for name in ("a", "b"):
        lab.create(node(name))
    lab.start(Kubelet(stop_seconds=1))
    deploy_on(lab, "a", "web", pods)
    if budget:
        add_budget(lab, "web", maxUnavailable=1)
    time.sleep(1)


def median_seconds(lab, tools, **case):
    """In turns, since a shared machine's speed drifts. None for a tool that fails."""

    def seconds_of(tool):
        stage(lab, **case)
        seconds, succeeded = timed(lambda: tool(lab))
        return seconds if succeeded and not pods_on(lab, "a") else None

    rounds = [[seconds_of(tool) for tool in tools] for _round in range(ROUNDS)]
    return [None if None in times else statistics.median(times) for times in zip(*rounds)]


def fight(lab, name, tool):
    stage(lab, 60)
    with Watches(lab.client) as watches, ThreadPoolExecutor(1) as background:
        pods = watches.add(POD, fields="spec.nodeName=a")
        succeeded = background.submit(tool, lab)
        watches.until(lambda: any(map(is_terminating, pods.values())), 60)
        cordon(lab, "a", False)
    left, held = len(pods_on(lab, "a")), cordoned(lab, "a")
    outcome = f"{'success' if succeeded.result() else 'failure'}, {left} pods left, {'' if held else 'not '}cordoned"
    target = "empty and cordoned" if tool is ours else ""
    return Row(f"60 pods, uncordoned mid-drain: {name}", outcome, target, not target or (held and not left))


def recordon(lab):
    lab.reset()
    lab.create(node("a", **in_update("draining")))
    guard = lab.start_playbook([{"nodecare.core.cordon_guard": {"duration": 60}}])
    eventually(lambda: cordoned(lab, "a"), 60)
    times = []
    with Watches(lab.client) as watches:
        nodes = watches.add(NODE)
        for _round in range(31):
            started = time.monotonic()
            lifted = int(lab.patch(NODE, "a", {"spec": {"unschedulable": None}})["metadata"]["resourceVersion"])
            assert watches.until(lambda lifted=lifted: int(nodes["a"]["metadata"]["resourceVersion"]) > lifted, 10)
            times.append(1000 * (time.monotonic() - started))
            time.sleep(0.05)
    guard.kill()
    median = statistics.median(times)
    return Row("a lifted cordon is back", f"{median:.0f} ms at the median", "within 100 ms", median <= 100)


def large_drain(lab):
    case = "250 pods"
    seconds, calls, module, command = median_seconds(lab, (ours, floor, k8s_drain, with_kubectl), pods=250)
    empty = statistics.median(timed(lambda: lab.playbook([{"ansible.builtin.meta": "noop"}]))[0] for _ in range(ROUNDS))
    least = f"bare API calls ({calls:.2f} s) and an empty playbook ({empty:.2f} s)"
    figure = f"{seconds:.2f} s, {seconds / (calls + empty):.2f}x {least}"
    yield Row(case, figure, "at most 1.2x", seconds <= 1.2 * (calls + empty))
    yield faster(case, seconds, "k8s_drain", module, 2)
    yield Row(case, f"kubectl: {command:.2f} s")


def drain_under_a_budget(lab):
    case = "12 pods, maxUnavailable 1"
    seconds, module, command = median_seconds(lab, (ours, k8s_drain, with_kubectl), pods=12, budget=True)
    yield faster(case, seconds, "kubectl", command, 4)
    yield Row(case, f"k8s_drain: {f'{module:.2f} s' if module else 'fails'}")


def measure():
    kubernetes_core()
    # As in a real cluster. Unthrottled, the controllers spend both cores on replacing the evicted pods.
    with Lab(stock_rate_limits=True) as lab:
        for name, tool in (("nodecare", ours), ("kubectl", with_kubectl), ("k8s_drain", k8s_drain)):
            yield fight(lab, name, tool)
        yield from large_drain(lab)
        yield from drain_under_a_budget(lab)
        yield recordon(lab)
