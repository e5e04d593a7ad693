"""Waiting until a placement has reached every pod that should follow it."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...._kube.kinds import DAEMON_SET, DEPLOYMENT, NODE, POD, Kind
from ...._kube.lookup import list_if_possible
from ...._kube.nodes import Node
from ...._kube.objects import holds
from ...._kube.pods import node_name_of
from ...._kube.run import ClusterRun
from ...._kube.watch import View, Watches
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.text import counted, duration, listed
from ...._model.waiting import Waiter
from ..checks.remedies import known_defect, upgrade_for
from . import trace as links
from .catalog import Rule
from .installation import Installation, Lister, read_installation
from .kinds import INSTALL_PLAN, SIDES
from .trace import Component, trace

_CALM_SECONDS = 0.1  # A rollout of a large DaemonSet is a storm of events.


def wait_for_placement(
    run: ClusterRun,
    namespace: str,
    classes: Collection[str],
    additions: Mapping[str, Rule],
    former: Mapping[str, Sequence[Json]],
) -> list[Component]:
    """Fails after `timeout` seconds without progress, or as soon as waiting cannot help."""
    timeout, plans = run.params["timeout"], list_if_possible(run.client, INSTALL_PLAN, namespace) or []

    def look(lister: Lister) -> _Rollout:
        installation = read_installation(lister, [Node(raw) for raw in lister(NODE, None)], namespace)
        for kind in (DEPLOYMENT, DAEMON_SET, POD):
            if kind in installation.gaps:
                raise NodecareError(f"The placement is saved, but cannot be followed. {installation.gaps[kind]}")
        return _Rollout(installation, trace(installation, additions, former), classes)

    with Watches(run.client) as watches:
        live = _LiveLists(watches)
        waiter = Waiter(timeout, watches.wait, every=timeout)
        for _look in waiter:
            rollout = look(live)
            if rollout.is_hopeless:
                # The watch of pods may be behind that of Deployments, and still show a pod that was replaced.
                rollout = look(run.client.list)
            run.result["components"] = [component.to_json() for component in rollout.components]
            if not rollout.phrases:
                return rollout.components
            names = listed(one.name for one in rollout.left) or "the operator"
            if waiter.is_news(names):
                run.progress(f"waiting for {names}")
            waiter.start_again_if_new(_states(rollout.components, classes))
            if rollout.is_hopeless:
                break
            time.sleep(_CALM_SECONDS)
    waited = "" if rollout.is_hopeless else f"after {duration(timeout)} without progress "
    raise NodecareError(
        f"The placement is saved, but {waited}it has not reached {listed(rollout.phrases, 30)}. "
        f"{_advice(rollout.installation, list(rollout.left), plans)}"
    )


class _Rollout:
    """How far the placement has come at one moment."""

    def __init__(self, installation: Installation, components: list[Component], classes: Collection[str]) -> None:
        self.installation, self.components = installation, components
        self.left = {
            one: why for one in components if one.follows in classes and (why := _outstanding(installation, one))
        }
        unseen = list(_unseen(installation, classes))
        self.phrases = [*unseen, *(f"{one.name} ({why})" for one, why in self.left.items())]
        is_stuck = bool(self.left) and all(_cannot_follow(installation, one) for one in self.left)
        self.is_hopeless = is_stuck and not unseen


class _LiveLists:
    """Lists each kind once, and watches it from then on."""

    def __init__(self, watches: Watches) -> None:
        self._watches = watches
        self._views: dict[Kind, View | NodecareError] = {}

    def __call__(self, kind: Kind, namespace: str | None) -> list[Json]:
        if kind not in self._views:
            try:
                self._views[kind] = self._watches.add(kind, namespace)
            except NodecareError as error:
                self._views[kind] = error
        view = self._views[kind]
        if isinstance(view, NodecareError):
            raise view.with_traceback(None)
        return list(view.values())


def _unseen(installation: Installation, classes: Collection[str]) -> Iterator[str]:
    generation, observed = (
        dig(installation.hco, "metadata", "generation"),
        dig(installation.hco, "status", "observedGeneration"),
    )
    if set(classes) & set(SIDES) and observed is not None and observed < generation:
        yield "the HyperConverged operator (it has not read the change)"


def _outstanding(installation: Installation, component: Component) -> str | None:
    workload = component.workload
    if component.broken:
        return f"{component.broken.label} {component.broken.detail}"
    if workload.updated and workload.available >= workload.replicas:
        return None
    if workload.is_daemon and workload.observed and len(workload.pods or ()) >= workload.replicas:
        # A pod on a node that is down will not be Ready, wherever it is placed.
        down = {node.name for node in installation.nodes if not node.ready}
        waiting = [pod for pod in workload.pods or () if not holds(pod, "Ready")]
        if workload.updated and waiting and all(node_name_of(pod) in down for pod in waiting):
            return None
    return workload.stall or f"rolling out, with {workload.available} of {counted(workload.replicas, 'pod')} available"


def _cannot_follow(installation: Installation, component: Component) -> bool:
    if component.breaks_at(links.NODE) and not component.workload.is_daemon:
        return True  # Nothing moves a running pod whose template has not changed.
    defect = known_defect(installation, component)
    # The console plugin's fix was backported to unknown releases, so only the network operator's defect is certain.
    return bool(defect and defect.network_fix and defect.affects(installation.versions))


def _advice(installation: Installation, left: Sequence[Component], plans: Sequence[Json]) -> str:
    for component in left:
        if defect := known_defect(installation, component):
            remedy = upgrade_for(defect, installation, plans)
            command = f" To approve it: {remedy.command}" if remedy.command else ""
            return f"For {component.name} that is a known defect. {remedy.summary}{command}"
    if any(component.breaks_at(links.NODE) for component in left):
        return "Run nodecare.core.fix_placement with evict consent, which moves pods that are on the wrong node."
    return "Run nodecare.core.diagnose to see why, or run this again to keep waiting."


def _states(components: Sequence[Component], classes: Collection[str]) -> set[object]:
    """Only a state never seen before is progress, so that a pod that crashes again and again is none."""
    return {
        state
        for one in components
        if one.follows in classes
        for state in (
            (
                one.name,
                one.broken and one.broken.step,
                one.workload.available,
                dig(one.workload.raw, "metadata", "generation"),
            ),
            (one.name, dig(one.workload.raw, "status", "updatedNumberScheduled"), *one.workload.node_names),
        )
    }
