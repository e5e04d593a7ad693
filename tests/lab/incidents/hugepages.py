"""One node of a pool lost hugepagesz=1G, which its old kernel needs, and its Node kept a stale hugepages-2Mi."""

from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.pools import MACHINE_CONFIG_POOL
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from .. import objects
from ..data import merged
from ..standins.hugepages_host import G1, OLD_KERNEL, HugepagesHost
from ..standins.machine_config_operator import MACHINE_CONFIG, MachineConfigOperator, machine_config
from ..standins.tuning_operator import TuningOperator, boot_line, performance_profile, run_units
from . import Incident, Scenario

POOL, CONFIG, BROKEN = "worker-hp", "05-worker-hp-kernelarg-hugepage-1g", "infra3"
NODES = ("infra1", "infra2", BROKEN)
TUNED_POOL, TUNED_NODES = "worker-cnf", ["cnf1", "cnf2"]
ARGUMENTS = ["default_hugepagesz=1G", "hugepagesz=1G", "hugepages=40"]
MEMORY_KB = (148520725,) * 4
# It keeps the other incidents' pods off these nodes.
_TAINT = {"key": "node-role.kubernetes.io/infra", "effect": "NoSchedule"}


def stage_pool(lab, kernel=OLD_KERNEL, arguments=ARGUMENTS, lines=None, **operator_settings):
    """A pool whose nodes booted with `arguments`, or with their entry in `lines`. Returns the hosts, by name."""
    operator = lab.start(MachineConfigOperator())
    lab.create(objects.pool(POOL))
    lab.create(machine_config(CONFIG, POOL, arguments, spec={"config": {"ignition": {"version": "2.2.0"}}}))
    hosts = {}
    for name in NODES:
        host = HugepagesHost(lab.new_folder(), (lines or {}).get(name, " ".join(arguments)), kernel, MEMORY_KB)
        lab.create(objects.node(name, roles=("worker", POOL), spec={"taints": [_TAINT]}, status=host.status()))
        hosts[name] = host.join(lab, name)

    def on_reboot(name, rendered):
        return hosts[name].updated_to(rendered["spec"].get("kernelArguments") or [])

    operator.manage(POOL, on_reboot, **operator_settings)
    lab.hugepages_hosts = hosts
    return hosts


def stage_profile(lab, **spec):
    """Two nodes of 16 CPUs and two NUMA nodes of 32 GiB, tuned by the PerformanceProfile cnf. Returns the operators."""
    operator, tuning = lab.start(MachineConfigOperator()), lab.start(TuningOperator())
    lab.create(objects.pool(TUNED_POOL))
    spec = {"hugepages": {"defaultHugepagesSize": "1G", "pages": [{"size": "1G", "count": 8}]}, **spec}
    profile = performance_profile("cnf", TUNED_POOL, **spec)
    tuning.adopt(profile, TUNED_POOL)
    hosts = {}
    for name in TUNED_NODES:
        host = hosts[name] = HugepagesHost(lab.new_folder(), " ".join(boot_line(profile)), memory_kb=(32 * G1,) * 2)
        status = merged(host.status(), {"capacity": {"cpu": "16"}})
        lab.create(objects.node(name, roles=("worker", TUNED_POOL), status=status))

    def on_reboot(name, rendered):
        hosts[name].updated_to(rendered["spec"]["kernelArguments"])
        run_units(hosts[name], rendered)
        return hosts[name].status()

    operator.manage(TUNED_POOL, on_reboot)
    lab.tuned_hosts = hosts
    return operator, tuning


def stage(lab):
    hosts = stage_pool(lab, lines={BROKEN: "default_hugepagesz=1G hugepages=40"})
    silent = {
        "type": "Ready",
        "status": "Unknown",
        "reason": "NodeStatusUnknown",
        "lastTransitionTime": "2026-01-05T09:00:00Z",
    }
    stale = {"hugepages-2Mi": "80Mi"}
    status = {"capacity": stale, "allocatable": stale, "conditions": [silent]}
    lab.patch(NODE, BROKEN, {"status": status}, subresource="status", manager="kubelet")
    return {name: host.variables() for name, host in hosts.items()}


def capacity(lab, name=BROKEN):
    return {key: value for key, value in lab.get(NODE, name)["status"]["capacity"].items() if key.startswith("huge")}


def state(lab):
    host, node = lab.hugepages_hosts[BROKEN], lab.get(NODE, BROKEN)
    return {
        "pages on each NUMA node": host.pages(G1),
        "capacity": capacity(lab),
        "booted with": [word for word in host.read("proc/cmdline").split() if "hugepages" in word],
        "ready": node["status"]["conditions"][0]["status"],
        "cordoned": bool(node["spec"].get("unschedulable")),
    }


def _wanting(count):
    return {
        "name": CONFIG,
        "pool": POOL,
        "hugepages": {"default_size": "1G", "pages": [{"size": "1G", "count": count}]},
    }


def _rolled_out(lab):
    return lab.get(MACHINE_CONFIG, CONFIG)["spec"]["kernelArguments"], [capacity(lab, name) for name in NODES]


INCIDENT = Incident(
    area="hugepages",
    role="fix_hugepages",
    story="infra3 should have 40 hugepages of 1G, but has none, and its kubelet cannot register.",
    stage=stage,
    findings={(f"hugepages-{what}", BROKEN) for what in ("missing", "argument-drift", "stale-resource")},
    allow=("allocate_memory", "restart_kubelet", "reboot"),
    state=state,
    repaired={
        "pages on each NUMA node": [10, 10, 10, 10],
        "capacity": {"hugepages-1Gi": "40Gi"},
        "booted with": ARGUMENTS,
        "ready": "True",
        "cordoned": False,
    },
    desired={"nodecare_pool_kernel_arguments": [_wanting(48)]},
)
SCENARIOS = [
    Scenario("node_resources", {"name": BROKEN, "absent_resources": ["hugepages-2Mi"]}, stage, capacity),
    Scenario("pool_kernel_arguments", {**_wanting(48), "timeout": 60}, stage_pool, _rolled_out),
    Scenario(
        "performance_profile",
        {"name": "cnf", "hugepages": {"pages": [{"size": "1G", "count": 6, "node": 1}]}, "timeout": 60},
        stage_profile,
        lambda lab: [host.pages(G1) for host in lab.tuned_hosts.values()],
    ),
    Scenario(
        "machine_config_pool",
        {"name": POOL, "paused": True},
        stage_pool,
        lambda lab: lab.get(MACHINE_CONFIG_POOL, POOL)["spec"].get("paused"),
    ),
]
