"""The operator_placement module: the Subscription's placement, which the operators' own pods follow."""

from __future__ import annotations

import contextlib
from dataclasses import replace

from ...._kube.objects import name_of
from ...._kube.rehearsal import rehearse
from ...._kube.run import ClusterRun
from ...._model.data import Json, dig, merged, replacing_patch
from ...._model.errors import NodecareError, Unavailable
from ..model.catalog import SUBSCRIBED, read_additions
from ..model.changes import config_differs, moves, operator_templates
from ..model.installation import Installation
from ..model.kinds import SERVICE_VERSION, SUBSCRIPTION
from ..model.objections import objections_to_operators, usable_nodes
from ..model.placement_options import read_placement, require_something
from ..model.preflight import read_for_change
from ..model.rollout import wait_for_placement
from ..model.state_parts import subscription_parts
from ..model.terms import FIELDS, placement_in
from ..model.trace import trace


def set_operator_placement(run: ClusterRun) -> None:
    wanted: Json = {}
    if run.params["state"] == "present":
        wanted = read_placement("", run.params)
        require_something("The placement", wanted, "set state to absent")
    additions, installation = read_additions("components", run.params["components"]), read_for_change(run)
    if installation.subscription is None:
        raise installation.gaps.get(SUBSCRIPTION) or NodecareError(
            f"{installation.namespace} has no Subscription for the HyperConverged operator, so OLM did not install it. "
            "Place the operators in the manifests that did."
        )
    templates = operator_templates(
        installation, trace(installation, additions), wanted, _service_version(run, installation)
    )

    def decide(current: Json) -> Json:
        present = placement_in(dig(current, "spec", "config", default={}))
        patch = {"spec": {"config": replacing_patch(present, wanted)}} if config_differs(present, wanted) else {}
        head = {key: current[key] for key in ("apiVersion", "kind")}
        metadata = {key: current["metadata"][key] for key in ("name", "namespace")}
        run.declare({**head, "metadata": metadata, "spec": _without_env(merged(current, patch)["spec"])})
        if patch:
            for objection in objections_to_operators(wanted, templates, installation.nodes):
                run.refuse(*objection)
            for field in FIELDS:
                run.refuse_if_in_git(current, "spec", "config", field)
            rehearse(run, SUBSCRIPTION, current, patch)
        return patch

    stored = run.update(
        SUBSCRIPTION,
        name_of(installation.subscription),
        decide,
        namespace=installation.namespace,
        parts=subscription_parts,
    )
    former = {SUBSCRIBED: [installation.asked(SUBSCRIBED)]}
    after = trace(replace(installation, subscription=stored), additions, former)
    moving = moves(installation, [one for one in after if one.follows == SUBSCRIBED])
    run.result.update(
        components=[component.to_json() for component in after],
        moves=[{**move, "to": usable_nodes(templates[move["name"]], installation.nodes)} for move in moving],
    )
    if run.params["wait"] and not run.check_mode:
        wait_for_placement(run, installation.namespace, [SUBSCRIBED], additions, former)


def _service_version(run: ClusterRun, installation: Installation) -> Json | None:
    with contextlib.suppress(Unavailable):
        if name := dig(installation.subscription, "status", "installedCSV"):
            return run.client.get(SERVICE_VERSION, name, installation.namespace)
    return None


def _without_env(spec: Json) -> Json:
    """A Subscription's environment often holds a proxy's password."""
    return dict(merged(spec, {"config": {"env": None}}) if "config" in spec else spec)
