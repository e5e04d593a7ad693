"""Which distribution a node runs, and what makes and replaces it."""

from __future__ import annotations

from .._kube.nodes import Node
from .._model.data import Json, dig
from .pools.phase import Phase, phase_of

# Of those that fit a node, the first that has advice of its own decides.
DISTRIBUTIONS = (
    "openshift",
    "microshift",
    "talos",
    "k3s",
    "rke2",
    "karpenter",
    "eks",
    "aks",
    "gke",
    "cluster-api",
    "kubeadm",
)


def distributions_of(node: Node, facts: Json | None = None) -> list[str]:
    """`facts` are the node's own, by name."""
    version, marks = node.info("kubeletVersion"), " ".join([*node.labels, *node.annotations])
    unit = dig(facts, "nodecare_health", "units", "kubelet", "name", default="")
    is_openshift = phase_of(node) is not Phase.UNMANAGED or "node.openshift.io/os_id" in marks
    is_microshift = unit == "microshift" or node.labels.get("node.kubernetes.io/instance-type") == "rhde"
    fits = {
        "openshift": is_openshift and not is_microshift,
        "microshift": is_microshift,
        "talos": node.info("osImage").startswith("Talos") or "talos.dev/" in marks,
        "k3s": "+k3s" in version or unit.startswith("k3s"),
        "rke2": "+rke2" in version or unit.startswith("rke2"),
        "karpenter": "karpenter.sh/" in marks,
        "eks": "-eks-" in version or "eks.amazonaws.com/" in marks,
        "aks": "kubernetes.azure.com/" in marks,
        "gke": "-gke." in version or "cloud.google.com/gke-" in marks,
        "cluster-api": "cluster.x-k8s.io/machine" in marks,
        "kubeadm": dig(facts, "nodecare_health", "kubeadm") or "kubeadm.alpha.kubernetes.io/" in marks,
    }
    return [name for name in DISTRIBUTIONS if fits[name]]
