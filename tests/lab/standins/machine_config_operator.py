"""A stand-in for the Machine Config Operator: its kubelet-config, render, node and drain controllers, and the daemon.

It cordons, but evicts nothing. It judges ContainerRuntimeConfigs, but generates nothing from them.
Use it as `lab.start(MachineConfigOperator()).manage("pool", ...)`.
"""

import json
import threading
import uuid
from dataclasses import dataclass
from typing import Callable

from .. import crds
from ..data import annotations_of, dig, merged, name_of
from ..kinds import NODE, Kind
from ..objects import MCO, settled_on
from ..processes import eventually
from .base import StandIn
from .machine_config_nodes import (
    candidates,
    is_degraded,
    is_done,
    is_unavailable,
    members,
    noted,
    pool_status,
    target_of,
)
from .machine_configs import (
    KUBELET_CONF,
    file_in,
    generated_config,
    holds_up_rendering,
    machine_config,
    node_config,
    picks,
    render,
    why_invalid,
    with_files,
)

__all__ = ["KUBELET_CONF", "MachineConfigOperator", "file_in", "machine_config", "with_files"]

MACHINE_CONFIG, MACHINE_CONFIG_POOL, KUBELET_CONFIG, RUNTIME_CONFIG = (
    Kind(kind, f"{kind.lower()}s", MCO.rstrip("/"))
    for kind in ("MachineConfig", "MachineConfigPool", "KubeletConfig", "ContainerRuntimeConfig")
)
SUFFIX = f"{MCO}mc-name-suffix"
CRDS = (crds.MACHINE_CONFIG, crds.MACHINE_CONFIG_POOL, crds.KUBELET_CONFIG, crds.CONTAINER_RUNTIME_CONFIG)
# The delays of 5 s are the operator's own. The others take about as long as this on a small virtual machine.
SECONDS = {
    "render": 5,
    "pick": 5,
    "report": 5,
    "cordon": 5,
    "uncordon": 5,
    "start": 0,
    "drain": 30,
    "reboot": 90,
    "resume": 20,
}
_CONTROLLER, _DAEMON = "machine-config-controller", "machine-config-daemon"
_QUORUM_PARTNER = {"master": "arbiter", "arbiter": "master"}


@dataclass
class Managed:
    """A test may change these at any time."""

    on_reboot: Callable  # (node name, whole rendered config) -> a patch for the Node's status, or None.
    scale: float  # Multiplies every delay. 1 is real time.
    release: tuple
    rendered: str = ""  # The config that the pool began with.
    # (a step in SECONDS, the name of the node or pool) -> whether it must wait. It fixes the order of a race.
    holds: Callable = lambda step, name: False
    # ("start" or "reboot", node name, whole rendered config) -> the daemon's error before that step, or None.
    fails: Callable = lambda step, node, rendered: None
    # (KubeletConfig) -> a reason to reject it that its fields do not show, or None.
    rejects: Callable = lambda config: None


