"""The performance_profile module: check, edit the profile, and bring the pool to it in one rollout."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from ...._domain.pools.configs import MACHINE_CONFIG, read_release, traced_arguments
from ...._domain.pools.generators import PERFORMANCE_PROFILE, rejected_configs, why_not_rendering
from ...._domain.pools.pause import pause_pool, pause_record, unpausing
from ...._domain.pools.pools import MACHINE_CONFIG_POOL, Pool
from ...._domain.pools.preflight import (
    read_pools,
    refuse_if_empty,
    refuse_if_held,
    refuse_if_not_rendering,
    refuse_if_others_pending,
)
from ...._domain.pools.rollout import wait_for_rollout
from ...._kube.client import Conflict
from ...._kube.kinds import POD
from ...._kube.lookup import list_if_possible, list_if_served
from ...._kube.ownership import gitops_owner
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json, merged
from ...._model.errors import NodecareError
from ...._model.text import duration, listed
from ..model.capacity import missing_pages
from ..model.command_line import texts
from ..model.intent import placed_by_units
from ..model.pool_sizing import resized
from ..model.profile_edit import ProfileEdit, ProfileRequest
from ..model.profile_objections import (
    NODE_TOPOLOGY,
    creation_failure,
    numa_from_facts,
    numa_from_topologies,
    profile_objections,
)
from ..model.profiles import HOLD_OWNER, Profile, as_spec, is_held
from ..model.sizes import size_text
from ..model.sizing import by_node
from ..model.state_parts import profile_parts

OWNER = "performance_profile"
_RENDER_SECONDS = 600


def set_performance_profile(run: ClusterRun) -> None:
    request = ProfileRequest.of(run.params)
    editor = _Editor(run, request)
    editor.write()
    edit = editor.edit
    pools = [change.pool for change in edit.changes]
    held = [pool.name for pool in pools if is_held(pool) or pool.name in editor.held]
    if run.check_mode or (edit.profile.paused and not held):
        return
    if held or run.params["wait"]:
        _wait_until_rendered(run, edit, held)
    _release(run, held)
    if run.params["wait"]:
        wait_for_rollout(
            run,
            pools,
            timeout=run.params["timeout"],
            owner=OWNER,
            canary=lambda pool, node: missing_pages(node, editor.rendered(pool)),
        )


class _Editor:
    edit: ProfileEdit

    def __init__(self, run: ClusterRun, request: ProfileRequest) -> None:
        self._run, self._request = run, request
        self._pools, self._release = read_pools(run.client), read_release(run.client)
        profiles = [Profile(raw) for raw in list_if_served(run.client, PERFORMANCE_PROFILE)]
        self.name = request.find(profiles, self._pools).name
        self.held: list[str] = []
        self._targets: dict[str, Json] = {}
        run.result.update(name=self.name, reboots=[])

    def write(self) -> None:
        def decide(current: Json) -> Json:
            patch = self.decide(current)
            needs_hold = patch and self.edit.changes_both_configs and not self.edit.profile.paused
            if needs_hold and not (self.held or self._run.check_mode):
                # The webhook is asked first, so that what it rejects pauses nothing.
                with contextlib.suppress(Conflict):
                    self._run.client.patch(PERFORMANCE_PROFILE, current, patch, dry_run=True)
                self._hold()
            return patch

        try:
            self._run.update(PERFORMANCE_PROFILE, self.name, decide, parts=profile_parts)
        except NodecareError:
            stored = self._run.client.get(PERFORMANCE_PROFILE, self.name) if self.held else None
            if stored and merged(stored, self.edit.patch) != stored:
                _release(self._run, self.held)
            raise

    def decide(self, current: Json) -> Json:
        run, configs = self._run, self._run.client.list(MACHINE_CONFIG)
        edit = self.edit = ProfileEdit(self._request, Profile(current), self._pools, configs, self._release)
        run.result.update(
            pool=edit.pool.name,
            hugepages=as_spec(edit.pages),
            kernel_arguments=next(texts(one.after.words) for one in edit.changes if one.pool is edit.pool),
            reboots=edit.reboots,
        )
        run.declare(edit.manifest())
        if edit.patch:
            self._vet(edit)
        elif edit.profile.paused:
            run.warn(f"The PerformanceProfile {self.name} is paused, so its nodes were not compared with it.")
        if run.params["wait"] and not run.manifests_dir:
            refuse_if_empty(run, [change.pool for change in edit.changes])
        return edit.patch

    def rendered(self, pool: Pool) -> Json:
        if pool.target not in self._targets:
            whole = self._run.client.get(MACHINE_CONFIG, pool.target) or {}
            self._targets[pool.target] = MACHINE_CONFIG.trimmed(whole, MACHINE_CONFIG.api_version())
        return self._targets[pool.target]

    def _vet(self, edit: ProfileEdit) -> None:
        run, pools = self._run, [change.pool for change in edit.changes]
        numa = {
            **numa_from_topologies(list_if_possible(run.client, NODE_TOPOLOGY) or []),
            **numa_from_facts(run.params["numa_facts"] or {}),
        }
        pods = list_if_possible(run.client, POD) if any(resized(change, numa) for change in edit.changes) else []
        for objection in profile_objections(edit, numa, None if pods is None else by_node(pods)):
            run.refuse(*objection)
        for field in edit.patch["spec"]:
            run.refuse_if_in_git(edit.profile.raw, "spec", field)
        if "hugepages" in edit.patch["spec"]:
            self._warn_of_unknowns(edit, any(node.name in numa for node in edit.pool.nodes))
        if not run.manifests_dir:
            refuse_if_others_pending(run, pools, edit.config_names, edit.own_parts)
            refuse_if_not_rendering(run, pools, rejected_configs(run.client, self._release))
            if run.params["wait"]:
                refuse_if_held(run, [pool for pool in pools if not is_held(pool)], edit.config_names)

    def _warn_of_unknowns(self, edit: ProfileEdit, knows_numa: bool) -> None:
        if edit.pages.placed and not knows_numa:
            self._run.warn(
                f"The NUMA nodes of pool {edit.pool.name} are not known, so only the first updated node will show "
                "whether they exist and hold these pages. Give numa_facts to check that beforehand."
            )
        for size in edit.pages.placed.keys() & edit.pages.spread.keys():
            self._run.warn(
                f"{size_text(size)} pages are given with and without a node. A NUMA node's own count replaces its "
                "share of the others, so the total is less than the sum, and the canary checks only the placed pages."
            )

    def _hold(self) -> None:
        """Before March 2026, the operator wrote its two MachineConfigs far enough apart to reboot the pool twice."""
        for pool in (change.pool for change in self.edit.changes if not change.pool.paused):
            if owner := gitops_owner(self._run.client.get(MACHINE_CONFIG_POOL, pool.name) or {}, "spec", "paused"):
                self._run.warn(f"{owner} would undo a pause of pool {pool.name}, so its nodes may reboot twice.")
            else:
                reason = f"Both configs of the PerformanceProfile {self.name} are to roll out together"
                self.held.append(pool.name)
                pause_pool(self._run, pool.name, HOLD_OWNER, reason)


def _wait_until_rendered(run: ClusterRun, edit: ProfileEdit, held: Sequence[str]) -> None:
    """No node has to reboot for this: each one computes the new line while it runs."""
    timeout, names = min(run.params["timeout"], _RENDER_SECONDS), [change.pool.name for change in edit.changes]
    state = f"The profile is saved{f', and pool {listed(held)} stays paused' if held else ''}."
    with Watches(run.client) as watches:
        configs, pools = watches.add(MACHINE_CONFIG), watches.add(MACHINE_CONFIG_POOL)
        profiles = watches.add(PERFORMANCE_PROFILE, fields=f"metadata.name={edit.profile.name}")

        def is_rendered(pool: Pool) -> bool:
            rendered = configs.get(pool.target)
            own = [configs.get(edit.config_names[1], {})]
            return (
                rendered is not None
                and traced_arguments(pool, configs.values(), rendered) is not None
                and (pool.name != edit.pool.name or placed_by_units([rendered]) == placed_by_units(own))
            )

        def is_done() -> bool:
            targets = [Pool(pools[name], ()) for name in names if name in pools]
            if edit.is_generated(configs):
                if all(map(is_rendered, targets)):
                    return True
                rejected = rejected_configs(run.client, read_release(run.client))
                failure = next(filter(None, (why_not_rendering(pool, rejected) for pool in targets)), None)
            else:
                failure = creation_failure(Profile(profiles.get(edit.profile.name, {})))
                failure = None if run.changed and failure == creation_failure(edit.profile) else failure
            if failure:
                raise NodecareError(f"{failure} {state} Then run this again.")
            return False

        run.progress(f"waiting for the operator to write {listed(edit.config_names)}")
        if not watches.until(is_done, timeout):
            raise NodecareError(
                f"After {duration(timeout)}, pool {listed(names)} has no rendered config with the change. {state} "
                "Look for 'agree on bootcmdline' in the Node Tuning Operator's log, and for a Tuned of your own that "
                "sets the same arguments. Then run this again."
            )


def _release(run: ClusterRun, names: Sequence[str]) -> None:
    """Only the pause that held the pool for the edit. One from the canary, or from anyone else, stays."""

    def decide(pool: Json) -> Json:
        record = pause_record(pool)
        return unpausing(pool) if record and record.owner == HOLD_OWNER else {}

    for name in names:
        run.update(MACHINE_CONFIG_POOL, name, decide)
