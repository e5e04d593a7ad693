"""A stand-in for the Machine Config Operator: it renders configs, and takes nodes through an update one by one.

It cordons, but evicts nothing. Use it as `lab.start(MachineConfigOperator()).manage("pool", ...)`.
"""

import base64
import hashlib
import json
import threading
import uuid
from dataclasses import dataclass
from typing import Callable
from urllib.parse import unquote

from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.phase import annotation, is_degraded
from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pools import (
    GROUP,
    MACHINE_CONFIG_POOL,
    pools_of,
    why_unavailable,
)
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE, Kind
from ansible_collections.nodecare.core.plugins.module_utils._kube.nodes import Node
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import labels_of, name_of
from ansible_collections.nodecare.core.plugins.module_utils._kube.selectors import selects
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig, merged

from .. import crds
from ..objects import MCO, settled_on
from ..processes import eventually
from .base import StandIn

MACHINE_CONFIG = Kind("MachineConfig", "machineconfigs", GROUP)
KUBELET_CONFIG = Kind("KubeletConfig", "kubeletconfigs", GROUP)
KUBELET_CONF = "/etc/kubernetes/kubelet.conf"
SUFFIX = f"{MCO}mc-name-suffix"
CRDS = (crds.MACHINE_CONFIG, crds.MACHINE_CONFIG_POOL, crds.KUBELET_CONFIG)
# The first two are the operator's own. A drain and a reboot take about as long as this on a small virtual machine.
SECONDS = {"render": 5, "react": 5, "drain": 30, "reboot": 90}
_MANAGER = "machine-config-controller"


def machine_config(name, role, arguments=(), **patch):
    base = {
        "apiVersion": f"{GROUP}/v1",
        "kind": "MachineConfig",
        "metadata": {"name": name, "labels": {f"{MCO}role": role}},
        "spec": {"kernelArguments": list(arguments)},
    }
    return merged(base, patch)


def with_files(files):
    """The spec of a MachineConfig that writes these texts, by path."""
    entries = [
        {"path": path, "contents": {"source": f"data:text/plain;base64,{base64.b64encode(text.encode()).decode()}"}}
        for path, text in files.items()
    ]
    return {"config": {"ignition": {"version": "3.2.0"}, "storage": {"files": entries}}}


def file_in(config, path):
    """The text that a MachineConfig writes to a path, or None."""
    for file in dig(config, "spec", "config", "storage", "files", default=[]):
        if file["path"] == path:
            head, _comma, data = file["contents"]["source"].partition(",")
            return base64.b64decode(data).decode() if head.endswith("base64") else unquote(data)
    return None


@dataclass
class Managed:
    """A test may change these at any time."""

    on_reboot: Callable  # (node name, whole rendered config) -> a patch for the Node's status, or None.
    scale: float  # Multiplies every delay. 1 is real time.
    release: tuple
    rendered: str = ""  # The config that the pool began with.


