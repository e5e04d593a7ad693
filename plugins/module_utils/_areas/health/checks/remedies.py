"""The remedy for a known message, where it depends on the node's distribution."""

from __future__ import annotations

from ...._domain.messages import kubelet
from ...._domain.messages.known import Known
from ...._domain.observation import Cluster
from ...._domain.pools.phase import Phase, phase_of
from ...._kube.nodes import Node
from ...._model.findings import Remedy
from .inputs import HOSTS

_CLOUD_LABELS = ("eks.amazonaws.com/", "cloud.google.com/gke-", "kubernetes.azure.com/", "karpenter.sh/")
_NEW_CERTIFICATE = {
    "kubeadm": "On a control-plane node, run `kubeadm kubeconfig user --org system:nodes --client-name "
    "system:node:{node}`. Save its output on {node} as /etc/kubernetes/bootstrap-kubelet.conf, and restart the "
    "kubelet, which then gets a new certificate. Delete that file afterwards.",
    "openshift": "Restart the kubelet. It asks for a new certificate with /etc/kubernetes/kubeconfig, and fix_health "
    "approves that request. If it makes none, check that file and the node's route to the API server.",
    "rancher": "Restart the node's k3s or RKE2 service, which gets new certificates from the server as it starts.",
    "cloud": "Replace the node: drain it and delete its instance, and its node group makes a new one.",
}
_BAD_SETTING = "Correct the setting that the error names, in the kubelet's config file or flags."


def remedy_on(cluster: Cluster, node: Node, known: Known) -> Remedy:
    distribution = _distribution_of(cluster, node)
    if distribution and known in (kubelet.CERTIFICATE_EXPIRED, kubelet.CERTIFICATE_MISSING):
        return Remedy(_NEW_CERTIFICATE[distribution].format(node=node.name))
    is_plain = known is kubelet.BAD_SETTING and distribution not in (None, "openshift")
    return Remedy(_BAD_SETTING if is_plain else known.advice, command=known.command(node.name))


def _distribution_of(cluster: Cluster, node: Node) -> str | None:
    host = cluster[HOSTS].get(node.name)
    if phase_of(node) is not Phase.UNMANAGED:
        return "openshift"
    if any(mark in node.info("kubeletVersion") for mark in ("+k3s", "+rke2")):
        return "rancher"
    if any(label.startswith(_CLOUD_LABELS) for label in node.labels):
        return "cloud"
    by_kubeadm = (host and host.fact.get("kubeadm")) or "kubeadm.alpha.kubernetes.io/cri-socket" in node.annotations
    return "kubeadm" if by_kubeadm else None
