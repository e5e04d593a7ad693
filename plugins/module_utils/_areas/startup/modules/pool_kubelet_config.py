"""The pool_kubelet_config module: put settings where they take effect, and watch the rollout."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from ...._domain.kubelet_config.kubelet_configs import generated_from, in_effect, is_for, settings_of
from ...._domain.kubelet_config.operator_rules import refuse_if_dropped, refuse_if_rejected, require_settable
from ...._domain.kubelet_config.reach import Reach
from ...._domain.kubelet_config.rollout import OperatorAnswer, Rejected, await_settings
from ...._domain.kubelet_config.settings import checked_settings
from ...._domain.pools.files import KUBELET_FILES
from ...._domain.pools.generators import KUBELET_CONFIG, holds_up, rejected_configs, rejection
from ...._domain.pools.phase import PREFIX
from ...._domain.pools.pools import GROUP, MACHINE_CONFIG_POOL, Pool
from ...._domain.pools.preflight import (
    named_pool,
    nodes_of,
    pending_changes,
    refuse_if_empty,
    refuse_if_held,
    refuse_if_not_rendering,
    refuse_if_others_pending,
)
from ...._domain.scheduling.constraints import is_object_name
from ...._kube.objects import annotations_of, controller_of, labels_of, name_of
from ...._kube.records import is_name, read_record
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged, replacing_patch, without_none
from ...._model.errors import NodecareError, NotServed
from ...._model.text import listed

# In a KubeletConfig that someone else made: for each name, the values that its settings replaced.
REPLACED = "nodecare.core/replaced-settings"


def set_pool_kubelet_config(run: ClusterRun) -> None:
    name, present = run.params["name"], run.params["state"] == "present"
    if not is_object_name(name):
        raise NodecareError(f"{name!r} cannot name a KubeletConfig. Use lower-case letters, digits and dashes.")
    settings = checked_settings(run) if present else {}
    require_settable(settings)
    run.result["reboots"] = []
    try:
        writer = _Writer(run, settings)
    except NotServed:
        raise NodecareError("This cluster has no Machine Config Operator. Use node_kubelet_config instead.") from None
    written = writer.add() if present else writer.take_back()
    if run.check_mode:
        return
    verdict = OperatorAnswer(run, written, writer.reach.configs.get(written))
    try:
        # Even unwatched, a rejected write must not stay. Without an operator at work there is no verdict to wait for.
        if present and writer.reach.pools[run.params["pool"]].target and not verdict.wait():
            run.warn(
                f"The Machine Config Operator has not yet accepted {written}. See: oc describe kubeletconfig {written}"
            )
        if run.params["wait"]:
            await_settings(run, writer.watched, verdict, writer.removed, writer.reach.release)
    except Rejected as rejected:
        if not (present and run.changed):
            raise NodecareError(
                f"{rejected} Its pools get no change until it is corrected or removed, as with state: absent."
            ) from None
        writer.undo(written)
        raise NodecareError(f"{rejected} The write was taken back. Correct the settings, and run this again.") from None


class _Writer:
    def __init__(self, run: ClusterRun, settings: Json) -> None:
        self._run, self._name, self._settings = run, run.params["name"], settings
        self.reach = Reach(run.client)
        self._pools, self._configs = self.reach.pools, self.reach.configs
        if run.params["pool"] is not None:
            named_pool(self._pools, run.params["pool"])
        self.watched: dict[Pool, Json] = {}  # With the settings that the pool's kubelets must then show.
        self.removed: list[str] = []  # The generated MachineConfigs that must leave the pools.
        self._extended: Json | None = None  # The config that was written to, as it was before.
        self._added_label: str | None = None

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
        own = in_effect(pool, [entry for entry in generated if entry.pool == pool.name], self.reach.release, ())
        inherited = in_effect(pool, generated, self.reach.release, self.reach.machine_configs.values())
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
            self.watched = {pool: {} for pool in [self._pools[run.params["pool"]]] if pool.updating}
        return host or name

    def undo(self, written: str) -> None:
        """Puts back only what this run wrote."""
        before, label = self._extended, self._added_label
        self._run.result["reboots"] = []
        if before is None:
            self._run.remove(KUBELET_CONFIG, written)
        else:
            old = settings_of(before)

            def restore(current: Json) -> Json:
                ours = {
                    field: replacing_patch(settings_of(current).get(field), old.get(field)) for field in self._settings
                }
                record = {REPLACED: annotations_of(before).get(REPLACED)} if written != self._name else {}
                return {"spec": {"kubeletConfig": ours}, **({"metadata": {"annotations": record}} if record else {})}

            self._run.update(KUBELET_CONFIG, written, restore)
        if label:
            self._run.update(
                MACHINE_CONFIG_POOL, self._run.params["pool"], lambda raw: {"metadata": {"labels": {label: None}}}
            )

    def _create(self, pool: Pool, inherited: Json | None) -> Json:
        """Where a pool does get the worker pool's kubelet.conf, its first KubeletConfig starts as a copy of that."""
        label = self._selecting_label(pool)
        spec = {**dig(inherited, "spec", default={}), "machineConfigPoolSelector": {"matchLabels": label}}
        manifest = _manifest(self._name, merged(spec, {"kubeletConfig": self._settings}))
        labelled = replace(pool, raw=merged(pool.raw, {"metadata": {"labels": label}}))
        self._pools[pool.name] = labelled
        self._run.declare(manifest)
        self._vet(None, manifest)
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
            self._added_label = next(iter(label))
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
        if new == old:
            self._watch(current)
            return None
        self._vet(current, after)
        self._extended = current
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
            self._vet(current, after)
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
        self._vet(current, None)

    def _watch(self, config: Json) -> None:
        self.watched = self.reach.expected(config, self._settings)
        pool = self._pools.get(self._run.params["pool"])
        if not self._settings or pool is None or rejection(config) or pool in self.reach.gets(config):
            return
        if rival := self.reach.hand_written(pool):
            cause, advice = f"The MachineConfig {rival} replaces the kubelet.conf", "Put them there, or remove it."
        else:
            cause, advice = (
                "In this release the worker pool's KubeletConfig beats those",
                "Give them to the pool worker.",
            )
        self._run.refuse("shadowed", f"{cause} of pool {pool.name}, so the settings would not take effect. {advice}")

    def _vet(self, current: Json | None, after: Json | None) -> None:
        """`current` is None for a new config, and `after` for a removal."""
        run = self._run
        after = after and {**after, "status": {}}  # The operator's verdict is on the old spec.
        reached = self.reach.changed(current, after)
        run.result["reboots"] = self.reach.reboots(reached, current, after)
        if after:
            self._watch(after)
        self.watched = {**{pool: {} for pool in reached}, **self.watched}
        self._vet_ownership(current, after, reached)
        if after and self._settings:
            self._vet_settings(current, after)
        if run.manifests_dir:
            return
        own, parts = self.reach.generated_names(current or after or {}), [f"file {path}" for path in KUBELET_FILES]
        if current and rejection(current):
            self._note_released(current, own, parts)
            return
        refuse_if_others_pending(run, reached, own, parts)
        # A removal is never held back: it may be the rollback.
        if self._settings:
            refuse_if_not_rendering(run, reached, rejected_configs(run.client, self.reach.release))
        if self._settings and run.params["wait"]:
            refuse_if_held(run, reached, own)

    def _vet_ownership(self, current: Json | None, after: Json | None, reached: list[Pool]) -> None:
        run, name, wanted = self._run, name_of(current or after or {}), self._run.params["pool"]
        if owner := controller_of(current or {}):
            run.refuse(
                "owned-by-operator",
                f"The pool's KubeletConfig {name} belongs to the {owner.get('kind')} {owner.get('name')}, which would "
                "revert this change. For a PerformanceProfile, put the settings as JSON in its annotation "
                "kubeletconfig.experimental.",
            )
        others = [pool.name for pool in reached if is_for(after or {}, pool) and pool.name != wanted and pool.nodes]
        if others and name != self._name and self._settings:
            run.refuse(
                "other-pools",
                f"The pool's KubeletConfig {name} also selects pool {listed(others)}, whose nodes would reboot too. "
                "Give each pool a KubeletConfig of its own first.",
            )
        if current:
            run.refuse_if_in_git(current)

    def _vet_settings(self, current: Json | None, after: Json) -> None:
        run, pool = self._run, self._pools[self._run.params["pool"]]
        refuse_if_rejected(run, after, self._settings, self.reach.release)
        refuse_if_dropped(run, self._settings, self.reach.template(pool))
        if current is None and pool in self.reach.gets(after) and (rival := self.reach.hand_written(pool)):
            run.refuse(
                "replaces-kubelet-conf",
                f"Pool {pool.name} gets its kubelet.conf from the MachineConfig {rival}. A KubeletConfig would replace "
                "that whole file, and so undo its settings. Put the new ones there instead.",
            )
        if "systemReserved" in self._settings and not settings_of(current).get("systemReserved"):
            run.warn(
                "systemReserved turns automatic node sizing off. What it leaves out becomes 500m of cpu, and 1Gi of "
                "memory and of ephemeral-storage."
            )

    def _note_released(self, rejected: Json, own: list[str], parts: list[str]) -> None:
        """Others' changes wait for this fix, so they are no reason to refuse it."""
        run, configs = self._run, list(self.reach.machine_configs.values())
        for pool in (pool for pool in self._pools.values() if holds_up(rejected, pool)):
            if pending := pending_changes(run.client, pool, configs, own, parts):
                run.warn(f"Pool {pool.name} now gets what {name_of(rejected)} held up: {listed(pending, 12)}.")
                run.result["reboots"] = sorted({*run.result["reboots"], *nodes_of([pool])})
                self.watched.setdefault(pool, {})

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
    """By the name under which they were asked for, the values that our settings replaced."""
    fields = read_record(config, REPLACED, {}) or {}
    return {name: values for name, values in fields.items() if is_name(name) and isinstance(values, dict)}