class MachineConfigOperator(StandIn):
    def start(self, lab):
        lab.install(*CRDS)
        super().start(lab)

    def setup(self):
        self.pools, self.nodes = self.watch(MACHINE_CONFIG_POOL), self.watch(NODE)
        self.configs = self.watch(MACHINE_CONFIG)
        self.generators = {kind: self.watch(kind) for kind in (KUBELET_CONFIG, RUNTIME_CONFIG)}
        self.managed, self.rebooted = {}, []
        self._booted, self._failed, self._lock = {}, {}, threading.Lock()

    def manage(self, name, on_reboot=lambda node, rendered: None, scale=0.002, release=(4, 18)):
        """Takes over a pool that exists. Its configs are rendered, and its nodes settled on them without a reboot."""
        managed = Managed(on_reboot, scale, release)
        with self._lock:
            if release >= (4, 13):
                self._create(node_config(name, release))
            for kind in self.generators:
                for config in self.lab.list(kind):
                    self._judge(kind, config, managed)
            rendered, configuration = render(self._read(name)[0], self.lab.list(MACHINE_CONFIG), release)
            self._create(rendered)
            self.lab.patch(MACHINE_CONFIG_POOL, name, {"spec": {"configuration": configuration}}, manager=_CONTROLLER)
            managed.rendered = configuration["name"]
            for node in self._read(name)[1]:
                self.lab.patch(NODE, name_of(node), {"metadata": {"annotations": settled_on(managed.rendered)}})
            status = {**pool_status(*self._read(name)), "configuration": configuration}
            self.lab.patch(MACHINE_CONFIG_POOL, name, {"status": status}, subresource="status")
        pool, nodes = self._read(name)
        eventually(lambda: self._sees(pool, nodes))
        with self._lock:
            self.managed[name] = managed
        return managed

    def reconcile(self):
        with self._lock:
            for name, managed in self.managed.items():
                if name in self.pools:
                    pool, nodes = self.pools[name], members(name, self.pools.values(), self.nodes.values())
                    self._follow_generators(managed)
                    self._render(pool, managed)
                    if candidates(pool, nodes) and self._after("pick", managed, name, pool["metadata"]["generation"]):
                        self._pick(name)
                    for node in nodes:
                        self._answer_drain_request(node, managed) or self._run_daemon(name, node, managed)
                    self._report(pool, nodes, managed)

    def _read(self, name):
        pools = self.lab.list(MACHINE_CONFIG_POOL)
        pool = next((pool for pool in pools if name_of(pool) == name), None)
        return pool, members(name, pools, self.lab.list(NODE))

    def _sees(self, pool, nodes):
        """Whether the watches have caught up with `manage`."""
        seen = dig(self.pools, name_of(pool), "metadata", "resourceVersion", default=0)
        return (
            int(seen) >= int(pool["metadata"]["resourceVersion"])
            and target_of(pool) in self.configs
            and all(noted(self.nodes.get(name_of(node), {}), "currentConfig") == target_of(pool) for node in nodes)
        )

    def _after(self, step, managed, name, *key):
        return self.due((step, name, *key), SECONDS[step] * managed.scale) and not managed.holds(step, name)

    def _create(self, config):
        self.lab.request("POST", self.lab.path(MACHINE_CONFIG), config, _CONTROLLER, allow=(409,))

    def _patch(self, kind, read, patch, subresource="", manager=_CONTROLLER):
        guarded = merged(patch, {"metadata": {"resourceVersion": read["metadata"]["resourceVersion"]}})
        return self.lab.patch(kind, name_of(read), guarded, subresource=subresource, manager=manager)

    def _annotate(self, node, manager, spec=None, **values):
        annotations = {MCO + name: value for name, value in values.items()}
        self._patch(NODE, node, {"metadata": {"annotations": annotations}, "spec": spec or {}}, manager=manager)

    def _follow_generators(self, managed):
        for kind, view in self.generators.items():
            for config in list(view.values()):
                if dig(config, "status", "observedGeneration") != config["metadata"]["generation"]:
                    self._judge(kind, config, managed)
        for name, config in self.configs.items():
            owner = next(iter(dig(config, "metadata", "ownerReferences", default=[])), {})
            orphan = owner.get("kind") == "KubeletConfig" and owner["name"] not in self.generators[KUBELET_CONFIG]
            if orphan and not self.lab.get(KUBELET_CONFIG, owner["name"]):
                self.lab.delete(MACHINE_CONFIG, name)

    def _judge(self, kind, config, managed):
        selector = config["spec"].get("machineConfigPoolSelector")
        pools = [pool for pool in self.lab.list(MACHINE_CONFIG_POOL) if picks(selector, pool)]
        error = why_invalid(config, managed.release) or managed.rejects(config)
        error = error or (None if pools else f"could not find any MachineConfigPool set for {kind.kind}")
        for pool in pools if kind is KUBELET_CONFIG and not error else ():
            config = self._generate(pool, config)
        verdict = {"type": "Success", "status": "True", "message": "Success"}
        if error:
            verdict = {"type": "Failure", "status": "False", "message": f"Error: {error}"}
        status = {"observedGeneration": config["metadata"]["generation"], "conditions": [verdict]}
        self._patch(kind, config, {"status": status}, "status")

    def _generate(self, pool, config):
        if SUFFIX not in annotations_of(config):
            others = [
                one
                for one in self.lab.list(KUBELET_CONFIG)
                if picks(one["spec"].get("machineConfigPoolSelector"), pool)
            ]
            numbers = [int(annotations_of(one)[SUFFIX] or 0) for one in others if SUFFIX in annotations_of(one)]
            suffix = str(max(numbers) + 1) if numbers else ""
            config = self._patch(KUBELET_CONFIG, config, {"metadata": {"annotations": {SUFFIX: suffix}}})
        generated = generated_config(config, name_of(pool), annotations_of(config)[SUFFIX])
        self._create(generated)
        self.lab.patch(MACHINE_CONFIG, name_of(generated), {"spec": generated["spec"]}, manager=_CONTROLLER)
        return config

    def _render(self, pool, managed):
        configuration = render(pool, self.configs.values(), managed.release)[1]
        key = name_of(pool), pool["metadata"]["generation"], json.dumps(configuration)
        if configuration == pool["spec"].get("configuration") or not self._after("render", managed, *key):
            return
        # The pool's status says nothing of this.
        generators = (config for kind in self.generators for config in self.lab.list(kind))
        if managed.release >= (4, 14) and any(holds_up_rendering(config, pool) for config in generators):
            return
        rendered, configuration = render(pool, self.lab.list(MACHINE_CONFIG), managed.release)
        self._create(rendered)
        self._patch(MACHINE_CONFIG_POOL, pool, {"spec": {"configuration": configuration}})

    def _pick(self, name):
        pool, nodes = self._read(name)  # A view that lags would have it exceed maxUnavailable.
        if name not in _QUORUM_PARTNER or not any(map(is_unavailable, self._read(_QUORUM_PARTNER[name])[1])):
            for node in candidates(pool, nodes):
                self._annotate(node, _CONTROLLER, desiredConfig=target_of(pool))

    def _answer_drain_request(self, node, managed):
        """True while a request is open."""
        asked, key = noted(node, "desiredDrain"), (name_of(node), noted(node, "desiredDrain"), _boot_id(node))
        if asked == noted(node, "lastAppliedDrain"):
            return False
        if asked.startswith("uncordon-"):
            if self._after("uncordon", managed, *key):
                self._annotate(node, _CONTROLLER, {"unschedulable": None}, lastAppliedDrain=asked)
        elif not node["spec"].get("unschedulable"):
            if self._after("cordon", managed, *key):
                self._annotate(node, _CONTROLLER, {"unschedulable": True})
        elif self._after("drain", managed, *key):
            self._annotate(node, _CONTROLLER, lastAppliedDrain=asked)
        return True

    def _run_daemon(self, pool_name, node, managed):
        name, desired, asked = name_of(node), noted(node, "desiredConfig"), noted(node, "desiredDrain")
        key = name, desired, _boot_id(node)
        # A failure comes back at each retry until the node is aimed at another config. So does one that a test staged.
        if is_done(node) or not desired or (is_degraded(node) and self._failed.setdefault(name, desired) == desired):
            return
        booted = self._booted.get(name, noted(node, "currentConfig")) == desired
        if noted(node, "state") != "Working":
            if self._after("start", managed, *key) and (booted or not self._fail("start", node, managed)):
                self._annotate(node, _DAEMON, state="Working")
        elif booted and asked == f"uncordon-{desired}":
            self._annotate(node, _DAEMON, currentConfig=desired, state="Done", reason="")
            self._failed.pop(name, None)
            self._booted.pop(name, None)
            # The uncordon has already queued the pool, so the hand-over does not wait the usual 5 s.
            if not managed.holds("pick", pool_name):
                self._pick(pool_name)
        elif booted:
            if self._after("resume", managed, *key):
                self._annotate(node, _DAEMON, desiredDrain=f"uncordon-{desired}")
        elif asked != f"drain-{desired}":
            self._annotate(node, _DAEMON, desiredDrain=f"drain-{desired}")
        elif self._after("reboot", managed, *key) and not self._fail("reboot", node, managed):
            self._reboot(node, managed)

    def _fail(self, step, node, managed):
        desired = noted(node, "desiredConfig")
        if reason := managed.fails(step, name_of(node), self.lab.get(MACHINE_CONFIG, desired)):
            self._annotate(node, _DAEMON, state="Degraded", reason=reason)
            self._failed[name_of(node)] = desired
        return bool(reason)

    def _reboot(self, node, managed):
        name, desired = name_of(node), noted(node, "desiredConfig")
        if self.lab.get(NODE, name)["metadata"]["resourceVersion"] == node["metadata"]["resourceVersion"]:
            status = managed.on_reboot(name, self.lab.get(MACHINE_CONFIG, desired)) or {}
            status = merged({"nodeInfo": {"bootID": str(uuid.uuid4())}}, status)
            self._booted[name] = desired
            self.rebooted.append(name)
            self.lab.patch(NODE, name, {"status": status}, subresource="status", manager="kubelet")

    def _report(self, pool, nodes, managed):
        status, stored = pool_status(pool, nodes), pool.get("status", {})
        if merged(stored, status) != stored and self._after(
            "report", managed, name_of(pool), pool["metadata"]["resourceVersion"]
        ):
            self._patch(MACHINE_CONFIG_POOL, pool, {"status": status}, "status")


def _boot_id(node):
    return dig(node, "status", "nodeInfo", "bootID")
