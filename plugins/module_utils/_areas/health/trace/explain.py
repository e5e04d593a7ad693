"""Gives a finding that has only a symptom its deepest cause, what sets its nodes apart, and what changed."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...._domain.ages import changed
from ...._domain.causes.catalogue import recognise, recognise_in_a_pod
from ...._domain.causes.errors import most_telling, shape_of, without_header
from ...._domain.leases.availability import pool_name
from ...._domain.observation import Cluster, Observer
from ...._domain.pod_states import describe_state
from ...._domain.pools.pools import POOLS
from ...._kube.nodes import Node
from ...._kube.objects import full_name, name_of, namespace_of
from ...._model.cause import Topic
from ...._model.charts import chain
from ...._model.data import Json
from ...._model.findings import SEVERITIES, Finding, Remedy, Skipped, Subject
from ...._model.text import counted, listed
from ...._model.untrusted import shortened
from ..checks import findings
from ..checks.common import links
from .chain import Chains, Clue, Step
from .peers import Difference, changes_before, differences
from .pod_logs import PodLogs

MOST_FINDINGS = 30
_VOLUME_ERROR = "startup-volume-error"
_OF_OTHER_AREAS = ("drain-blocked", "drain-node-degraded", _VOLUME_ERROR)
_OF_A_SICK_NODE = (
    *findings.NODE_DOWN,
    findings.AGENT_FAILING,
    findings.NOT_STARTING,
    findings.COMPLAINT,
    findings.CONDITION,
    findings.FLAPPING,
)


def traced(found: Sequence[tuple[str, Finding]], observer: Observer) -> tuple[list[Finding], list[Skipped]]:
    """`found` has each finding after its area. They come back in the same order."""
    results = [finding for _area, finding in found]
    chosen = [
        place
        for place, (area, finding) in enumerate(found)
        if finding.severity != "info" and (area == "health" or finding.id in _OF_OTHER_AREAS)
    ]
    if not chosen:
        return results, []
    chains = Chains(observer)
    sick = {
        name for place in chosen if results[place].type in _OF_A_SICK_NODE for name in chains.nodes_of(results[place])
    }
    chosen = sorted(chosen, key=lambda place: SEVERITIES.index(results[place].severity))[:MOST_FINDINGS]
    steps = {place: chains.below(results[place]) for place in chosen if _lacks_its_cause(results[place])}
    every = [step for below in steps.values() for step in sorted(below, key=lambda step: not step.is_failing)]
    logs = PodLogs(observer, [pod for step in every for pod in (step.pod, step.peer) if pod])
    for step in every:
        step.clues += _in_its_log(step, logs)
    for place in chosen:
        results[place] = _with_its_cause(results[place], steps.get(place, ()))
        if results[place].type in _OF_A_SICK_NODE or results[place].id == _VOLUME_ERROR:
            results[place] = _compared(results[place], chains.nodes_of(results[place]), sick, observer)
    why = f"The logs of pods in {listed(logs.unread)} may hold the cause, and were not read."
    return results, [Skipped.because(error, why) for error in list(logs.unread.values())[:1]]


def _lacks_its_cause(finding: Finding) -> bool:
    cause = finding.cause
    return not finding.remedy.changes and (cause is None or cause.is_a_symptom or cause.topic is Topic.SLOW_START)


def _in_its_log(step: Step, logs: PodLogs) -> list[Clue]:
    if step.pod is None:
        return []
    noise = set(map(shape_of, logs.of(step.peer))) if step.peer else set()
    lines = [line for line in logs.of(step.pod) if shape_of(line) not in noise and _concerns(step, line)]
    line = most_telling(lines)
    return [Clue(f"the log of {full_name(step.pod)}", line, recognise_in_a_pod(line))] if line else []


def _concerns(step: Step, line: str) -> bool:
    known = recognise(line, step.topic) if step.topic else None
    return (step.must_name or "") in line or bool(known and not (known.is_a_symptom or known.passing))


def _with_its_cause(finding: Finding, steps: Sequence[Step]) -> Finding:
    clues = [(step, clue) for step in steps for clue in step.clues if _says_more(clue, finding)]
    ranked = [(rank, step, clue) for step, clue in clues if (rank := _rank(step, clue))]
    if not ranked:
        return finding
    _best, step, clue = max(ranked, key=lambda entry: entry[0])
    known = clue.known if clue.known and not clue.known.vague else None
    words = without_header(clue.text)
    if not known and words[-60:] in finding.summary:
        return finding
    evidence = (f"{_capital(clue.source)} has: {clue.text}", *finding.evidence)
    finding = replace(finding, evidence=evidence, chart=finding.chart or _chart(finding, step, clue))
    summary = finding.summary if finding.summary.endswith(".") else f"{finding.summary}."
    if known is None:
        state = f"{_capital(step.label)} is {step.state}. " if step.is_failing and step.pod else ""
        is_said = step.pod is not None and describe_state(step.pod) in summary
        advice = f"Start from that error, which no known cause matches. {finding.remedy.summary}"
        return replace(
            finding,
            summary=f"{summary} {'' if is_said else state}The last error in {clue.source} is: {words}",
            remedy=Remedy(advice, command=step.command or finding.remedy.command),
        )
    if known.topic is Topic.KERNEL and step.node and finding.type is not findings.KERNEL_FAULT:
        deeper = (*finding.links.follows_from, *links([findings.KERNEL_FAULT], [Subject("Node", step.node)]))
        finding = replace(finding, links=replace(finding.links, follows_from=deeper))
    pod = (name_of(step.pod), namespace_of(step.pod)) if step.pod else ()
    command = known.command(step.node, *pod)
    return replace(
        finding,
        summary=f"{summary} The cause, by {clue.source}: {known.meaning_of(clue.text)}.",
        remedy=Remedy(known.advice, command=command if command and not _has_a_blank(command) else step.command),
        confidence=finding.confidence if step.is_failing else "likely",
        cause=known,
    )


def _says_more(clue: Clue, finding: Finding) -> bool:
    """The very words of a vague message say more than its meaning does."""
    return clue.known is None or clue.known.vague or finding.cause is None or clue.known.id != finding.cause.id


def _rank(step: Step, clue: Clue) -> tuple[int, int, bool] | None:
    """A known cause before a symptom, and that before an unknown error. Then the deepest. None for no clue at all."""
    depth, known = len(_path_to(step)), clue.known
    is_involved = step.is_failing or step.must_name is not None
    is_from_a_log = clue.source.startswith("the log")
    if known and not known.is_a_symptom and (is_involved or not known.passing):
        return 3 if is_involved else 2, depth, is_from_a_log
    return (1, depth, is_from_a_log) if is_involved and not (known and known.leads_to and not known.vague) else None


def _path_to(step: Step) -> list[Step]:
    return [*(_path_to(step.parent) if step.parent else ()), step]


def _chart(finding: Finding, step: Step, clue: Clue) -> Json:
    top = (
        f"{finding.subject.kind} {finding.subject.name}",
        finding.cause.meaning if finding.cause else "fails",
        "broken",
    )
    path = [(_capital(one.label), one.state, "broken" if one.is_failing else "ok") for one in _path_to(step)]
    bottom = _capital(clue.source), shortened(without_header(clue.text), 200), "broken" if clue.known else "unknown"
    return chain("From the symptom to its cause", [top, *path, bottom])


def _compared(finding: Finding, names: Sequence[str], all_sick: Collection[str], cluster: Cluster) -> Finding:
    """A difference is no fault, so it enters the summary only where no cause is known."""
    nodes = [node for node in cluster.nodes if node.name in names]
    if not nodes:
        return finding
    pools = [pool.raw for pool in (cluster.optional(POOLS) or {}).values()]
    pool = pool_name(nodes[0], pools)
    others = [node for node in cluster.nodes if node.ready and node.name not in {*all_sick, *names}]
    of_the_pool = [node for node in others if pool_name(node, pools) == pool]
    healthy = of_the_pool or [node for node in others if node.is_control_plane == nodes[0].is_control_plane]
    found = differences(nodes, healthy, cluster) if healthy else []
    sentences = [_describe(found, nodes, healthy, "the pool's" if of_the_pool else "the other pools'")] if found else []
    began = changed(nodes[0].raw, "Ready") if nodes[0].down else None
    if began and (changes := changes_before(nodes[0], began, cluster)):
        sentences.append(f"Just before {nodes[0].name} failed, {listed(changes)}.")
    summary = finding.summary
    if sentences and _lacks_its_cause(finding):
        summary = f"{summary if summary.endswith('.') else summary + '.'} {' '.join(sentences)}"
    rows = [{"trait": one.trait, "sick": one.sick, "healthy": one.healthy} for one in found]
    chart = (
        {**(finding.chart or chain("Compared with healthy nodes", [])), "differences": rows} if rows else finding.chart
    )
    return replace(finding, summary=summary, evidence=(*finding.evidence, *sentences), chart=chart)


def _describe(found: Sequence[Difference], sick: Sequence[Node], healthy: Sequence[Node], whose: str) -> str:
    parts = [f"{one.trait} ({one.sick}, against {one.healthy})" for one in found]
    who = f"{sick[0].name} differs" if len(sick) == 1 else "They differ"
    return f"{who} from {whose} {counted(len(healthy), 'healthy node')} in {listed(parts, 4)}."


def _has_a_blank(command: str) -> bool:
    return bool(re.search(r"\b(?:NODE|POD|NAMESPACE)\b", command))


def _capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
