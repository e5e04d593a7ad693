"""Pods that have started, and do not get the pages that they touch."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._kube.objects import subject_of
from ...._kube.pods import is_active
from ...._model.data import Json, dig
from ...._model.findings import Finding, Remedy
from ...._model.untrusted import shortened
from ..model.demand import Bookings, named, oldest_first_by_workload, page_requests
from ..model.numa import amount_of
from ..model.sizes import amount_text, pages_text, resource_name
from ..model.survey import Survey
from .findings import POD_CRASHING, USED_OUTSIDE
from .inputs import ALL_PODS_KNOWN, FLEET
from .pod_links import linked_to

_BUS_ERROR = 128 + 7
_NO_PAGE = re.compile(
    r"bus error|mmap.{0,80}cannot allocate memory|no (?:free|available).{0,40}hugepages", re.IGNORECASE
)


@check(POD_CRASHING, needs=[PODS_BY_NODE, FLEET])
def crashing_pods(cluster: Cluster) -> Iterator[Finding]:
    pods = cluster.optional(PODS_BY_NODE) or {}
    surveys = {
        one.node.name: one for one in cluster[FLEET].settled if one.advertised and cluster.in_scope(one.node.name)
    }
    crashing = (pod for name in surveys for pod in pods.get(name, ()) if is_active(pod) and _last_words(pod))
    for group in oldest_first_by_workload(crashing).values():
        yield _crash(cluster, group, surveys[group[-1]["spec"]["nodeName"]], Bookings(pods))


def _last_words(pod: Json) -> str | None:
    statuses = (
        *dig(pod, "status", "initContainerStatuses", default=()),
        *dig(pod, "status", "containerStatuses", default=()),
    )
    for status in (status for status in statuses if not status.get("ready")):
        ended = dig(status, "lastState", "terminated", default={})
        if ended.get("exitCode") == _BUS_ERROR:
            return f"Its container {status.get('name')} last ended with status {_BUS_ERROR}, which is a bus error."
        if _NO_PAGE.search(str(ended.get("message"))):
            return f"Its container {status.get('name')} last said: {shortened(ended['message'], 300)}"
    return None


def _crash(cluster: Cluster, pods: Sequence[Json], survey: Survey, bookings: Bookings) -> Finding:
    needs, node = page_requests(pods[-1]), survey.node
    short = [size for size in survey.sizes if _unused_kb(survey, size) < needs.get(resource_name(size), 0)]
    if not needs:
        why = f"It asks for no hugepages, so its limit is 0, but it can see the node's {pages_text(survey.advertised)}."
        advice = "Request hugepages for it, or turn their use off in the program, as with PostgreSQL's huge_pages=off."
    elif short:
        resource = resource_name(short[0])
        why = (
            f"It has booked {amount_of(resource, needs[resource])}, but only "
            f"{amount_text(_unused_kb(survey, short[0]))} is free, so something else has taken pages."
        )
        advice = "Find the process or the leftover file on a hugetlbfs mount that holds them, or add pages for it."
    else:
        why = "The node has its pages free, so it uses more than its own limit."
        if not survey.sizes:
            why = "Either it uses more than its own limit, or a process on the node has taken its pages."
        advice = "Raise its hugepages request and limit to what the program maps."
    finding = POD_CRASHING.about(
        subject_of(pods[0]),
        f"On {node.name}, {named(pods)} crashes as a program does that gets no hugepage. {why}",
        evidence=[_last_words(pods[-1]) or "", *(bookings.describe(node, resource) for resource in needs)],
        remedy=Remedy(advice),
        confidence="likely",
    )
    causes = [(kind, node.subject) for kind in ("hugepages-missing", "hugepages-kubelet-unaware") if needs]
    return linked_to(finding, pods, (), causes)


def _unused_kb(survey: Survey, size: int) -> int:
    counts = survey.sizes[size]
    return int(size * (counts.get("free", counts["total"]) - counts.get("reserved", 0)))


@check(USED_OUTSIDE, needs=[ALL_PODS_KNOWN, PODS_BY_NODE, FLEET])
def used_outside_pods(cluster: Cluster) -> Iterator[Finding]:
    pods = cluster.optional(PODS_BY_NODE) if cluster[ALL_PODS_KNOWN] else None
    bookings = Bookings(pods or {})
    if pods:
        for survey in cluster[FLEET].settled:
            for size in survey.sizes:
                resource, used = resource_name(size), size * survey.present(size) - _unused_kb(survey, size)
                if 0 < (booked := bookings.booked(survey.node, resource)) < used:
                    yield USED_OUTSIDE.about(
                        survey.node.subject,
                        f"{survey.node.name} has {amount_of(resource, used)} in use, and its pods request only "
                        f"{amount_text(booked)}.",
                        evidence=[
                            bookings.describe(survey.node, resource),
                            "The scheduler counts the difference as free.",
                        ],
                        remedy=Remedy("Leave that much unbooked, or move the process that uses it into a pod."),
                    ).linked(
                        follows_from=[
                            (POD_CRASHING.id, subject_of(pod)) for _kb, pod in bookings.holders(survey.node, resource)
                        ]
                    )
                    break
