"""A stand-in cluster for the campaign's state machine, with a clock of its own and bad luck from a seed.

It knows the truth about each machine, and shows the state machine only what an API server would: late and sometimes
stale. Whatever the campaign does is judged by the truth.
"""

import random
from dataclasses import dataclass, field

from ansible_collections.nodecare.core.plugins.module_utils._domain.campaigns.evidence import Sighting
from ansible_collections.nodecare.core.plugins.module_utils._engine.campaign import guards
from ansible_collections.nodecare.core.plugins.module_utils._engine.campaign.world import Leaving, Pulse
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import format_time
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import Forbidden, NodecareError
from ansible_collections.nodecare.core.plugins.module_utils._model.findings import Subject

CAMPAIGN = "patches"
RECORD = f"campaign.nodecare.core/{CAMPAIGN}"
APP = Subject("Deployment", "web", "shop")
DAY = 86400
WINDOW = "00:00-12:00"
HEARTBEAT, SILENT_AFTER = 10, 50  # The kubelet's and the node controller's defaults.


class Broken(BaseException):
    """An invariant does not hold. Like a kill, it passes the product's own handlers."""


class Killed(BaseException):
    pass


@dataclass
class Machine:
    name: str
    is_control_plane: bool
    uid: str | None = "first"
    cordon: str | None = None  # Whose.
    record: str | None = None
    tenants: int = 1
    has_agents: bool = True  # A DaemonSet's pod and a static one.
    # The truth.
    boots: int = 0
    booted_at: float = 0
    down_until: float = 0
    harm: set = field(default_factory=set)  # Of: kubelet, daemon, static, device, apps, finding.
    busy_until: float = 0  # A killed run's task.
    steps: list = field(default_factory=list)  # The files that have passed since it last served pods.
    checks: list = field(default_factory=list)  # Of verify, gate and always, those that have passed since the work.
    has_open_work: bool = False
    needs_reboot: bool = False
    is_patched: bool = False
    is_released: bool = False
    has_moved_pods: bool = False
    # What its kubelet has reported.
    heard_at: float = 0
    shown_boots: int = 0
    shown_start: float = 0
    shown_harm: frozenset = frozenset()
    pods_shown_from: float = 0

    @property
    def boot_id(self):
        return f"{self.name}-boot-{self.boots}"


