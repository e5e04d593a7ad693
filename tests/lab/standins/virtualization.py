"""A stand-in for OpenShift Virtualization's operators, and for the Operator Lifecycle Manager that upgrades them."""

import time

from .. import crds, kinds
from ..data import dig, merged, name_of, namespace_of, replacing_patch
from ..kinds import DAEMON_SET, DEPLOYMENT
from ..virtualization import NAMESPACE, components, operands, sides_of
from .base import StandIn

OWN_NODES = {"lab/virtualization": ""}  # Added to every pod's selector, to keep them off other incidents' nodes.
CRDS = (
    crds.KUBEVIRT,
    crds.CDI,
    crds.NETWORK_ADDONS_CONFIG,
    crds.SSP,
    crds.SUBSCRIPTION,
    crds.INSTALL_PLAN,
    crds.VIRTUAL_MACHINE_INSTANCE,
)
_PLACEMENT = ("nodeSelector", "affinity", "tolerations")


class VirtualizationOperators(StandIn):
    """Like the real ones, it reports the CR as observed before it has done anything, and always as healthy.

    An edit to a workload does not wake it: that is reverted on a timer, of one minute in the real network operator.
    """

    def __init__(self, hco_crd, lag_seconds=0.15, revert_seconds=60):
        self.hco_crd, self.lag_seconds, self.revert_seconds = hco_crd, lag_seconds, revert_seconds
        self.frozen = set()  # The kinds of operand and the names of workloads that it no longer updates.

    def setup(self):
        self.lab.install(self.hco_crd, *CRDS)
        self.hco_kind = self.lab.kind_of(
            {"apiVersion": f"hco.kubevirt.io/{self.hco_crd.version}", "kind": "HyperConverged"}
        )
        self.hcos, self.subscriptions = self.watch(self.hco_kind), self.watch(kinds.SUBSCRIPTION)
        self.plans = self.watch(kinds.INSTALL_PLAN)
        self._written, self._swept = {}, time.monotonic()

    def reconcile(self):
        hco, subscription = (next(iter(view.values()), None) for view in (self.hcos, self.subscriptions))
        if not (hco and subscription and dig(hco, "status", "versions")):
            return
        generation, release = hco["metadata"]["generation"], hco["status"]["versions"][0]["version"]
        if hco["status"].get("observedGeneration") != generation:
            self._set_status(self.hco_kind, hco, observedGeneration=generation, systemHealthStatus="healthy")
        self._upgrade(hco, subscription)
        if not self.due((generation, subscription["metadata"]["generation"], release), self.lag_seconds):
            return
        if time.monotonic() - self._swept > self.revert_seconds:
            self._written, self._swept = {}, time.monotonic()
        infra, workloads = sides_of(hco)
        for kind, operand in operands(infra, workloads).items():
            self._write(
                kind,
                self.lab.kind_of(operand),
                operand,
                lambda present, wanted=operand: replacing_patch(present["spec"], wanted["spec"]),
            )
        handed = {kind: self._written[kind] for kind in operands(None, None)}
        for name, made in components(infra, handed, subscription["spec"].get("config", {}), release).items():
            wanted = merged(made, {"spec": {"template": {"spec": {"nodeSelector": OWN_NODES}}}})
            kind = DEPLOYMENT if made["kind"] == "Deployment" else DAEMON_SET
            self._write(name, kind, wanted, lambda present, wanted=wanted: _placement_patch(present, wanted))

    def _write(self, key, kind, wanted, spec_patch):
        if self._written.get(key) == wanted or (key in self.frozen and key in self._written):
            return
        if present := self.lab.get(kind, name_of(wanted), namespace_of(wanted)):
            self.lab.patch(kind, name_of(wanted), {"spec": spec_patch(present)}, namespace_of(wanted))
        else:
            self.lab.create(wanted)
        self._written[key] = wanted

    def _upgrade(self, hco, subscription):
        for plan in list(self.plans.values()):
            if plan["spec"]["approved"] and dig(plan, "status", "phase") == "RequiresApproval":
                (name,) = plan["spec"]["clusterServiceVersionNames"]
                self._set_status(
                    self.hco_kind, hco, versions=[{"name": "operator", "version": name.partition(".v")[2]}]
                )
                self._set_status(kinds.SUBSCRIPTION, subscription, installedCSV=name)
                self._set_status(kinds.INSTALL_PLAN, plan, phase="Complete")

    def _set_status(self, kind, obj, **status):
        self.lab.patch(kind, name_of(obj), {"status": status}, NAMESPACE, subresource="status")


def _placement_patch(present, wanted):
    old, new = (
        {key: one["spec"]["template"]["spec"].get(key) or None for key in _PLACEMENT} for one in (present, wanted)
    )
    return {"template": {"spec": replacing_patch(old, new)}}
