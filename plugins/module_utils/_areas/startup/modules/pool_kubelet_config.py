"""The pool_kubelet_config module: put settings where they take effect, and watch the rollout."""

from __future__ import annotations

import json
from typing import Any

from ...._domain.kubelet_config.kubelet_configs import KUBELET_CONFIG, generated_from, in_effect, is_for, settings_of
from ...._domain.kubelet_config.node_settings import OPENSHIFT_CONFIG
from ...._domain.kubelet_config.rollout import await_settings
from ...._domain.kubelet_config.settings import checked_settings
from ...._domain.pools.configs import read_release
from ...._domain.pools.phase import PREFIX
from ...._domain.pools.pools import GROUP, MACHINE_CONFIG_POOL, Pool
from ...._domain.pools.preflight import named_pool, nodes_of, read_pools, refuse_if_empty, refuse_if_others_pending
from ...._domain.scheduling.constraints import is_object_name
from ...._kube.objects import annotations_of, controller_of, labels_of, name_of
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged, replacing_patch, without_none
from ...._model.errors import NodecareError, NotServed
from ...._model.text import listed

# In a KubeletConfig that someone else made: for each name, the values that its settings replaced.
REPLACED = "nodecare.core/replaced-settings"
_OPERATORS_OWN = ("cgroupDriver", "clusterDNS", "clusterDomain", "featureGates", "staticPodPath")


def set_pool_kubelet_config(run: ClusterRun) -> None:
    name, present = run.params["name"], run.params["state"] == "present"
    if not is_object_name(name):
        raise NodecareError(f"{name!r} cannot name a KubeletConfig. Use lower-case letters, digits and dashes.")
    settings = checked_settings(run) if present else {}
    if own := [field for field in settings if field in _OPERATORS_OWN]:
        raise NodecareError(f"The Machine Config Operator lets no KubeletConfig set {listed(own)}. Leave that out.")
    run.result["reboots"] = []
    try:
        writer = _Writer(run, settings)
    except NotServed:
        raise NodecareError("This cluster has no Machine Config Operator. Use node_kubelet_config instead.") from None
    written = writer.add() if present else writer.take_back()
    if run.params["wait"] and writer.watched:
        await_settings(run, writer.watched, written, settings, writer.removed)


