"""Asking for one pod's eviction, and telling the API server's many answers apart."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from .._model.data import Json, dig, without_none
from .client import Client
from .kinds import POD
from .objects import name_of, namespace_of, uid_of
from .transport import Reply, Unreachable


class Answer(Enum):
    ACCEPTED = "its eviction was accepted"
    GONE = "it is gone"
    BUDGET_SPENT = "its disruption budget allows no eviction now"
    BUDGET_STALE = "the status of its disruption budget is not up to date"
    BUSY = "the API server is busy or out of reach"
    MIGRATING = "its VM is migrating"
    WEBHOOK_SAYS_LATER = "a webhook holds it back"
    NAMESPACE_TERMINATING = "its namespace is being deleted"
    NOT_MIGRATABLE = "its VM must migrate, and cannot"
    SEVERAL_BUDGETS = "more than one disruption budget selects it, so the API server evicts it under none"
    DENIED = "its eviction was denied"

    @property
    def final(self) -> bool:
        """Asking again will not help until a person has changed something."""
        return self in (Answer.NOT_MIGRATABLE, Answer.SEVERAL_BUDGETS, Answer.DENIED)


@dataclass(frozen=True)
class Eviction:
    answer: Answer
    message: str = ""
    retry_after: float | None = None


def evict(client: Client, pod: Json, grace_seconds: int | None = None, *, dry_run: bool = False) -> Eviction:
    """One try. The UID keeps it from touching a replacement that has the same name."""
    body = {
        "apiVersion": "policy/v1",
        "kind": "Eviction",
        "metadata": {"name": name_of(pod), "namespace": namespace_of(pod)},
        "deleteOptions": without_none({"preconditions": {"uid": uid_of(pod)}, "gracePeriodSeconds": grace_seconds}),
    }
    path = client.path(POD, namespace_of(pod), name_of(pod), "eviction")
    try:
        reply = client.write("POST", path, body, dry_run=dry_run, retry=False)
    except Unreachable as error:
        return Eviction(Answer.BUSY, str(error))
    return Eviction(classify(reply), "" if reply.ok else reply.message, reply.retry_after)


def classify(reply: Reply) -> Answer:
    if reply.ok:
        return Answer.ACCEPTED
    message = reply.message
    causes = [cause for cause in dig(reply.json(), "details", "causes", default=[]) if isinstance(cause, dict)]
    reasons = {cause.get("reason") for cause in causes}
    if "denied the request" in message:
        return _webhook_answer(reply.status, message)
    if reply.status == 404 or (reply.status == 409 and "UID" in message):
        return Answer.GONE
    if reply.status == 429 and ("DisruptionBudget" in reasons or "disruption budget" in message):
        stale = any("still being processed" in str(cause.get("message")) for cause in causes)
        return Answer.BUDGET_STALE if stale else Answer.BUDGET_SPENT
    if "more than one PodDisruptionBudget" in message:
        return Answer.SEVERAL_BUDGETS
    if "NamespaceTerminating" in reasons:
        return Answer.NAMESPACE_TERMINATING
    return Answer.BUSY if reply.status in (408, 409, 429) or reply.status >= 500 else Answer.DENIED


def _webhook_answer(status: int, message: str) -> Answer:
    if "not live-migratable" in message:
        return Answer.NOT_MIGRATABLE
    if "triggered evacuation" in message or "Evacuation in progress" in message:
        return Answer.MIGRATING
    return Answer.WEBHOOK_SAYS_LATER if status == 429 or status >= 500 else Answer.DENIED
