"""An AKS node with 960 PVC references, at the 5 QPS that its kubelet's version defaults to. Its 2,700 mounts are not
the cause. Beside it stands a healthy OpenShift pool."""

import time

from ansible_collections.nodecare.core.plugins.module_utils._domain.pools.phase import PREFIX
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from .. import objects
from ..standins.host import attend
from ..standins.kubelet_host import KubeletHost, pod_path
from ..standins.kubelet_log import Log, Pod
from ..standins.machine_config_operator import (
    KUBELET_CONF,
    MACHINE_CONFIG,
    MachineConfigOperator,
    file_in,
)
from . import Incident, Scenario

SLOW, POOL, POOL_NODES = "aks-files-0", "worker-pvc", ("pvc-1", "pvc-2")
NAMESPACE = "reports"
# It keeps the other incidents' pods off these nodes.
_TAINT = {"key": "dedicated", "value": NAMESPACE, "effect": "NoSchedule"}


def load(lab, node_name, pods, claims):
    """Running pods that each use the same claims. Returns their UIDs."""
    volumes = [{"name": f"v{n}", "persistentVolumeClaim": {"claimName": f"share-{n}"}} for n in range(claims)]
    settings = {"namespace": NAMESPACE, "spec": {"volumes": volumes}, "status": {"phase": "Running"}}
    created = [lab.create(objects.pod(f"{node_name}-{n}", node_name, **settings)) for n in range(pods)]
    return [pod["metadata"]["uid"] for pod in created]


def old_node(name, **patch):
    labels = {"kubernetes.azure.com/agentpool": "files"}
    status = {"nodeInfo": {"kubeletVersion": "v1.21.2"}}
    return objects.node(name, roles=(), labels=labels, status=status, **{"spec": {"taints": [_TAINT]}, **patch})


def stage_node(lab, name=SLOW, pods=20, claims=48):
    lab.create(old_node(name))
    uids = load(lab, name, pods, claims)
    shares = [(pod_path(uid, f"pv-{n}", "nfs"), "nfs4", f"files.example:/{n}") for uid in uids for n in range(claims)]
    rest = [f"/run/containerd/{number}/rootfs" for number in range(2699 - len(shares))]
    host = KubeletHost(lab.new_folder(), flags="--max-pods=250 --v=2", mounts=[*shares, *rest])
    log = Log("1.21", "plain", name, start=time.time() - 900)
    host.log(log.pod_start(0, Pod("node-debugger", "default"), wait=379).pod_start(70, Pod("export", NAMESPACE), 649))
    return attend(lab, host)


def stage_pool(lab, **operator_settings):
    operator = lab.start(MachineConfigOperator())
    lab.create(objects.pool(POOL))
    for name in POOL_NODES:
        lab.create(objects.node(name, roles=("worker", POOL), spec={"taints": [_TAINT]}))
    operator.manage(POOL, **operator_settings)
    return operator


def stage(lab):
    stage_pool(lab)
    lab.startup_host = stage_node(lab)
    return {SLOW: lab.startup_host.variables()}


def state(lab):
    return {
        "flags": sorted(flag for flag in lab.startup_host.flags() if "kube-api" in flag),
        "cordoned": bool(lab.get(NODE, SLOW)["spec"].get("unschedulable")),
    }


def kubelet_confs(lab, names=POOL_NODES):
    """What each node's kubelet.conf holds."""
    configs = [lab.get(NODE, name)["metadata"]["annotations"][f"{PREFIX}currentConfig"] for name in names]
    return [file_in(lab.get(MACHINE_CONFIG, config), KUBELET_CONF) for config in configs]


INCIDENT = Incident(
    area="startup",
    role="fix_startup",
    story=f"New pods on {SLOW} wait up to 11 minutes for their volumes, and its 2,700 mounts get the blame.",
    stage=stage,
    findings={("startup-volume-backlog", SLOW)},
    allow=("restart_kubelet",),
    state=state,
    repaired={"flags": ["--kube-api-burst=200", "--kube-api-qps=100"], "cordoned": False},
)
SCENARIOS = [
    Scenario(
        "pool_kubelet_config",
        {"name": "api-limits", "pool": POOL, "settings": {"kubeAPIQPS": 100, "kubeAPIBurst": 200}, "timeout": 60},
        stage_pool,
        kubelet_confs,
    )
]
