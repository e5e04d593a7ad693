"""Observes a cluster or a dump, and runs the checks."""

from __future__ import annotations

import traceback
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Callable

from .._areas.site.checks.area import site_area
from .._areas.site.model.causes import read_causes
from .._areas.site.model.ignore import read_acceptances, why_accepted
from .._areas.site.model.rules import Rule, read_rules
from .._domain.causes.catalogue import CAUSES
from .._domain.observation import Area, Observer
from .._domain.pools.pools import POOLS
from .._dump.dump import read_dump
from .._dump.saved import Saved
from .._host.facts import gather
from .._kube.kinds import CLUSTER_VERSION, INFRASTRUCTURE, NAMESPACE, NODE, POD
from .._kube.nodes import Node
from .._kube.objects import format_time
from .._kube.source import Source
from .._model.cause import Cause
from .._model.data import Json, dig
from .._model.diagnosis import ClusterSummary, Diagnosis, Reported, SkippedCheck
from .._model.errors import Defect, NodecareError, NotInDump, Unavailable
from .._model.findings import Finding, Skipped
from .._model.forecast import NodeForecast, worst_impacts
from .._model.garbage import no_garbage_collection
from .._model.scope import Member, Scope
from .._model.settings import Settings
from .commands import with_fix_command
from .correlation import correlated
from .fleet import Fleet
from .loading import finding_ids, load_areas
from .local_advice import with_local_advice
from .node_facts import readers_of
from .overview import by_harm, node_map, node_states
from .registry import DEFAULT_NAMES, MANIFESTS
from .scoping import Targets

_ALWAYS_READ = (NODE, POD, NAMESPACE, CLUSTER_VERSION, INFRASTRUCTURE)
DEFECT = "nodecare itself failed here"


def open_dump(path: str, settings: Settings, progress: Callable[[str], None] = lambda message: None) -> Saved:
    """Reads what a diagnosis with these settings needs of it."""
    areas = _areas(settings)
    kinds = [*_ALWAYS_READ, *(kind for area in areas for kind in area.kinds)]
    with no_garbage_collection(), CAUSES.extended(_site_causes(settings)):
        dump = read_dump(path, kinds, [capture for area in areas for capture in area.captures], progress)
    if settings.cluster_id:
        dump.require_cluster(settings.cluster_id)
    return dump


def diagnose(source: Source, settings: Settings, node_facts: Mapping[str, Json] | None = None) -> Diagnosis:
    """`node_facts` has what each host gathered, as Fleet takes it."""
    areas, given = _areas(settings), node_facts or {}
    dump = source if isinstance(source, Saved) else None
    if dump and dump.scope and not settings.narrowed:
        settings = replace(settings, nodes=tuple(dump.scope))
    with no_garbage_collection(), CAUSES.extended(_site_causes(settings)):
        accepted = read_acceptances(settings.ignore, _ignorable_ids(settings) if settings.ignore else ())
        skipped = [SkippedCheck.of(gap, "all", "dump") for gap in (dump.gaps if dump else ())]
        nodes, missing = _read_nodes(source, given)
        skipped += [SkippedCheck.of(gap, "all", "nodes") for gap in missing]
        readers = readers_of([area.name for area in areas if area.name in MANIFESTS])
        captured = {name: gather(files, readers.values()) for name, files in source.hosts().items()}
        captured.update(dump.node_facts() if dump else {})
        # With a dump no host is asked, so the error that its entry holds must not hide what the dump has of it.
        given = {host: entry for host, entry in given.items() if host not in captured or not dig(entry, "error")}
        fleet, targets = Fleet(nodes, {**captured, **given}), Targets(nodes, settings)
        skipped += [SkippedCheck.of(gap, "all", "node_facts") for gap in fleet.strangers()]
        hosts = targets.hosts_by_node(fleet.hosts if dump is None else {})
        observer = Observer(
            nodes,
            source.now(),
            source.live,
            targets.nodes(),
            fleet.facts,
            settings.desired,
            {},
            settings,
            hosts,
            source,
        )
        cluster = ClusterSummary(
            source.cluster_id(),
            len(nodes),
            format_time(observer.now),
            dump is None,
            node_states(nodes),
            dump.contents if dump else None,
            source.cluster_name(),
        )
        names = [node.name for node in nodes if observer.in_scope(node.name)]
        found: list[tuple[str, Finding]] = []
        for area in areas:
            gaps = fleet.gaps(list(readers.get(area.name, ())), names, source.live)
            skipped += [SkippedCheck.of(gap, area.name, "node_facts") for gap in gaps]
            _observe(area, observer)
            for check, result in _judge(area, observer):
                if isinstance(result, Finding):
                    found.append((area.name, result))
                else:
                    skipped.append(SkippedCheck.of(result, area.name, check))
        if any(area.name == "health" for area in areas):
            found, unread = _traced(found, observer)
            skipped += [SkippedCheck.of(gap, "health", "trace") for gap in unread]
    found = [(area, with_local_advice(finding, observer)) for area, finding in found]
    if source.pasted:  # What someone chose to paste may leave out what would tell otherwise.
        found = [(area, replace(finding, confidence="likely")) for area, finding in found]
    ignored = {place: why for place, (_area, one) in enumerate(found) if (why := why_accepted(one, accepted))}
    causes = correlated([finding for _area, finding in found], ignored)
    findings = [
        with_fix_command(replace(Reported.of(one, found[place][0], cluster.id), ignored=ignored.get(place)))
        for place, one in sorted(causes.items(), key=lambda pair: by_harm(found[pair[0]][0], pair[1]))
    ]
    scope = Scope(_members(observer), observer.scope, gone=targets.gone())
    forecast = _forecast(observer) if "forecast" in settings.areas else []
    return Diagnosis(
        cluster,
        findings,
        skipped,
        replace(scope, reachable=fleet.reachable_hosts) if dump is None else scope,
        [node.summary() for node in forecast],
        forecast,
        worst_impacts(forecast),
        node_map(nodes, {name: member.pool for name, member in scope.members.items()}),
    )


