"""A stand-in for each kubelet's Lease, which it renews every 10 s. Here that is far more often."""

from datetime import datetime, timezone

from ..kinds import LEASE
from .base import StandIn

NAMESPACE = "kube-node-lease"


class Heartbeats(StandIn):
    tick = 0.3

    def __init__(self, names):
        self.living = set(names)

    def setup(self):
        for name in self.living:
            metadata = {"name": name, "namespace": NAMESPACE}
            self.lab.create({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": metadata})
        self.reconcile()

    def reconcile(self):
        now = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        for name in list(self.living):
            self.lab.patch(LEASE, name, {"spec": {"renewTime": now, "leaseDurationSeconds": 10}}, NAMESPACE)
