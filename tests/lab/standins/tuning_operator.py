"""A stand-in for the Node Tuning Operator: the two MachineConfigs that it makes of a PerformanceProfile.

Paths are in that operator's pkg/performanceprofile/controller/performanceprofile/components. Like releases before March
2026, it writes the units first and the arguments later. It has no webhook, and writes no Tuned or KubeletConfig.
"""

import re

from .. import crds
from ..data import annotations_of, dig, merged, name_of
from ..kinds import Kind
from ..processes import eventually
from .base import StandIn
from .machine_config_operator import MACHINE_CONFIG, MACHINE_CONFIG_POOL
from .machine_configs import machine_config, matches

PROFILE = Kind("PerformanceProfile", "performanceprofiles", "performance.openshift.io", ("v2",))
PAUSE = "performance.openshift.io/pause-reconcile"
_KILOBYTES = {"64k": 64, "2M": 2048, "32M": 32768, "512M": 524288, "1G": 1048576, "16G": 16777216}
_MANAGER = "cluster-node-tuning-operator"


def performance_profile(name, role, **spec):
    base = {"cpu": {"reserved": "0-3", "isolated": "4-15"}, "nodeSelector": {f"node-role.kubernetes.io/{role}": ""}}
    head = {"apiVersion": f"{PROFILE.group}/v2", "kind": PROFILE.kind, "metadata": {"name": name}}
    return {**head, "spec": merged(base, spec)}


def boot_line(profile):
    """tuned/tuned.go, with the [bootloader] section of the asset openshift-node-performance."""
    isolated, hugepages = profile["spec"]["cpu"]["isolated"], profile["spec"].get("hugepages", {})
    words = ["nohz=on", f"rcu_nocbs={isolated}", "skew_tick=1", f"isolcpus=managed_irq,{isolated}", "nosoftlockup"]
    default, needs_dummy = hugepages.get("defaultHugepagesSize"), None
    words += [f"default_hugepagesz={default}"] if default else []
    for page in hugepages.get("pages", ()):
        if "node" not in page:
            words += [f"hugepagesz={page['size']}", f"hugepages={page['count']}"]
        if page["size"] == "2M":
            needs_dummy = "node" in page and needs_dummy is not False
    words += ["hugepagesz=2M", "hugepages=0"] if needs_dummy and default == "1G" else []
    return words + " ".join(profile["spec"].get("additionalKernelArgs", ())).split()


def units(profile):
    """machineconfig/machineconfig.go."""
    return [
        {
            "name": f"hugepages-allocation-{_KILOBYTES[page['size']]}kB-NUMA{page['node']}.service",
            "enabled": True,
            "contents": f"[Unit]\nBefore=kubelet.service\n[Service]\nEnvironment=HUGEPAGES_COUNT={page['count']}\n",
        }
        for page in dig(profile, "spec", "hugepages", "pages", default=())
        if "node" in page
    ]


def generated_configs(profile, pool_name):
    config = {"ignition": {"version": "3.2.0"}, "systemd": {"units": units(profile)}}
    mark = {"annotations": {"tuned.openshift.io/generated-by-controller-version": "stand-in"}}
    return [
        machine_config(f"50-performance-{name_of(profile)}", pool_name, spec={"config": config}),
        machine_config(f"50-nto-{pool_name}", pool_name, boot_line(profile), metadata=mark),
    ]


def run_units(host, rendered):
    """Each sets its NUMA node's count. One that fails does not keep the kubelet from starting."""
    for unit in dig(rendered, "spec", "config", "systemd", "units", default=()):
        size, node = map(int, re.findall(r"\d+", unit["name"]))
        counts = host.pages(size)
        if node < len(counts):
            counts[node] = min(int(re.search(r"COUNT=(\d+)", unit["contents"])[1]), host.memory_kb[node] // size - 1)
            host.set_pages(size, counts)


class TuningOperator(StandIn):
    """`line_is_ready` says whether the nodes have computed the new command line. A test may replace it."""

    def start(self, lab):
        lab.install(crds.PERFORMANCE_PROFILE)
        self.line_is_ready = lambda: True
        super().start(lab)

    def setup(self):
        self.profiles, self.pools = self.watch(PROFILE), self.watch(MACHINE_CONFIG_POOL)
        self.configs = self.watch(MACHINE_CONFIG)

    def adopt(self, profile, pool_name):
        self.lab.create(profile)
        eventually(lambda: self.lab.get(MACHINE_CONFIG, f"50-nto-{pool_name}"))

    def reconcile(self):
        for profile in self.profiles.values():
            as_node = {"metadata": {"labels": profile["spec"]["nodeSelector"]}}
            pools = [name for name, pool in self.pools.items() if matches(pool["spec"].get("nodeSelector"), as_node)]
            if len(pools) != 1 or annotations_of(profile).get(PAUSE) == "true" or self._is_degraded(profile):
                continue
            for_units, for_arguments = generated_configs(profile, pools[0])
            self._write(for_units)
            if self.line_is_ready():
                self._write(for_arguments)

    def _is_degraded(self, profile):
        hugepages = profile["spec"].get("hugepages", {})
        pages = hugepages.get("pages", ())
        if all(page["size"] in _KILOBYTES for page in pages) and (not pages or "defaultHugepagesSize" in hugepages):
            return False
        failure = {"type": "Degraded", "status": "True", "reason": "ComponentCreationFailed", "message": "bad pages"}
        self.lab.patch(PROFILE, name_of(profile), {"status": {"conditions": [failure]}}, subresource="status")
        return True

    def _write(self, config):
        stored = self.configs.get(name_of(config))
        if stored is None:
            self.lab.request("POST", self.lab.path(MACHINE_CONFIG), config, _MANAGER, allow=(409,))
        elif merged(stored["spec"], config["spec"]) != stored["spec"]:
            self.lab.patch(MACHINE_CONFIG, name_of(config), {"spec": config["spec"]}, manager=_MANAGER)
