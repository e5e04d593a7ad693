"""What the areas share about desired state: exporting it, and finding what has left it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._kube.ownership import gitops_owner
from .._model.data import Json, dig
from .._model.findings import Finding, FindingType, Remedy, Skipped, Subject
from .._model.settings import PREFIX
from .._model.text import listed
from .observation import Cluster

LEFT_THE_STATE = "left_the_state"  # Each area's check for that. Where one is skipped, the run prunes nothing.
NOT_SET = "not set"


@dataclass
class Export:
    variables: Json = field(default_factory=dict)  # By name, less the prefix.
    left_out: list[str] = field(default_factory=list)

    def leave_out(self, subject: Subject, why: str) -> None:
        self.left_out.append(f"{subject.kind} {subject.name} is left out: {why.rstrip('.')}.")


def owner_of(obj: Json, *field_path: str) -> str | None:
    """A clause, where an operator or a GitOps tool would undo a change."""
    for owner in dig(obj, "metadata", "ownerReferences", default=()):
        return f"it belongs to the {owner.get('kind')} {owner.get('name')}"
    tool = gitops_owner(obj, *field_path)
    return tool and f"it belongs to {tool}"


def has_left(kind: FindingType, cluster: Cluster, subject: Subject, what: str, remedy: Remedy) -> Finding:
    """`what` says what the state did to the subject, such as "created it"."""
    state = cluster.settings.state_name
    return kind.about(
        subject,
        f"{subject.kind} {subject.name} has left the desired state {state}, which {what}.",
        evidence=[f"Its {edit.what} is {edit.before}, and was {edit.after}." for edit in remedy.edits],
        remedy=remedy.pruning(),
    )


def unless_the_variable_is_missing(
    kind: FindingType, cluster: Cluster, name: str, empty: str, found: Sequence[Finding]
) -> Iterator[Finding | Skipped]:
    """An unset variable may be a file that was not loaded. Only an empty one says that there is to be nothing."""
    if not found or cluster.desired.get(name) is not None:
        yield from found
        return
    variable, names = PREFIX + name, listed(finding.subject.name for finding in found)
    yield Skipped(f"{variable} is not set, though this state has changed {names}.")
    advice = f"Give the whole desired state. To undo all that {variable} has made, set it to {empty}."
    for finding in found:
        yield kind.about(finding.subject, finding.summary, evidence=finding.evidence, remedy=Remedy(advice))


def shown(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return " ".join(value) or "none"
    return NOT_SET if value is None else str(value).lower() if isinstance(value, bool) else str(value)
