"""The parts of a placement that a desired state can name, each as its class and its field."""

from __future__ import annotations

from ...._model.data import Json, dig
from .catalog import SUBSCRIBED
from .kinds import SIDES, asked_of
from .terms import placement_in


def hco_parts(hco: Json) -> Json:
    return {f"{side}.{field}": value for side in SIDES for field, value in placement_in(asked_of(hco, side)).items()}


def subscription_parts(subscription: Json) -> Json:
    placement = placement_in(dig(subscription, "spec", "config", default={}))
    return {f"{SUBSCRIBED}.{field}": value for field, value in placement.items()}
