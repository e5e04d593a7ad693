"""The placement of OpenShift Virtualization, as desired state."""

from __future__ import annotations

from ...._domain.desired_state import Export
from ...._domain.observation import Observer
from ...._kube.objects import subject_of
from ...._kube.ownership import gitops_owner
from ...._model.errors import NodecareError
from ..model.catalog import SUBSCRIBED
from ..model.changes import git_owner_of
from ..model.desired import as_options, read_desired
from ..model.kinds import SIDES
from .inputs import INSTALLATION


def export(observer: Observer) -> Export:
    installation = observer[INSTALLATION]
    found = Export({"placement": {}})
    for follows in (*SIDES, SUBSCRIBED):
        holder = installation.subscription if follows == SUBSCRIBED else installation.hco
        if holder is None or not (options := as_options(installation.asked(follows))):
            continue
        owner = gitops_owner(holder, "spec", "config") if follows == SUBSCRIBED else git_owner_of(holder, follows)
        try:
            read_desired({follows: options})
        except NodecareError as error:
            found.leave_out(subject_of(holder), str(error))
            continue
        if owner:
            found.leave_out(subject_of(holder), f"its placement of {follows} belongs to {owner}")
        else:
            found.variables["placement"][follows] = options
    return found
