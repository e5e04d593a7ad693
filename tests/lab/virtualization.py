"""Builders of OpenShift Virtualization's objects, and what each operator makes of a placement.

They share no logic with the product.
"""

from .data import dig, merged
from .objects import workload

NAMESPACE, NAME = "openshift-cnv", "kubevirt-hyperconverged"
INFRA, WORKER, MASTER = (f"node-role.kubernetes.io/{role}" for role in ("infra", "worker", "master"))
REQUIRED, PREFERRED = (f"{how}DuringSchedulingIgnoredDuringExecution" for how in ("required", "preferred"))
ON_INFRA, ON_WORKERS = {"nodeSelector": {INFRA: ""}}, {"nodeSelector": {WORKER: ""}}
DEFECTIVE, FIXED = "4.13.0", "4.13.1"
CERT_MANAGER = "kubemacpool-cert-manager"

_LINUX = {"kubernetes.io/os": "linux"}
_CRITICAL = {"key": "CriticalAddonsOnly", "operator": "Exists"}
_MASTERS = {"matchExpressions": [{"key": MASTER, "operator": "Exists"}]}
_TOLERATE_MASTERS = [{"key": MASTER, "operator": "Exists", "effect": "NoSchedule"}]
ON_MASTERS = {
    "affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [_MASTERS]}}},
    "tolerations": _TOLERATE_MASTERS,
}
_NEAR_MASTERS = {
    "affinity": {"nodeAffinity": {PREFERRED: [{"weight": 10, "preference": _MASTERS}]}},
    "tolerations": _TOLERATE_MASTERS,
}
_ANYWHERE = {"nodeSelector": _LINUX, "tolerations": [{"operator": "Exists", "effect": "NoSchedule"}]}


def _object(api_version, kind, name, spec, namespace=NAMESPACE, **more):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": merged({}, spec), **more}


def hyperconverged(version="v1beta1", infra=None, workloads=None, release=FIXED):
    spec = {"infra": {"nodePlacement": infra}, "workloads": {"nodePlacement": workloads}}
    if version == "v1":
        spec = {"deployment": {"nodePlacements": {"infra": infra, "workload": workloads}}}
    status = {"versions": [{"name": "operator", "version": release}]}
    return _object(f"hco.kubevirt.io/{version}", "HyperConverged", NAME, spec, status=status)


def sides_of(hco):
    if hco["apiVersion"].endswith("/v1"):
        return [dig(hco, "spec", "deployment", "nodePlacements", side) for side in ("infra", "workload")]
    return [dig(hco, "spec", side, "nodePlacement") for side in ("infra", "workloads")]


def subscription(config=None, release=FIXED):
    spec = {"name": NAME, "source": "redhat-operators", "sourceNamespace": "openshift-marketplace", "config": config}
    status = {"installedCSV": f"{NAME}-operator.v{release}", "lastUpdated": "2026-01-05T08:00:00Z"}
    return _object("operators.coreos.com/v1alpha1", "Subscription", "hco-operatorhub", spec, status=status)


def install_plan(name, release, approved=False):
    spec = {"approval": "Manual", "approved": approved, "clusterServiceVersionNames": [f"{NAME}-operator.v{release}"]}
    status = {"phase": "Complete" if approved else "RequiresApproval"}
    return _object("operators.coreos.com/v1alpha1", "InstallPlan", name, spec, status=status)


def vm_instance(name, node, phase="Running"):
    return _object(
        "kubevirt.io/v1", "VirtualMachineInstance", name, {}, "vms", status={"nodeName": node, "phase": phase}
    )


def operands(infra, workloads):
    """The CRs that the HyperConverged operator writes, by kind."""
    compute = {"infra": {"nodePlacement": infra}, "workloads": {"nodePlacement": workloads}}
    network = {"placementConfiguration": {"infra": infra, "workloads": workloads}}
    made = [
        _object("kubevirt.io/v1", "KubeVirt", f"kubevirt-{NAME}", compute),
        _object("cdi.kubevirt.io/v1beta1", "CDI", f"cdi-{NAME}", {"infra": infra, "workload": workloads}, None),
        _object("networkaddonsoperator.network.kubevirt.io/v1", "NetworkAddonsConfig", "cluster", network, None),
        _object("ssp.kubevirt.io/v1beta2", "SSP", f"ssp-{NAME}", {"templateValidator": {"placement": infra}}),
    ]
    return {one["kind"]: one for one in made}


def components(infra, by_kind, config, release):
    """Every Deployment and DaemonSet by name, as the operators make them from their CRs and the Subscription."""
    compute, storage, network, templates = (
        by_kind[kind]["spec"] for kind in ("KubeVirt", "CDI", "NetworkAddonsConfig", "SSP")
    )
    virt_infra = _with_kubevirts_own(dig(compute, "infra", "nodePlacement", default=ON_MASTERS))
    network_infra = dig(network, "placementConfiguration", "infra") or _NEAR_MASTERS
    deployments = {
        "virt-api": (2, _spread("virt-api", virt_infra)),
        "virt-controller": (1, _spread("virt-controller", virt_infra)),
        "cdi-apiserver": (1, _spread("cdi-apiserver", storage.get("infra") or {})),
        "kubemacpool-mac-controller-manager": (1, network_infra),
        CERT_MANAGER: (1, {} if release == DEFECTIVE else network_infra),
        "virt-template-validator": (
            1,
            _spread("virt-template-validator", dig(templates, "templateValidator", "placement", default={})),
        ),
        "kubevirt-console-plugin": (1, infra or {}),
        "vm-console-proxy": (1, {}),
        "hco-operator": (1, _subscribed({}, config)),
        "virt-operator": (1, _subscribed(_with_kubevirts_own(ON_MASTERS), config)),
    }
    daemons = {
        "virt-handler": _with_kubevirts_own(dig(compute, "workloads", "nodePlacement", default={})),
        "bridge-marker": dig(network, "placementConfiguration", "workloads") or _ANYWHERE,
    }
    if release.startswith("4.18."):
        daemons["passt-binding-cni"] = daemons["bridge-marker"]
    return {
        **{
            name: workload("Deployment", name, count, namespace=NAMESPACE, **spec)
            for name, (count, spec) in deployments.items()
        },
        **{name: workload("DaemonSet", name, namespace=NAMESPACE, **spec) for name, spec in daemons.items()},
    }


def _with_kubevirts_own(placement):
    selector, tolerations = placement.get("nodeSelector", {}), placement.get("tolerations", [])
    return {**placement, "nodeSelector": {**_LINUX, **selector}, "tolerations": [_CRITICAL, *tolerations]}


def _spread(name, placement):
    apart = {"labelSelector": {"matchLabels": {"app": name}}, "topologyKey": "kubernetes.io/hostname"}
    terms = [
        {"weight": 1, "podAffinityTerm": apart},
        *dig(placement, "affinity", "podAntiAffinity", PREFERRED, default=[]),
    ]
    return merged(placement, {"affinity": {"podAntiAffinity": {PREFERRED: terms}}})


def _subscribed(own, config):
    affinity = {key: value for key, value in {**own.get("affinity", {}), **config.get("affinity", {})}.items() if value}
    return {
        "nodeSelector": config.get("nodeSelector") or own.get("nodeSelector", {}),
        "tolerations": own.get("tolerations", []) + config.get("tolerations", []),
        "affinity": affinity,
    }
