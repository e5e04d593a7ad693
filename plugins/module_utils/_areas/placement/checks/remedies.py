"""The product's known defects, and the upgrade that fixes each."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from ...._kube.objects import name_of
from ...._model.data import Json, dig
from ...._model.findings import Remedy
from ..model.catalog import Defect, Versions, parse_version
from ..model.installation import Installation
from ..model.trace import TEMPLATE, Component


def known_defect(installation: Installation, component: Component) -> Defect | None:
    """The defect whose signs the component shows, unless this release is known to be free of it."""
    defect = component.rule.defect
    if defect and component.breaks_at(TEMPLATE) and defect.affects(installation.versions) is not False:
        return defect
    return None


def upgrade_for(defect: Defect, installation: Installation, plans: Sequence[Json]) -> Remedy:
    advice = f"Upgrade to {defect.fixed_in} or later. A patch to the Deployment would be reverted within a minute."
    current = dig(installation.subscription, "status", "installPlanRef", "name")
    waiting = [
        (name_of(plan) == current, parse_version(release) or (), name_of(plan), release)
        for plan in plans
        for release in dig(plan, "spec", "clusterServiceVersionNames", default=[])
        if "hyperconverged" in release
        and not dig(plan, "spec", "approved")
        and dig(plan, "status", "phase") in (None, "RequiresApproval")
    ]
    installed = installation.versions.operator or ()
    if not (newer := [entry for entry in waiting if entry[1] > installed]):
        return Remedy(advice)
    _is_current, version, name, release = max(newer)
    enough = "which has the fix" if defect.affects(Versions(version)) is False else "a step towards it"
    words = [
        "oc",
        "-n",
        installation.namespace,
        "patch",
        "installplan",
        name,
        "--type=merge",
        "-p",
        '{"spec":{"approved":true}}',
    ]
    return Remedy(
        f"{advice} InstallPlan {name} waits for approval to install {release}, {enough}.", command=shlex.join(words)
    )
