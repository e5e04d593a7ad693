"""Whether a placement has to be written, who owns it, and what would move."""

from __future__ import annotations

from collections.abc import Sequence

from ...._kube.ownership import gitops_owner
from ...._model.data import Json, dig
from .catalog import SUBSCRIBED
from .installation import Installation
from .kinds import HCO_PATHS, asked_of, hco_path
from .objections import operator_template, own_placement, usable_nodes
from .terms import same
from .trace import Component


def differs(hco: Json, side: str, placement: Json) -> bool:
    """An empty placement is not the same as none: it lifts KubeVirt's default of the control plane."""
    return not same(asked_of(hco, side), placement) if placement else dig(hco, *hco_path(hco, side)) is not None


def git_owner_of(hco: Json, side: str) -> str | None:
    """A GitOps tool may write through the other API version."""
    return next(filter(None, (gitops_owner(hco, *paths[side]) for paths in HCO_PATHS.values())), None)


def moves(installation: Installation, components: Sequence[Component]) -> list[Json]:
    """The components that are not yet as asked, and where they could go."""
    return [
        {
            "name": one.name,
            "kind": one.workload.kind,
            "class": one.follows,
            "from": one.workload.node_names,
            "to": usable_nodes(one.wanted, installation.nodes),
        }
        for one in components
        if one.broken
    ]


def config_differs(present: Json, wanted: Json) -> bool:
    """An empty nodeAffinity has no terms to compare, yet it clears the operator's own."""
    return not same(present, wanted) or set(present.get("affinity", ())) != set(wanted.get("affinity", ()))


def operator_templates(
    installation: Installation, components: Sequence[Component], wanted: Json, service_version: Json | None = None
) -> dict[str, Json]:
    """Each operator's placement as it would be under `wanted`."""
    config = installation.asked(SUBSCRIBED)
    return {
        one.name: operator_template(own_placement(one.workload, config, service_version), wanted)
        for one in components
        if one.follows == SUBSCRIBED
    }
