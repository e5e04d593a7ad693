"""The fix for a volume backlog, by the route that fits the node's platform."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...._domain.cordons.record import cordon_record
from ...._domain.pools.phase import Phase, phase_of
from ...._domain.pools.pools import NODE_POOL_LABEL
from ...._model.actions import Change
from ...._model.findings import Reach, Remedy
from ..actions import Cordon, Release, WriteKubeletConfig, WritePoolKubeletConfig
from ..model.evidence import Evidence
from ..model.load import needed_qps

CORDON_OWNER = "fix_startup"
_SPREAD = "Spread the pods with many claims over more nodes, or merge their claims."


class Remedies:
    def __init__(self, nodes: Sequence[Evidence]) -> None:
        # A pool has one setting, so its busiest node decides, and each of its findings plans the same change.
        self._most_references: Counter[str] = Counter()
        for evidence in nodes:
            if evidence.pool:
                name = evidence.pool.name
                self._most_references[name] = max(self._most_references[name], evidence.references or 0)
        self._cordons: Counter[str] = Counter()

    def of(self, evidence: Evidence, severity: str) -> Remedy:
        remedy = self._cure(evidence)
        return replace(remedy, changes=(*self._cordon(evidence, severity), *remedy.changes))

    def _cure(self, evidence: Evidence) -> Remedy:
        node, pool, limit = evidence.node, evidence.pool, evidence.limit
        references = self._most_references[pool.name] if pool else evidence.references or 0
        qps = needed_qps(references)
        starved = evidence.saturated or any(stacks.populator == "throttled" for stacks in evidence.stacks)
        if not (limit and references and starved):
            return Remedy(
                f"Once it is confirmed, raise kubeAPIQPS and kubeAPIBurst, and restart the kubelet. {_SPREAD}"
            )
        if qps <= limit.qps or replace(limit, qps=qps).saturated_by(evidence.references or 0):
            return Remedy(f"More kubeAPIQPS would not be enough. {_SPREAD}")
        settings = {"kubeAPIQPS": qps, "kubeAPIBurst": max(2 * qps, limit.burst)}
        raising = f"Raise kubeAPIQPS to {qps} and kubeAPIBurst to {settings['kubeAPIBurst']}"
        if pool and (pool.updating or pool.paused):
            state = "is paused, so unpause it first" if pool.paused else "is updating, so let that finish first"
            return Remedy(f"{raising} with a KubeletConfig. Pool {pool.name} {state}.")
        if pool:
            change = WritePoolKubeletConfig(f"nodecare-{pool.name}", pool.name, settings).change()
            ours = [one for one in pool.nodes if (record := cordon_record(one)) and record.owner == CORDON_OWNER]
            releases = [Release(pool.name, one.name).change() for one in ours]
            return Remedy(
                f"{raising} with a KubeletConfig, which reboots the nodes of pool {pool.name}.",
                (*releases, change),
                reach=Reach(pools=(pool.name,)),
            )
        if hosted := node.labels.get(NODE_POOL_LABEL):
            return Remedy(
                f"{raising} with a KubeletConfig in spec.config of the NodePool {hosted}, on the management cluster."
            )
        if evidence.generated:
            return Remedy(f"{raising}. {evidence.generated}")
        if phase_of(node) is not Phase.UNMANAGED:
            return Remedy(f"{raising} with a KubeletConfig for its pool, which could not be read.")
        change = WriteKubeletConfig(settings).change(node.name)
        record = cordon_record(node)
        release = Release(None, node.name).change(node.name)
        return Remedy(
            f"{raising}, and restart the kubelet; its containers keep running. Put the same into whatever builds your "
            "nodes, or a replaced node will lack it.",
            (release, change) if record and record.owner == CORDON_OWNER else (change,),
        )

    def _cordon(self, evidence: Evidence, severity: str) -> list[Change]:
        node, pool = evidence.node, evidence.pool
        if node.cordoned or not node.raw.get("status") or not (evidence.saturated or severity == "error"):
            return []
        if pool:
            if pool.updating or len(pool.unavailable) + self._cordons[pool.name] >= pool.max_unavailable:
                return []
            self._cordons[pool.name] += 1
        return [Cordon(node.name).change(node.name, cures=False)]
