"""From a finding down to the things that it depends on, and what each of those says."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...._domain.ages import MINUTE, is_false
from ...._domain.causes.catalogue import CAUSES, recognise, recognise_in_a_pod
from ...._domain.causes.errors import lines_of_note, most_telling, shape_of
from ...._domain.causes.quoting import excerpt
from ...._domain.events import words_of
from ...._domain.machines import CAPI_MACHINES
from ...._domain.observation import PODS_BY_NODE, Observer
from ...._domain.outages import up_since
from ...._domain.pod_states import (
    container_statuses,
    describe_state,
    last_exit,
    manages_nodes,
    serves_its_node,
    serves_the_network,
    waits_of,
)
from ...._domain.troubles import TROUBLED, events_of, node_events_of
from ...._kube.lookup import list_if_possible
from ...._kube.objects import condition, full_name, holds, name_of, namespace_of, subject_of
from ...._kube.pods import is_active, is_daemon, is_mirror, node_name_of, workload_of
from ...._kube.quantities import requests_of
from ...._model.cause import Cause, Topic
from ...._model.data import Json, dig
from ...._model.findings import Finding, Subject
from ..checks import findings
from ..checks.inputs import HOSTS
from ..model import kinds

_MOST_NODES = 2
_MOST_AGENTS = 3
_STORAGE_AGENT = re.compile(r"csi|longhorn|rook|openebs|portworx|trident|topolvm|lvms|linstor")
_STORAGE_CONTROLLER = re.compile(r"csi-.*controller|csi-(?:\w+-)?(?:attacher|provisioner)|trident-controller")
_VOLUME = re.compile(r"pvc-[\da-f-]{36}")
_A_MERE_COUNT = re.compile(r"\d+ of \d+ completed")
_DEVICE_AGENT = re.compile(r"device-plugin|nvidia|gpu|sriov|virt-handler|neuron")
_CONFIG_AGENT = re.compile(r"machine-config-daemon")
_MACHINE_CONTROLLER = re.compile(r"machine-api-controllers|karpenter|^cap[a-z]{1,3}-.*controller|^metal3-")
_DRAINS_OPERATOR = re.compile(r"longhorn-manager")
# Every distribution has units that fail and harm nothing, such as a message of the day.
_SERVES_KUBERNETES = re.compile(
    r"(?i)kube|k3s|rke2|cri|container|docker|network(?!d?-wait|manager-wait)|ovs|vswitch|nodeip|resolv|dns|firewall|tables|iscsi|multipath"
    r"|nvme|rpc|nfs|nvidia|sysctl|modules-load|ostree|machine-config|nodeadm|cloud-(?:init|final)|chrony|\.mount$"
)
_OPERATOR_PODS = {
    "node-tuning": "cluster-node-tuning-operator",
    "machine-config": "machine-config-(?:operator|controller)",
    "machine-api": "machine-api-(?:operator|controllers)",
    "machine-approver": "machine-approver",
    "cluster-autoscaler": "cluster-autoscaler",
    "control-plane-machine-set": "control-plane-machine-set-operator",
    "network": "network-operator",
}
# What a node's own logs may be blamed for, by where the symptom leads.
_TOPICS = {
    "node": (Topic.STARTUP, Topic.NODE, Topic.KERNEL, Topic.SANDBOX),
    "network": (Topic.STARTUP, Topic.NODE, Topic.SANDBOX, Topic.PULL),
    "storage": (Topic.VOLUME, Topic.KERNEL),
    "devices": (Topic.KERNEL, Topic.DAEMON),
    "config": (Topic.DAEMON,),
}


@dataclass
class Clue:
    source: str  # A phrase that can follow "in".
    text: str
    known: Cause | None


@dataclass
class Step:
    """One thing in the chain."""

    label: str
    state: str  # A phrase that can follow "is".
    is_failing: bool  # Its own errors then count, also those that no entry knows.
    clues: list[Clue] = field(default_factory=list)
    node: str | None = None
    pod: Json | None = None  # Its log is to be read.
    peer: Json | None = None  # A healthy pod of the same workload, whose lines are noise.
    must_name: str | None = None  # Of a log about many things, only lines with this word count.
    topic: Topic | None = None  # A known cause of this topic counts without that word.
    command: str | None = None
    parent: Step | None = None


class Chains:
    def __init__(self, observer: Observer) -> None:
        self._observer, self._events, self._node_events = observer, events_of(observer), node_events_of(observer)
        self._nodes = {node.name: node for node in observer.nodes}
        self._pods_on = observer.optional(PODS_BY_NODE) or {}
        self._hosts = observer.optional(HOSTS) or {}

    def nodes_of(self, finding: Finding) -> list[str]:
        subjects = (finding.subject, *finding.links.also_about)
        own = [finding.subject.name] if finding.subject.kind == "Profile" else []
        named = [subject.name for subject in subjects if subject.kind == "Node"]
        of_pods = [node_name_of(self._pods[subject]) for subject in subjects if subject in self._pods]
        return [name for name in dict.fromkeys([*own, *named, *of_pods]) if name]

    def below(self, finding: Finding) -> list[Step]:
        subject, lead = finding.subject, finding.cause.leads_to if finding.cause else None
        subjects = (subject, *finding.links.also_about)
        names = self.nodes_of(finding)[:_MOST_NODES]
        if finding.id == "startup-volume-error":
            lead = "storage"
        if subject.kind in ("Machine", "NodeClaim"):
            return [
                *self._infrastructure(subject),
                *self._metal_hosts(subject),
                *(replace(step, topic=Topic.MACHINE) for step in self._controllers(_MACHINE_CONTROLLER, subject.name)),
            ]
        if subject.kind == "ClusterOperator":
            return self._controllers(re.compile(_OPERATOR_PODS.get(subject.name, "$^")))
        if subject.kind == "NodeNetworkConfigurationPolicy":
            return list(self._enactments(subject))
        if subject.kind == "Profile":
            return [replace(step, is_failing=True) for step in self._agents(subject.name, re.compile("^tuned$"))]
        if finding.id == "drain-blocked":
            return [replace(step, must_name=subject.name) for step in self._agents(subject.name, _DRAINS_OPERATOR)]
        if finding.id == "drain-node-degraded":
            return self._on_node(subject.name, "config")
        if finding.type is findings.UNSCHEDULABLE:
            return self._device_agents(finding) if lead == "devices" else []
        own = [self._pods[one] for one in subjects if one in self._pods and node_name_of(self._pods[one])]
        steps = [step for pod in own[:_MOST_NODES] for step in self._from_pod(pod)]
        if lead == "storage" and (volume := _VOLUME.search(" ".join(finding.evidence))):
            steps += self._storage_pods(names, volume[0])
        if finding.type is findings.TAINTED:
            steps += self._controllers(re.compile("cloud-controller|cloud-node-manager|-ccm"), subject.name)
        if lead or finding.type in (findings.TAINTED, findings.CONDITION, findings.FLAPPING, *findings.NODE_DOWN):
            steps += [step for name in names for step in self._on_node(name, lead or "node")]
        return steps

    @cached_property
    def _pods(self) -> dict[Subject, Json]:
        """Only those in trouble: a healthy cluster's pods are many."""
        troubled = self._observer.optional(TROUBLED)
        pods = (*troubled.pending, *troubled.unready, *troubled.terminating, *troubled.failed) if troubled else ()
        return {subject_of(pod): pod for pod in pods}

    def _on_node(self, name: str, lead: str) -> list[Step]:
        node = self._nodes.get(name)
        steps = [self._of_host(name, lead)] + [self._of_unit(name, unit) for unit in self._units(name, lead)]
        if node and node.silent:
            return steps  # Its pods' states are those from before.
        pattern = {"storage": _STORAGE_AGENT, "devices": _DEVICE_AGENT, "config": _CONFIG_AGENT}.get(lead)
        if lead == "network":
            agents = [pod for pod in self._pods_on.get(name, ()) if serves_the_network(pod) and is_active(pod)]
            proxies = [pod for pod in self._failing_on(name) if workload_of(pod).name == "kube-proxy"]
            return steps + self._steps_of([*agents, *proxies])
        if pattern:
            return steps + self._agents(name, pattern)
        return steps + self._steps_of([pod for pod in self._failing_on(name) if serves_its_node(pod)])

    def _failing_on(self, name: str) -> list[Json]:
        return [pod for pod in self._pods_on.get(name, ()) if is_active(pod) and not holds(pod, "Ready")]

    def _agents(self, name: str, pattern: re.Pattern[str]) -> list[Step]:
        on_it = (pod for pod in self._pods_on.get(name, ()) if is_daemon(pod) and is_active(pod))
        return self._steps_of([pod for pod in on_it if pattern.search(workload_of(pod).name)])

    def _steps_of(self, pods: Sequence[Json]) -> list[Step]:
        failing_first = sorted(pods, key=lambda pod: holds(pod, "Ready"))
        return [self._of_pod(pod) for pod in failing_first[:_MOST_AGENTS]]

    def _storage_pods(self, names: Sequence[str], volume: str) -> list[Step]:
        """What a driver's pods say of this volume: those on the node first, then its controllers."""
        near = [pod for name in names for pod in self._pods_on.get(name, ()) if _serves_storage(pod)]
        steps = [*map(self._of_pod, near[: 2 * _MOST_AGENTS]), *self._controllers(_STORAGE_CONTROLLER)]
        return [step if step.is_failing else replace(step, must_name=volume) for step in steps]

    def _from_pod(self, pod: Json) -> list[Step]:
        """An agent that cannot reach the API server through its Service depends on kube-proxy."""
        step = self._of_pod(pod)
        if not _is_of_the_platform(pod):
            return [replace(step, pod=None, peer=None, command=None)]  # An application's log is never read.
        proxies = [other for other in self._failing_on(node_name_of(pod)) if workload_of(other).name == "kube-proxy"]
        return [step, *(replace(self._of_pod(other), parent=step) for other in proxies if other is not pod)]

    def _of_pod(self, pod: Json) -> Step:
        name, is_failing = full_name(pod), not holds(pod, "Ready")
        state = describe_state(pod) if is_failing else "Ready"
        step = Step(f"the pod {name}", state, is_failing, node=node_name_of(pod), pod=pod, peer=self._healthy_peer(pod))
        step.command = shlex.join(
            ["kubectl", "-n", namespace_of(pod), "logs", name_of(pod), "--all-containers", "--tail=50"]
        )
        if not is_failing:
            return step
        for wait in waits_of(pod):
            if wait.get("message") and wait.get("reason") != "CrashLoopBackOff":
                text = f"{wait.get('reason')}: {wait['message']}"
                step.clues.append(Clue(f"the status of {name}", excerpt(text), recognise(text)))
        for event in self._events.warnings(pod):
            if event.get("reason") not in ("Unhealthy", "BackOff", "FailedScheduling", "NetworkNotReady"):
                step.clues.append(
                    Clue(f"an Event of {name}", excerpt(event.get("message")), recognise(words_of(event)))
                )
        for status in container_statuses(pod):
            ended = {} if status.get("ready") else dig(status, "lastState", "terminated", default={})
            if ended.get("reason") == "OOMKilled":
                step.clues.append(Clue(f"the status of {name}", last_exit(pod), CAUSES["container-out-of-memory"]))
            elif line := most_telling(lines_of_note(str(ended.get("message") or "").splitlines())):
                step.clues.append(Clue(f"the last exit of {name}", line, recognise_in_a_pod(line)))
        return step

    def _healthy_peer(self, pod: Json) -> Json | None:
        own = workload_of(pod)
        if own.kind != "DaemonSet":
            return None
        others = (other for name, pods in self._pods_on.items() if name != node_name_of(pod) for other in pods)
        return (
            next((one for one in others if is_daemon(one) and workload_of(one) == own and holds(one, "Ready")), None)
            if not holds(pod, "Ready")
            else None
        )

    def _of_host(self, name: str, lead: str) -> Step:
        node, host = self._nodes.get(name), self._hosts.get(name)
        step = Step(f"the node {name}", "not Ready" if node and node.down else "Ready", False, node=name)
        since = max(self._observer.now - 30 * MINUTE, (up_since(node) or 0) if node and node.ready else 0)
        for event in self._node_events.about(node.raw if node else {}, after=since):
            step.clues.append(Clue(f"an Event of {name}", excerpt(event.get("message")), recognise(words_of(event))))
        if host:
            noise = self._said_by_healthy_hosts(name)
            for program in ("kubelet", "runtime"):
                for line in (entry["line"] for entry in host.errors(program) if shape_of(entry["line"]) not in noise):
                    step.clues.append(Clue(f"the {program}'s log on {name}", line, recognise(line)))
            step.clues += [
                Clue(f"the kernel's log on {name}", one["line"], known) for known, one in host.kernel_faults()
            ]
            denied = host.denials[-1:] if node and node.down else ()
            step.clues += [Clue(f"the audit log on {name}", line, CAUSES["selinux-denies"]) for line in denied]
        wanted = (*_TOPICS[lead], Topic.SITE)
        step.clues = [
            clue for clue in step.clues if clue.known and clue.known.topic in wanted and not clue.known.passing
        ]
        return step

    def _said_by_healthy_hosts(self, sick: str) -> set[str]:
        healthy = (
            host
            for name, host in self._hosts.items()
            if name != sick and host.node.ready and not self._failing_on(name)
        )
        return {
            shape_of(entry["line"])
            for host in healthy
            for name in ("kubelet", "runtime")
            for entry in host.errors(name)
        }

    def _units(self, name: str, lead: str) -> list[Json]:
        """A unit that has failed on a healthy peer too is not what makes this node sick."""
        host = self._hosts.get(name)
        healthy = (other for other in self._hosts.values() if other is not host and other.node.ready)
        usual = {unit["name"] for other in healthy for unit in other.failed_units()}
        own = {f"{dig(host.unit(program), 'name')}.service" for program in ("kubelet", "runtime")} if host else set()
        units = host.failed_units() if host else []
        return [
            unit for unit in units if unit["name"] not in {*usual, *own} and _SERVES_KUBERNETES.search(unit["name"])
        ]

    def _of_unit(self, name: str, unit: Json) -> Step:
        line = unit.get("line") or f"{unit['name']} has failed"
        clue = Clue(f"the journal of {unit['name']} on {name}", line, recognise_in_a_pod(line))
        command = shlex.join(
            ["ssh", name.lstrip("-"), "sudo", "journalctl", "--boot", shlex.quote(f"--unit={unit['name']}")]
        )
        return Step(f"the unit {unit['name']}", "failed", True, [clue], name, command=command)

    def _controllers(self, pattern: re.Pattern[str], must_name: str | None = None) -> list[Step]:
        pods = (pod for on_it in self._pods_on.values() for pod in on_it if is_active(pod))
        steps = self._steps_of([pod for pod in pods if pattern.search(workload_of(pod).name)])
        return [step if step.is_failing else replace(step, must_name=must_name) for step in steps]

    def _device_agents(self, finding: Finding) -> list[Step]:
        failing = [pod for pod in self._pods.values() if is_daemon(pod) and is_active(pod) and node_name_of(pod)]
        agents = [pod for pod in failing if _DEVICE_AGENT.search(workload_of(pod).name)]
        wanted = {name for name in requests_of(self._pods.get(finding.subject, {})) if "/" in name}
        bare = [
            node.name
            for node in self._nodes.values()
            if any(dig(node.raw, "status", "allocatable", name, default="0") == "0" for name in wanted)
            and any(
                is_daemon(pod) and _DEVICE_AGENT.search(workload_of(pod).name)
                for pod in self._pods_on.get(node.name, ())
            )
        ]
        return self._steps_of(agents) or [
            step for name in bare[:_MOST_NODES] for step in self._on_node(name, "devices")
        ]

    def _infrastructure(self, machine: Subject) -> Iterator[Step]:
        """A Cluster API Machine only sums up. The provider's own object has the error."""
        raw = next((one for one in self._observer.optional(CAPI_MACHINES) or () if subject_of(one) == machine), {})
        reference = dig(raw, "spec", "infrastructureRef", default={})
        kind = kinds.INFRASTRUCTURE.get(reference.get("kind"))
        for one in (list_if_possible(self._observer.source, kind, machine.namespace) if kind else None) or ():
            if name_of(one) == reference.get("name"):
                label = f"the {reference['kind']} {name_of(one)}"
                failing = (entry for entry in dig(one, "status", "conditions", default=()) if is_false(entry))
                said = [dig(one, "status", "failureMessage"), *(entry.get("message") for entry in failing)]
                told = [text for text in said if text and not _A_MERE_COUNT.fullmatch(text)]
                yield Step(label, "not ready", True, [Clue(label, excerpt(text), recognise(text)) for text in told])

    def _metal_hosts(self, machine: Subject) -> Iterator[Step]:
        for host in list_if_possible(self._observer.source, kinds.METAL_HOST) or ():
            error = dig(host, "status", "errorMessage")
            if error and dig(host, "spec", "consumerRef", "name") == machine.name:
                label = f"the BareMetalHost {name_of(host)}"
                yield Step(label, "in error", True, [Clue(label, excerpt(error), recognise_in_a_pod(error))])

    def _enactments(self, policy: Subject) -> Iterator[Step]:
        for enactment in list_if_possible(self._observer.source, kinds.NETWORK_ENACTMENT) or ():
            if name_of(enactment).endswith(f".{policy.name}") and holds(enactment, "Failing"):
                label, said = f"the enactment {name_of(enactment)}", str(condition(enactment, "Failing").get("message"))
                line = most_telling(lines_of_note(said.splitlines())) or excerpt(said)
                yield Step(label, "Failing", True, [Clue(label, line, recognise_in_a_pod(line))])


def _is_of_the_platform(pod: Json) -> bool:
    return serves_its_node(pod) or manages_nodes(pod) or is_mirror(pod)


def _serves_storage(pod: Json) -> bool:
    is_a_part = is_daemon(pod) or workload_of(pod).kind == "InstanceManager"
    return is_a_part and is_active(pod) and bool(_STORAGE_AGENT.search(full_name(pod)))
