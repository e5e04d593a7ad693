"""A change of a MachineConfig or a PerformanceProfile, in words for whoever approves it."""

from __future__ import annotations

from ...._domain.desired_state import shown
from ...._domain.pools.configs import ROLE_LABEL
from ...._kube.objects import labels_of
from ...._model.findings import Edit
from ...._model.text import listed
from .command_line import split
from .prediction import Prediction
from .profile_edit import ProfileEdit
from .sizes import size_text
from .state_parts import config_parts, pages_in
from .wanted_pages import WantedPages


def edits_of(prediction: Prediction) -> list[Edit]:
    old, new = (config_parts({"spec": {"kernelArguments": one}}) for one in (prediction.stored, prediction.wanted))
    pages = [_with_default(pages_in(split(parts.get("hugepages", [])))) for parts in (old, new)]
    if pages[0] == pages[1]:
        pages = [shown(parts.get("hugepages", [])) for parts in (old, new)]
    edits = [Edit("hugepages", *pages), Edit("arguments", *(shown(parts.get("arguments", [])) for parts in (old, new)))]
    if prediction.moves:
        edits.append(
            Edit("role", shown(labels_of(prediction.current or {}).get(ROLE_LABEL)), shown(prediction.request.role))
        )
    return edits


def profile_edits(edit: ProfileEdit) -> list[Edit]:
    return [
        Edit("hugepages", _with_default(edit.profile.pages), _with_default(edit.pages)),
        Edit("additional arguments", shown(edit.profile.additional_arguments), shown(edit.arguments)),
    ]


def described(wanted: WantedPages) -> str:
    pages = (
        f"{page.count} x {size_text(page.size)}{'' if page.node is None else f' on NUMA node {page.node}'}"
        for page in wanted.pages
    )
    return listed(pages, len(wanted.pages)) or "no hugepages"


def _with_default(wanted: WantedPages) -> str:
    return described(wanted) + (f" (default size {size_text(wanted.default_size)})" if wanted.default_size else "")
