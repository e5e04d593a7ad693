"""The variable nodecare_placement."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Callable

from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.options import checked, given
from .catalog import SUBSCRIBED, Rule, read_additions
from .kinds import SIDES
from .placement_options import PLACEMENT_OPTIONS, read_labels, read_placement, require_something
from .terms import terms_only

VARIABLE = "nodecare_placement"
ABSENT = "absent"
_OPTION_OF = {"nodeSelector": "node_selector", "affinity": "affinity", "tolerations": "tolerations"}
_OPTIONS = {
    **{name: {"type": "raw"} for name in (*SIDES, SUBSCRIBED)},
    "infra_nodes": {"type": "list", "elements": "str", "default": []},
    "infra_labels": {"type": "dict", "default": {"node-role.kubernetes.io/infra": ""}},
    "components": {"type": "dict", "default": {}},
    "namespace": {"type": "str"},
    "timeout": {"type": "int", "default": 600},
}


@dataclass(frozen=True)
class Desired:
    placements: Mapping[str, Json]  # By class. An empty one is to be cleared.
    options: Mapping[str, Json]  # The same, as the modules take them.
    infra_nodes: Sequence[str]
    infra_labels: Mapping[str, str]
    additions: Mapping[str, Rule]
    shared_options: Json

    def names(self, follows: str, field: str) -> bool:
        return follows in self.placements and (
            not self.placements[follows] or _OPTION_OF[field] in self.options[follows]
        )

    def keeping_the_rest(self, present: Callable[[str], Json]) -> Desired:
        """With the fields that it does not name, as each class has them now."""
        placements, options = dict(self.placements), dict(self.options)
        for follows in self.placements:
            kept = {field: value for field, value in present(follows).items() if not self.names(follows, field)}
            placements[follows], options[follows] = (
                {**kept, **placements[follows]},
                {**as_options(kept), **options[follows]},
            )
        return replace(self, placements=placements, options=options)


def as_options(placement: Json) -> Json:
    return {_OPTION_OF[field]: value for field, value in placement.items()}


def read_desired(value: Any) -> Desired:
    wanted = checked(VARIABLE, {} if value is None else value, _OPTIONS)
    placements: dict[str, Json] = {}
    options: dict[str, Json] = {}
    for name in (*SIDES, SUBSCRIBED):
        if wanted[name] == ABSENT:
            placements[name] = options[name] = {}
        elif wanted[name] is not None:
            side = checked(f"{VARIABLE}.{name}", wanted[name], PLACEMENT_OPTIONS)
            placements[name], options[name] = (
                read_placement(f"{VARIABLE}.{name}.", side),
                given(side, PLACEMENT_OPTIONS),
            )
            asked = placements[name] if name == SUBSCRIBED else terms_only(placements[name])
            require_something(f"{VARIABLE}.{name}", asked, f"give the word {ABSENT}")
    if wanted["infra_nodes"] and not wanted["infra_labels"]:
        raise NodecareError(f"{VARIABLE}.infra_labels is empty. Give the labels, or leave it out for the infra role.")
    return Desired(
        placements,
        options,
        list(dict.fromkeys(filter(None, (name.strip() for name in wanted["infra_nodes"] or ())))),
        read_labels(f"{VARIABLE}.infra_labels", wanted["infra_labels"]),
        read_additions(f"{VARIABLE}.components", wanted["components"]),
        {key: wanted[key] for key in ("components", "namespace", "timeout") if wanted[key]},
    )