class MachineConfigOperator(StandIn):
    def start(self, lab):
        lab.install(*CRDS)
        super().start(lab)

    def setup(self):
        self.pools, self.nodes = self.watch(MACHINE_CONFIG_POOL), self.watch(NODE)
        self.configs, self.kubelet_configs = self.watch(MACHINE_CONFIG), self.watch(KUBELET_CONFIG)
        self.managed, self.rebooted = {}, []
        self._lock = threading.Lock()

    def manage(self, name, on_reboot=lambda node, rendered: None, scale=0.002, release=(4, 18)):
        """Takes over a pool that exists. Its configs are rendered, and its nodes settled on them without a reboot."""
        managed = Managed(on_reboot, scale, release)
        for kubelet_config in self.lab.list(KUBELET_CONFIG):
            self._generate(self.lab.get(MACHINE_CONFIG_POOL, name), kubelet_config, self.lab.list(KUBELET_CONFIG))
        raw = self.lab.get(MACHINE_CONFIG_POOL, name)
        rendered, configuration = _render(raw, self.lab.list(MACHINE_CONFIG), release)
        self._create(rendered)
        self.lab.patch(MACHINE_CONFIG_POOL, name, {"spec": {"configuration": configuration}}, manager=_MANAGER)
        managed.rendered = configuration["name"]
        for node in self._read_pool(name).nodes:
            self.lab.patch(NODE, node.name, {"metadata": {"annotations": settled_on(managed.rendered)}})
        pool = self._read_pool(name)
        status = {**_status(pool), "configuration": configuration}
        version = self.lab.patch(MACHINE_CONFIG_POOL, name, {"status": status}, subresource="status")["metadata"]
        eventually(lambda: self._sees(pool, version["resourceVersion"]))
        with self._lock:
            self.managed[name] = managed
        return managed

    def reconcile(self):
        with self._lock:
            pools = pools_of(list(self.pools.values()), map(Node, self.nodes.values())) if self.managed else {}
            for name, managed in self.managed.items():
                if name in pools:
                    self._follow_kubelet_configs(pools[name].raw)
                    self._retarget(pools[name], managed)
                    self._pick(pools[name], managed)
                    for node in pools[name].nodes:
                        self._advance(node, managed)
                    self._report(pools[name], managed)

    def _read_pool(self, name):
        return pools_of(self.lab.list(MACHINE_CONFIG_POOL), map(Node, self.lab.list(NODE)))[name]

    def _sees(self, pool, version):
        """Whether the watches have caught up with `manage`."""
        seen = [self.nodes.get(node.name, {}) for node in pool.nodes]
        return (
            int(dig(self.pools, pool.name, "metadata", "resourceVersion", default=0)) >= int(version)
            and pool.target in self.configs
            and all(annotation(Node(raw), "currentConfig") == pool.target for raw in seen)
        )

    def _after(self, step, managed, *key):
        return self.due((step, *key), SECONDS[step] * managed.scale)

    def _create(self, config):
        self.lab.request("POST", self.lab.path(MACHINE_CONFIG), config, _MANAGER, allow=(409,))

    def _patch(self, kind, read, patch, subresource=""):
        guarded = merged(patch, {"metadata": {"resourceVersion": read["metadata"]["resourceVersion"]}})
        return self.lab.patch(kind, name_of(read), guarded, subresource=subresource, manager=_MANAGER)

    def _follow_kubelet_configs(self, pool):
        for kubelet_config in list(self.kubelet_configs.values()):
            if dig(kubelet_config, "status", "observedGeneration") != kubelet_config["metadata"]["generation"]:
                self._generate(pool, kubelet_config, self.kubelet_configs.values())
        for name, config in self.configs.items():
            owner = next(iter(dig(config, "metadata", "ownerReferences", default=[])), {})
            orphan = owner.get("kind") == "KubeletConfig" and owner["name"] not in self.kubelet_configs
            if orphan and not self.lab.get(KUBELET_CONFIG, owner["name"]):
                self.lab.delete(MACHINE_CONFIG, name)

    def _generate(self, pool, kubelet_config, others):
        """Each KubeletConfig becomes a whole kubelet.conf, so of several for one pool only the last takes effect."""

        def is_for_pool(obj):
            return selects(dig(obj, "spec", "machineConfigPoolSelector") or None, labels_of(pool))

        if not is_for_pool(kubelet_config):
            return
        suffix = dig(kubelet_config, "metadata", "annotations", SUFFIX)
        if suffix is None:
            taken = [dig(other, "metadata", "annotations", SUFFIX) for other in others if is_for_pool(other)]
            numbers = [int(text or 0) for text in taken if text is not None]
            suffix = str(max(numbers) + 1) if numbers else ""
            kubelet_config = self._patch(
                KUBELET_CONFIG, kubelet_config, {"metadata": {"annotations": {SUFFIX: suffix}}}
            )
        settings = {"kind": "KubeletConfiguration", **dig(kubelet_config, "spec", "kubeletConfig", default={})}
        config = machine_config(
            f"99-{name_of(pool)}-generated-kubelet{suffix and '-'}{suffix}",
            name_of(pool),
            metadata={"ownerReferences": [_reference(kubelet_config)]},
            spec=with_files({KUBELET_CONF: json.dumps(settings, sort_keys=True)}),
        )
        self._create(config)
        self.lab.patch(MACHINE_CONFIG, name_of(config), {"spec": config["spec"]}, manager=_MANAGER)
        status = {
            "observedGeneration": kubelet_config["metadata"]["generation"],
            "conditions": [{"type": "Success", "status": "True", "message": "Success"}],
        }
        self._patch(KUBELET_CONFIG, kubelet_config, {"status": status}, "status")

    def _retarget(self, pool, managed):
        rendered, configuration = _render(pool.raw, self.configs.values(), managed.release)
        key = pool.name, pool.raw["metadata"]["generation"], json.dumps(configuration)
        if configuration != pool.raw["spec"].get("configuration") and self._after("render", managed, *key):
            self._create(rendered)
            self._patch(MACHINE_CONFIG_POOL, pool.raw, {"spec": {"configuration": configuration}})

    def _pick(self, pool, managed):
        def candidates(pool):
            free = [node for node in pool.outdated if not why_unavailable(node)]
            room = 0 if pool.paused else max(0, pool.max_unavailable - len(pool.unavailable))
            return sorted(free, key=lambda node: node.name)[:room]

        key = pool.name, pool.raw["metadata"]["generation"], len(pool.outdated)
        if candidates(pool) and self._after("react", managed, "pick", *key):
            pool = self._read_pool(pool.name)  # A view that lags would have it exceed maxUnavailable.
            for node in candidates(pool):
                self._annotate(node, desiredConfig=pool.target)

    def _advance(self, node, managed):
        desired, asked = annotation(node, "desiredConfig"), annotation(node, "desiredDrain")
        key = node.name, desired, node.info("bootID")
        if desired == annotation(node, "currentConfig") or is_degraded(node):
            return
        if asked != f"drain-{desired}":
            self._annotate(node, {"unschedulable": True}, state="Working", desiredDrain=f"drain-{desired}")
        elif annotation(node, "lastAppliedDrain") != asked:
            if self._after("drain", managed, *key):
                self._annotate(node, lastAppliedDrain=asked)
        elif self._after("reboot", managed, *key):
            if self.lab.get(NODE, node.name)["metadata"]["resourceVersion"] != node.raw["metadata"]["resourceVersion"]:
                return
            booted = {"nodeInfo": {"bootID": str(uuid.uuid4())}}
            status = {**(managed.on_reboot(node.name, self.lab.get(MACHINE_CONFIG, desired)) or {})}
            status["nodeInfo"] = {**booted["nodeInfo"], **status.get("nodeInfo", {})}
            self.rebooted.append(node.name)
            self.lab.patch(NODE, node.name, {"status": status}, subresource="status", manager="kubelet")
            done = {"metadata": {"annotations": settled_on(desired)}, "spec": {"unschedulable": None}}
            self.lab.patch(NODE, node.name, done, manager=_MANAGER)

    def _annotate(self, node, spec=None, **values):
        annotations = {MCO + name: value for name, value in values.items()}
        self._patch(NODE, node.raw, {"metadata": {"annotations": annotations}, "spec": spec or {}})

    def _report(self, pool, managed):
        status, stored = _status(pool), pool.raw.get("status", {})
        key = pool.name, pool.raw["metadata"]["resourceVersion"]
        if merged(stored, status) != stored and self._after("react", managed, "report", *key):
            self._patch(MACHINE_CONFIG_POOL, pool.raw, {"status": status}, "status")


