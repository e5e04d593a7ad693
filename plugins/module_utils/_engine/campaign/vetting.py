"""The settings of a campaign that can be judged without a cluster."""

from __future__ import annotations

import re

from ..._domain.scheduling.constraints import is_label_value
from ..._model.errors import NodecareError
from ..._model.settings import Settings
from ..._model.window import Window


def vet_name(campaign: str) -> None:
    if not is_label_value(campaign):
        like = re.sub(r"[^A-Za-z0-9_.]+", "-", campaign)[:63].strip("-_.") or "firmware-2027-01"
        raise NodecareError(
            f"nodecare_campaign is {campaign!r}. Use up to 63 letters, digits and dashes, such as {like}."
        )


def vet_settings(settings: Settings) -> None:
    if not settings.campaign:
        raise NodecareError("nodecare_campaign is not set. Name this piece of work, such as firmware-2027-01.")
    vet_name(settings.campaign)
    if settings.max_batches is not None and settings.max_batches < 1:
        raise NodecareError(f"nodecare_max_batches is {settings.max_batches}. Give 1 or more, or unset it for all.")
    if settings.window:
        Window.parse(settings.window)