def _traced(found: list[tuple[str, Finding]], observer: Observer) -> tuple[list[tuple[str, Finding]], list[Skipped]]:
    if all(finding.severity == "info" for _area, finding in found):
        return found, []
    from .._areas.health.trace.explain import traced

    try:
        findings, unread = traced(found, observer)
    except NodecareError:
        raise
    except Exception as error:
        return found, [Skipped(_describe_defect(error), cause="defect")]
    return [(area, finding) for (area, _before), finding in zip(found, findings)], unread


def _rules(settings: Settings) -> list[Rule]:
    return read_rules(settings.rules, finding_ids()) if settings.rules else []


def _site_causes(settings: Settings) -> list[Cause]:
    return read_causes(settings.causes, finding_ids()) if settings.causes else []


def _ignorable_ids(settings: Settings) -> list[str]:
    return [*finding_ids(), *(rule.type.id for rule in _rules(settings)), *(cause.id for cause in CAUSES)]


def _areas(settings: Settings) -> list[Area]:
    areas = load_areas(settings.areas or DEFAULT_NAMES)
    if rules := _rules(settings):
        areas.append(site_area(rules, [*_ALWAYS_READ, *(kind for area in load_areas() for kind in area.kinds)]))
    return areas


def _members(observer: Observer) -> dict[str, Member]:
    pools = (observer.optional(POOLS) if POOLS in observer.observed else None) or {}
    pool_of = {node.name: name for name, pool in pools.items() for node in pool.nodes}
    return {
        node.name: Member(node.name, observer.hosts.get(node.name), pool_of.get(node.name)) for node in observer.nodes
    }


def _forecast(observer: Observer) -> list[NodeForecast]:
    """Imported here, since most runs never need the scheduler's model."""
    from .._areas.forecast.checks.inputs import FORECAST

    return observer.optional(FORECAST) or []


def _judge(area: Area, observer: Observer) -> Iterator[tuple[str, Finding | Skipped]]:
    """Each check's results, by its name. A check that cannot finish is reported, and the others go on."""
    for check in area.checks:
        try:
            for result in check.judge(observer.as_seen_by(check)):
                if isinstance(result, Finding) and result.type not in check.finds:
                    raise LookupError(f"The check {check.name} does not declare {result.id}.")
                if result.subject is None or result.subject.kind != "Node" or observer.in_scope(result.subject.name):
                    yield check.name, result
        except Unavailable as reason:
            yield check.name, Skipped.because(reason)
        except NodecareError:
            raise
        except Exception as error:
            yield check.name, Skipped(_describe_defect(error), cause="defect")


def _observe(area: Area, observer: Observer) -> None:
    for wanted in area.inputs:
        try:
            observer.optional(wanted)
        except NodecareError:
            raise
        except Exception as error:
            observer.observed[wanted] = Defect(_describe_defect(error))


def _describe_defect(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{'/'.join(place.filename.split('/')[-2:])}:{place.lineno}"
    return f"{DEFECT}, on data that it did not expect ({type(error).__name__} at {where}). Please report it."


def _read_nodes(source: Source, given_facts: Mapping[str, Json]) -> tuple[Sequence[Node], list[Skipped]]:
    try:
        return [Node(raw) for raw in source.list(NODE)], []
    except NotInDump:
        # A sosreport has no Node object, yet its own node can be checked.
        hosts = [Node({"kind": "Node", "metadata": {"name": name}}) for name in {**source.hosts(), **given_facts}]
        return hosts, [
            Skipped("The dump holds no Nodes, so what only they show was not checked. Add: oc get nodes -o yaml")
        ]
