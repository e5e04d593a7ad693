"""Stand-ins for the controllers that write to a MachineSet behind its user's back."""

from .. import kinds
from ..data import annotations_of, dig, name_of
from ..machines import CPU, MEMORY, NAMESPACE, machine_autoscaler
from .base import StandIn

LABELS = "capacity.cluster-autoscaler.kubernetes.io/labels"
HIVE_POOL = {"hive.openshift.io/machine-pool": "worker"}
HIVE_SET = {**HIVE_POOL, "hive.openshift.io/managed": "true"}


class PlatformController(StandIn):
    """As on AWS: it sets the capacity of an instance type that it knows, and adds the architecture to the labels."""

    def setup(self):
        self.sets = self.watch(kinds.MACHINE_SET, NAMESPACE)

    def reconcile(self):
        for raw in list(self.sets.values()):
            if dig(raw, "spec", "template", "spec", "providerSpec", "value", "instanceType") != "m6i.xlarge":
                continue
            notes = annotations_of(raw)
            given = (pair.split("=") for pair in notes.get(LABELS, "").split(",") if pair)
            labels = {"kubernetes.io/arch": "amd64", **dict(given)}
            # The real one's order is that of a Go map.
            wanted = {CPU: "4", MEMORY: "16384", LABELS: ",".join(map("=".join, sorted(labels.items(), reverse=True)))}
            if not wanted.items() <= notes.items():
                patch = {"metadata": {"annotations": wanted, "resourceVersion": raw["metadata"]["resourceVersion"]}}
                self.lab.patch(kinds.MACHINE_SET, name_of(raw), patch, NAMESPACE, manager="machine-controller-manager")


class Hive(StandIn):
    """`pools` has the bounds of each set, which are equal for a pool of a fixed size. Replicas are clamped to them."""

    def __init__(self, pools):
        self.pools = pools

    def setup(self):
        self.sets = self.watch(kinds.MACHINE_SET, NAMESPACE)
        self.autoscalers = self.watch(kinds.MACHINE_AUTOSCALER, NAMESPACE)

    def reconcile(self):
        for name, (least, most) in self.pools.items():
            self._sync(name, least, most)

    def _sync(self, name, least, most):
        key = f"{NAMESPACE}/{name}"
        replicas = self.sets[key]["spec"]["replicas"]
        if replicas != (allowed := min(max(replicas, least), most)):
            self.lab.patch(kinds.MACHINE_SET, name, {"spec": {"replicas": allowed}}, NAMESPACE, manager="manager")
        if least == most:
            return
        wanted = machine_autoscaler(name, name, least, most, metadata={"labels": HIVE_POOL})
        if key not in self.autoscalers:
            self.lab.create(wanted, "manager")
        elif self.autoscalers[key]["spec"] != wanted["spec"]:
            self.lab.patch(kinds.MACHINE_AUTOSCALER, name, {"spec": wanted["spec"]}, NAMESPACE, manager="manager")