class Simulation:
    def __init__(self, seed):
        self.random = luck = random.Random(seed)
        self.clock = 100.0 * DAY
        names = luck.choice((["w1"], ["w1", "w2"], ["w1", "w2", "w3"], ["m1", "m2"], ["w1", "m1", "m2"]))
        self.machines = {name: Machine(name, name[0] == "m", booted_at=self.clock - DAY) for name in names}
        for machine in self.machines.values():
            machine.heard_at, machine.shown_start = self.clock, machine.booted_at
            machine.has_agents = machine.is_control_plane or luck.random() < 0.7
        self.leases, self.elsewhere = {}, {}
        self.apps_ready_at, self.unreadable_until = 0, 0
        self.luck = 0.0  # How likely each mishap is, at each chance.
        self.state, self.unhealthy_at_first = None, frozenset()
        self._is_keeper = False

    def happens(self, weight=1.0):
        return self.random.random() < self.luck * weight

    def require(self, holds, invariant):
        if not holds:
            raise Broken(invariant)

    # The passing of time.

    def pause(self, seconds):
        self.clock += max(seconds, 2)
        for machine in self.machines.values():
            self._report(machine)

    def _report(self, machine):
        if "kubelet" in machine.harm or self.clock < machine.down_until or self.clock < machine.heard_at + HEARTBEAT:
            return
        machine.heard_at, machine.shown_boots = self.clock, machine.boots
        machine.uid = machine.uid or ("joined again" if machine.is_patched else None)
        shown = set(machine.harm)
        if self.clock >= machine.pods_shown_from:
            machine.shown_start = machine.booted_at
        else:
            shown = (shown - {"daemon", "static"}) | (machine.shown_harm & {"daemon", "static"})
        machine.shown_harm = frozenset(shown)

    def disturb(self):
        """What others may do between any two things that the run does."""
        if self._is_keeper or not self.luck:
            return
        if self.happens(0.05):
            raise Killed
        machine = self.random.choice(list(self.machines.values()))
        if machine.cordon and self.happens(0.2):
            machine.cordon = None
            machine.tenants += self.random.random() < 0.5
            self.keep()
        elif machine.name in self.leases and self.happens(0.02):
            self.leases[machine.name] = "a rival"
        elif machine.record and machine.name in self.leases and self.happens(0.02) and "done" not in machine.record:
            # Someone gives the node up while this run is frozen. The lapsed Lease is still there.
            machine.record, machine.cordon, machine.is_released = None, None, True
            machine.steps, machine.needs_reboot, machine.busy_until = [], False, 0
            machine.has_open_work = False
            machine.harm.clear()
        elif not machine.record and not machine.is_control_plane and not machine.is_patched and self.happens(0.02):
            machine.uid = None

    def keep(self):
        """The run's keeper."""
        self._is_keeper = True
        try:
            for name in self.state.guarded:
                machine = self.machines[name]
                guards.hold_cordon(self, self.state, self.look(name).node)
                is_out = machine.uid and machine.record and self.holds(name) and "drained" in machine.record
                if is_out and '"return"' not in machine.record:
                    self.require(machine.cordon, "the cordon is held while the node is out")
        finally:
            self._is_keeper = False

    def unhealthy(self):
        return frozenset(name for name, machine in self.machines.items() if "finding" in machine.harm)

    def apps_serve(self):
        """Pods are moved to the nodes that are done."""
        crashing = any("apps" in one.harm and one.uid and not one.cordon for one in self.machines.values())
        return self.clock >= self.apps_ready_at and not crashing

    def other_members(self, machine):
        return [
            one
            for one in self.machines.values()
            if machine.is_control_plane and one.is_control_plane and one is not machine
        ]

    def require_back(self, machine):
        self.require(self.clock >= machine.down_until and not machine.needs_reboot, "no reboot that was due is lost")
        agents = {"daemon", "static"} if machine.has_agents else set()
        self.require(not machine.harm & {"kubelet", "device", *agents}, "a node returns only if it works")
        self.require(self.clock >= machine.busy_until, "a node does not return under a running task")
        self.require(
            not any(one.harm & {"kubelet", "static"} for one in self.other_members(machine)), "members are well"
        )

    # What the state machine sees.

    def now(self):
        return self.clock

    def say(self, message):
        pass

    warn = remember = keep_pods_away = say

    def _node(self, machine):
        is_ready = self.clock - machine.heard_at < SILENT_AFTER
        annotations = {RECORD: machine.record} if machine.record else {}
        owners = []
        if machine.cordon:
            annotations["nodecare.core/cordon"] = f'{{"owner": "{machine.cordon}", "time": "2026-01-01T00:00:00Z"}}'
            owners = [{"manager": "nodecare", "fieldsV1": {"f:spec": {"f:unschedulable": {}}}}]
        labels = {"node-role.kubernetes.io/control-plane": ""} if machine.is_control_plane else {}
        metadata = {"name": machine.name, "uid": machine.uid, "labels": labels, "managedFields": owners}
        status = {
            "conditions": [{"type": "Ready", "status": "True" if is_ready else "Unknown"}],
            "allocatable": {"example.com/gpu": "0" if "device" in machine.shown_harm else "1"},
            "nodeInfo": {"bootID": f"{machine.name}-boot-{machine.shown_boots}", "machineID": machine.name},
        }
        spec = {"unschedulable": bool(machine.cordon)}
        return Node({"metadata": {**metadata, "annotations": annotations}, "spec": spec, "status": status})

    def nodes(self):
        return [self._node(machine) for machine in self.machines.values() if machine.uid]

    def look(self, name):
        self.disturb()
        machine = self.machines[name]
        if not machine.uid:
            return Sighting.of_a_missing_node(name)

        def pod(pod_name, owner, is_ready, annotations=None):
            owners = [{"kind": owner, "name": "agent", "controller": True}]
            status = {
                "conditions": [{"type": "Ready", "status": str(is_ready)}],
                "containerStatuses": [{"state": {"running": {"startedAt": format_time(machine.shown_start)}}}],
            }
            metadata = {"name": pod_name, "namespace": "shop", "ownerReferences": owners, "annotations": annotations}
            return {"metadata": metadata, "spec": {}, "status": status}

        pods = [pod(f"web-{number}", "ReplicaSet", True) for number in range(machine.tenants)]
        if machine.has_agents:
            static = f"etcd-{name}" if machine.is_control_plane else f"proxy-{name}"
            pods.append(pod("agent", "DaemonSet", "daemon" not in machine.shown_harm))
            pods.append(pod(static, "Node", "static" not in machine.shown_harm, {"kubernetes.io/config.mirror": ""}))
        return Sighting(self._node(machine), pods)

    def pulse(self, name):
        return Pulse((str(self.machines[name].heard_at),), 40)

    def belongs_on(self, daemon_set, node):
        return True

    def shortfalls(self, wanted, excuses_the_unschedulable):
        if self.clock < self.unreadable_until:
            raise Forbidden("Not allowed to list pods.")
        return ["web lacks pods"] if wanted.get(APP) and not self.apps_serve() else []

    def troubles(self, unhealthy):
        return []

    def new_findings(self, unhealthy):
        return [f"a finding on {name}" for name in self.unhealthy() - unhealthy]

    def rollout(self, name):
        return None

    def closed_quorum_guards(self):
        return []

    # What it does.

    def narrowed(self, names):
        return names[: self.random.randint(1, len(names))]

    def claim(self, names, staying_in):
        self.disturb()
        if any(self.leases.get(name, self.state.holder) != self.state.holder for name in names):
            raise NodecareError("Another run is working on it.")
        self.leases.update(dict.fromkeys(names, self.state.holder))
        return names

    def holds(self, name):
        return self.leases.get(name) == self.state.holder

    def release(self, name):
        if self.holds(name):
            del self.leases[name]

    def store(self, name, decide):
        self.disturb()
        machine = self.machines[name]
        if not machine.uid:
            return
        record = decide(self._node(machine))
        self.require(not machine.is_released or name not in self.state.batch, "a node that was given up is left alone")
        machine.is_released = False
        if record is None:
            self.require(not machine.has_open_work, "work that was begun is not skipped")
        elif record.step == "done":
            self.require_back(machine)
            self.require(machine.checks[-2:] == ["gate", "always"], "the user's gate has passed, and the wrap-up")
            self.require(machine.steps[-3:] == ["before", "work", "after"], "each step has run and passed")
            self.require(not self.unhealthy() - self.unhealthy_at_first, "what the work broke keeps the gate closed")
        machine.record = record and record.to_annotation()
        self.disturb()

    def store_elsewhere(self, name, record):
        self.elsewhere[name] = record and record.to_annotation()

    def drain(self, names, before_the_cordon):
        machines = [self.machines[name] for name in names]
        if not all(machine.uid for machine in machines):
            raise NodecareError("The Node is gone.")
        before_the_cordon({one.name: Leaving({APP: 3} if one.tenants else {}, {}) for one in machines})
        for machine in machines:
            machine.cordon = machine.cordon or self.state.owner
        self.disturb()
        if self.happens():
            raise NodecareError("The drain has timed out.")
        for machine in machines:
            if machine.tenants:
                self.apps_ready_at = self.clock + self.random.choice((0, 0, 20))
                machine.has_moved_pods = True
            machine.tenants, machine.cordon = 0, machine.cordon or self.state.owner
        if self.happens():
            self.unreadable_until = self.clock + self.random.choice((10, 1000))

    def cordon(self, name, wanted):
        machine = self.machines[name]
        if machine.uid and wanted(self._node(machine)):
            machine.cordon = self.state.owner

    def uncordon(self, name):
        self.require_back(self.machines[name])
        self.require("verify" in self.machines[name].checks, "a node returns only once the user has verified it")
        self.machines[name].cordon = None
        self.disturb()