def _reference(owner):
    identity = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name_of(owner)}
    return {**identity, "uid": owner["metadata"]["uid"], "controller": True}


def _render(pool, configs, release):
    """The rendered config, and the pool's spec.configuration for it. It shares no code with the product's merge."""
    chosen = sorted((c for c in configs if selects(pool["spec"]["machineConfigSelector"], labels_of(c))), key=name_of)
    ordered = chosen
    if release >= (4, 15):
        ordered = sorted(chosen, key=lambda config: labels_of(config).get(f"{MCO}role") != "worker")

    def all_of(*path):
        return [entry for config in ordered for entry in dig(config, "spec", *path, default=[])]

    arguments = all_of("kernelArguments")
    spec = {
        "kernelArguments": list(dict.fromkeys(arguments)) if release in ((4, 12), (4, 13)) else arguments,
        "config": {
            "ignition": {"version": "3.2.0"},
            "storage": {"files": list({file["path"]: file for file in all_of("config", "storage", "files")}.values())},
            "systemd": {"units": list({unit["name"]: unit for unit in all_of("config", "systemd", "units")}.values())},
        },
    }
    name = f"rendered-{name_of(pool)}-{hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()[:32]}"
    head = {"apiVersion": f"{GROUP}/v1", "kind": "MachineConfig"}
    rendered = {**head, "metadata": {"name": name, "ownerReferences": [_reference(pool)]}, "spec": spec}
    return rendered, {"name": name, "source": [{**head, "name": name_of(config)} for config in chosen]}


def _status(pool):
    updated = [node for node in pool.nodes if annotation(node, "currentConfig") == pool.target]
    ready = [node for node in updated if not why_unavailable(node)]
    degraded = [node for node in pool.nodes if is_degraded(node)]
    done = len(ready) == len(pool.nodes)
    states = {"Updated": done, "Updating": not done and not pool.paused, "NodeDegraded": degraded, "Degraded": degraded}
    return {
        "observedGeneration": pool.raw["metadata"]["generation"],
        "machineCount": len(pool.nodes),
        "updatedMachineCount": len(updated),
        "readyMachineCount": len(ready),
        "unavailableMachineCount": len(pool.unavailable),
        "degradedMachineCount": len(degraded),
        "conditions": [{"type": name, "status": str(bool(state))} for name, state in states.items()],
        **({"configuration": pool.raw["spec"]["configuration"]} if done else {}),
    }
