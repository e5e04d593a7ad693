"""Known messages that are only quoted: in pasted text, or in Events whose objects the dump lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.ages import HOUR
from ...._domain.causes.catalogue import CAUSES, recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.events import Events, words_of
from ...._domain.observation import PODS, Cluster, check
from ...._domain.pasted.text import Quote
from ...._domain.troubles import EVENTS, NODE_EVENTS, events_of, node_events_of
from ...._kube.objects import event_time, full_name
from ...._model.cause import Cause, Topic
from ...._model.data import dig
from ...._model.findings import Finding, FindingType, Remedy, Skipped, Subject
from ...._model.text import listed
from . import findings
from .common import links
from .inputs import ATTACHMENTS, LEASES, PASTED

_STARTUP = tuple(
    f"startup-{name}"
    for name in ("volume-backlog", "volume-attach", "volume-error", "volume-stuck", "container-create", "api-slow")
)
_OF_A_POD: Sequence[FindingType | str] = (
    findings.NOT_STARTING,
    findings.VOLUME_HELD,
    findings.AGENT_FAILING,
    *_STARTUP,
)
_OF_A_NODE = (*findings.NODE_DOWN, findings.PRESSURE, findings.COMPLAINT, findings.REQUEST_PENDING)
# The findings that say the same from the objects themselves.
_SAID_BETTER: dict[Topic, Sequence[FindingType | str]] = {
    Topic.STARTUP: findings.NODE_DOWN,
    Topic.NODE: (*_OF_A_NODE, "hugepages-stale-resource", "hugepages-mixed-sizes"),
    Topic.KERNEL: (findings.KERNEL_FAULT,),
    Topic.SANDBOX: _OF_A_POD,
    Topic.VOLUME: _OF_A_POD,
    Topic.PULL: _OF_A_POD,
    Topic.ADMISSION: (findings.REJECTED,),
    Topic.SCHEDULER: (findings.UNSCHEDULABLE, "autoscaling-pods-pending"),
    Topic.DRAIN: ("drain-blocked", "drain-uncordoned"),
    Topic.DAEMON: ("drain-node-degraded", "drain-pool-degraded", findings.FILE_DRIFT, findings.CONFIG_REJECTED),
    Topic.MACHINE: (findings.MACHINE_FAILED, findings.MACHINE_WITHOUT_NODE, "autoscaling-group-failing"),
    Topic.AUTOSCALER: ("autoscaling-log-error", "autoscaling-replicas-unset", "autoscaling-group-failing"),
    Topic.MIGRATION: (findings.MIGRATION_FAILING, "drain-blocked"),
}


@check(needs=[EVENTS, LEASES, ATTACHMENTS])
def unread_evidence(cluster: Cluster) -> Iterator[Skipped]:
    return cluster.unread(EVENTS, LEASES, ATTACHMENTS)


@check(findings.QUOTED, needs=[PASTED])
def pasted_messages(cluster: Cluster) -> Iterator[Finding]:
    for file in cluster[PASTED]:
        yield from _findings(file.value.quotes, Subject("File", file.path), file.path)


@check(findings.QUOTED, needs=[NODE_EVENTS, PODS, EVENTS])
def orphaned_events(cluster: Cluster) -> Iterator[Finding]:
    """`kubectl get events -o yaml` is often all that was saved."""
    if cluster.live:
        return
    events = Events(
        [
            *(() if cluster.nodes else cluster.optional(NODE_EVENTS) or ()),
            *(events_of(cluster) if cluster.optional(PODS) is None else ()),
        ]
    )
    end = max(map(event_time, [*node_events_of(cluster), *events_of(cluster)]), default=0)
    quotes, settled = [], set()
    for event in events:
        about = event.get("involvedObject") or {}
        subject = Subject(
            str(about.get("kind")),
            str(about.get("name")),
            about.get("namespace") if about.get("kind") != "Node" else None,
        )
        if event.get("reason") in ("Started", "Scheduled", "NodeReady", "Killing"):
            settled.add(subject)  # The newest come first, so what follows is from before.
        known = (
            recognise(words_of(event)) if event.get("type") == "Warning" and end - event_time(event) < HOUR else None
        )
        if known and not (subject in settled and known.passing):
            node = subject.name if subject.kind == "Node" else dig(event, "source", "host")
            quotes.append(Quote(known, excerpt(words_of(event), known), subject, node))
    yield from _findings(quotes, Subject("File", "events"), "An Event")


def _findings(quotes: Sequence[Quote], whole: Subject, source: str) -> Iterator[Finding]:
    """One finding for each subject's most telling message. What is only a symptom of it becomes its evidence."""
    order = {cause.id: place for place, cause in enumerate(CAUSES)}
    ranked = sorted(quotes, key=lambda quote: (quote.known.vague, order.get(quote.known.id, -1)))
    groups: dict[object, list[Quote]] = {}
    leader_of: dict[object, object] = {}
    for quote in ranked:
        vague_too = next(iter(groups), None) if quote.known.vague and not ranked[0].known.vague else None
        key = leader_of.setdefault(
            quote.subject or quote.known.topic, vague_too or (quote.known.id, quote.known.meaning)
        )
        groups.setdefault(key, []).append(quote)
    for group in groups.values():
        yield _finding(group, whole, source)


def _finding(quotes: Sequence[Quote], whole: Subject, source: str) -> Finding:
    first = quotes[0]
    known: Cause = first.known
    subject = first.subject or whole
    names = list(dict.fromkeys(_name(one.subject) for one in quotes if one.subject and one.known is known))
    named = known.regex.search(first.line) if "(?P<id>" in known.pattern else None
    names = names or ([named["id"]] if named and named["id"] else [])
    pod = (subject.name, subject.namespace) if subject.kind == "Pod" else ()
    shown = {one.known.id: one for one in reversed(quotes)}
    return findings.QUOTED.about(
        subject,
        f"{source} shows{f', for {listed(names, 3)},' if names else ''} that {known.meaning}.",
        evidence=[f"It has: {one.line}" for one in list(dict.fromkeys([first, *shown.values(), *quotes]))[:4]],
        remedy=Remedy(known.advice, command=known.command(first.node, *pod)),
        confidence="likely",
        cause=known,
    ).linked(
        follows_from=links(
            _SAID_BETTER.get(known.topic, (*_OF_A_NODE, *_OF_A_POD)), [first.subject if not known.vague else None]
        )
    )


def _name(subject: Subject) -> str:
    return full_name({"metadata": subject.to_json()})