class _Writer:
    def __init__(self, run: ClusterRun, settings: Json) -> None:
        self._run, self._name, self._settings = run, run.params["name"], settings
        self._pools, self._release = read_pools(run.client), read_release(run.client)
        self._configs = {name_of(config): config for config in run.client.list(KUBELET_CONFIG)}
        if run.params["pool"] is not None:
            named_pool(self._pools, run.params["pool"])
        self.watched: list[Pool] = []
        self.removed: list[str] = []  # The generated MachineConfigs that must leave the pools.

    def add(self) -> str:
        """Returns the name of the KubeletConfig that holds the settings."""
        run, pool = self._run, self._pools[self._run.params["pool"]]
        if self._name in self._configs and not is_for(self._configs[self._name], pool):
            raise NodecareError(
                f"The KubeletConfig {self._name} does not select pool {pool.name}. Choose another name."
            )
        if run.params["wait"] and not run.manifests_dir:
            refuse_if_empty(run, [pool])
        generated = generated_from(self._configs.values(), self._pools.values())
        own = in_effect(pool, [entry for entry in generated if entry.pool == pool.name], self._release)
        inherited = in_effect(pool, generated, self._release)
        target = run.result["kubelet_config"] = name_of(own.origin) if own else self._name
        run.update(
            KUBELET_CONFIG,
            target,
            self._extend,
            create=None if own else lambda: self._create(pool, inherited.origin if inherited else None),
            known=self._configs.get(target),
        )
        return target

    def take_back(self) -> str:
        run, name = self._run, self._name
        host = next((other for other, config in self._configs.items() if name in _replaced(config)), None)
        if host:
            run.update(KUBELET_CONFIG, host, self._restore, known=self._configs[host])
        elif name in self._configs:
            run.remove(KUBELET_CONFIG, name, vet=self._vet_removal)
        elif run.params["pool"]:
            self.watched = [pool for pool in [self._pools[run.params["pool"]]] if pool.updating]
        return host or name

    def _create(self, pool: Pool, inherited: Json | None) -> Json:
        """A pool's first KubeletConfig replaces the one that it inherits, so it starts as a copy of that."""
        label = self._selecting_label(pool)
        spec = {**dig(inherited, "spec", default={}), "machineConfigPoolSelector": {"matchLabels": label}}
        manifest = _manifest(self._name, merged(spec, {"kubeletConfig": self._settings}))
        labelled = Pool(merged(pool.raw, {"metadata": {"labels": label}}), pool.nodes)
        self._pools[pool.name] = labelled
        self._run.declare(manifest)
        self._vet(None, manifest, self._reached(manifest))
        if inherited:
            self._run.warn(
                f"{self._name} starts as a copy of {name_of(inherited)}, which pool {pool.name} had inherited. "
                "Later changes to that one no longer reach this pool."
            )
        if labelled.raw != pool.raw:
            self._run.refuse_if_in_git(pool.raw, "metadata", "labels")
            if self._run.manifests_dir:
                self._run.warn(f"Also give pool {pool.name} the label {next(iter(label))}, which {self._name} selects.")
            self._run.update(MACHINE_CONFIG_POOL, pool.name, lambda raw: {"metadata": {"labels": label}})
        return manifest

    def _extend(self, current: Json) -> Json | None:
        old = settings_of(current)
        new = merged(old, self._settings)
        patch: Json = {"spec": {"kubeletConfig": self._settings}}
        if name_of(current) != self._name:
            replaced = _replaced(current)
            changing = {field: old.get(field) for field in self._settings if old.get(field) != new.get(field)}
            replaced[self._name] = {**changing, **replaced.get(self._name, {})}
            patch["metadata"] = {"annotations": {REPLACED: json.dumps(replaced, sort_keys=True)}}
        after = merged(current, patch)
        self._run.declare(_manifest(name_of(current), after["spec"]))
        reached = self._reached(after)
        if new == old:
            self._refuse_if_shadowed(reached)
            return None
        self._vet(current, after, reached)
        return patch

    def _restore(self, current: Json) -> Json | None:
        replaced = _replaced(current)
        old = settings_of(current)
        new = without_none({**old, **replaced.pop(self._name, {})})
        patch = {
            "metadata": {"annotations": {REPLACED: json.dumps(replaced, sort_keys=True) if replaced else None}},
            "spec": {"kubeletConfig": replacing_patch(old, new)},
        }
        after = merged(current, patch)
        self._run.declare(_manifest(name_of(current), after["spec"]))
        if new != old:
            self._vet(current, after, self._reached(after))
        return patch

    def _vet_removal(self, current: Json) -> None:
        if guests := _replaced(current):
            self._run.refuse(
                "shared-config", f"{self._name} also holds the settings of {listed(guests)}. Remove those first."
            )
        self.removed = [
            entry.name
            for entry in generated_from(self._configs.values(), self._pools.values())
            if name_of(entry.origin) == self._name
        ]
        self._vet(current, current, self._reached(current))

    def _reached(self, config: Json) -> list[Pool]:
        """The pools whose kubelet.conf comes from this config."""
        generated = generated_from({**self._configs, name_of(config): config}.values(), self._pools.values())
        winners = [(pool, in_effect(pool, generated, self._release)) for pool in self._pools.values()]
        self.watched = [pool for pool, winner in winners if winner and winner.origin is config]
        return self.watched

    def _refuse_if_shadowed(self, reached: list[Pool]) -> None:
        wanted = self._run.params["pool"]
        if self._settings and wanted not in [pool.name for pool in reached]:
            self._run.refuse(
                "shadowed",
                f"In this release the worker pool's KubeletConfig beats those of pool {wanted}, so the settings would "
                "not take effect. Give them to the pool worker.",
            )

    def _vet(self, current: Json | None, after: Json, reached: list[Pool]) -> None:
        run, name, wanted = self._run, name_of(after), self._run.params["pool"]
        run.result["reboots"] = nodes_of(reached)
        self._refuse_if_shadowed(reached)
        if owner := controller_of(current or {}):
            run.refuse(
                "owned-by-operator",
                f"The pool's KubeletConfig {name} belongs to the {owner.get('kind')} {owner.get('name')}, which would "
                "revert this change. For a PerformanceProfile, put the settings as JSON in its annotation "
                "kubeletconfig.experimental.",
            )
        others = [pool.name for pool in reached if is_for(after, pool) and pool.name != wanted and pool.nodes]
        if others and name != self._name and self._settings:
            run.refuse(
                "other-pools",
                f"The pool's KubeletConfig {name} also selects pool {listed(others)}, whose nodes would reboot too. "
                "Give each pool a KubeletConfig of its own first.",
            )
        if current:
            run.refuse_if_in_git(current)
        if not run.manifests_dir:
            generated = generated_from({**self._configs, name: after}.values(), self._pools.values())
            own = [entry.name for entry in generated if entry.origin is after]
            refuse_if_others_pending(run, reached, own, [f"file {OPENSHIFT_CONFIG}"])

    def _selecting_label(self, pool: Pool) -> dict[str, str]:
        """The usual label, unless another pool was copied from this one and has it too."""
        usual = f"pools.operator.{PREFIX}{pool.name}"
        others = [labels_of(other.raw) for other in self._pools.values() if other.name != pool.name]
        if any(usual in labels for labels in others):
            return {"nodecare.core/pool": pool.name}
        return {usual: labels_of(pool.raw).get(usual, "")}


def _manifest(name: str, spec: Any) -> Json:
    return {"apiVersion": f"{GROUP}/v1", "kind": KUBELET_CONFIG.kind, "metadata": {"name": name}, "spec": spec}


def _replaced(config: Json) -> dict[str, Json]:
    try:
        return {name: dict(values) for name, values in json.loads(annotations_of(config)[REPLACED]).items()}
    except (KeyError, ValueError, TypeError, AttributeError):
        return {}
