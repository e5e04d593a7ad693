"""Observes a cluster or a dump, and runs the checks."""

from __future__ import annotations

import contextlib
import gc
import traceback
from collections.abc import Iterable, Iterator, Sequence

from .._areas.site.checks.area import site_area
from .._areas.site.model.ignore import mark_ignored, read_acceptances
from .._areas.site.model.rules import read_rules
from .._domain.observation import Area, Cluster, Observer
from .._dump.dump import Dump
from .._host.facts import gather
from .._kube.client import ApiError
from .._kube.kinds import CLUSTER_VERSION, NAMESPACE, NODE, POD
from .._kube.nodes import Node, NodeIndex
from .._kube.objects import format_time
from .._kube.run import ClusterRun
from .._kube.source import Source
from .._model.data import Json
from .._model.errors import NodecareError, NotInDump, Unavailable
from .._model.findings import SEVERITIES, Finding, Skipped, Subject
from .fleet import Fleet
from .loading import finding_ids, load_areas
from .node_facts import readers_of
from .registry import DEFAULT_NAMES, MANIFESTS

_ALWAYS_READ = (NODE, POD, NAMESPACE, CLUSTER_VERSION)
DEFECT = "nodecare itself failed here"


def diagnose(run: ClusterRun) -> None:
    areas = load_areas(run.params["areas"] or DEFAULT_NAMES)
    known = finding_ids() if run.params["rules"] or run.params["ignore"] else []
    rules = read_rules(run.params["rules"] or (), known)
    accepted = read_acceptances(run.params["ignore"] or (), [*known, *(rule.type.id for rule in rules)])
    if rules:
        areas.append(site_area(rules, [*_ALWAYS_READ, *(kind for area in load_areas() for kind in area.kinds)]))
    with _no_garbage_collection():
        source = _open_source(run, areas)
        skipped = [gap.to_json("all", "dump") for gap in _broken_files(source)]
        nodes, missing = _read_nodes(source, run.params["node_facts"] or {})
        skipped += [gap.to_json("all", "nodes") for gap in missing]
        readers = readers_of([area.name for area in areas if area.name in MANIFESTS])
        captured = {name: gather(files, readers.values()) for name, files in source.hosts().items()}
        fleet = Fleet(nodes, {**captured, **(run.params["node_facts"] or {})})
        skipped += [gap.to_json("all", "node_facts") for gap in fleet.strangers()]
        scope = _scope(run, nodes, fleet)
        observer = Observer(
            nodes, source.now(), source.live, scope, fleet.facts, run.params["desired"] or {}, {}, source
        )
        cluster_id = source.cluster_id()
        names = [node.name for node in nodes if observer.in_scope(node.name)]
        findings: list[Json] = []
        for area in areas:
            skipped += [
                gap.to_json(area.name, "node_facts")
                for gap in fleet.gaps(list(readers.get(area.name, ())), names, source.live)
            ]
            _observe(area, observer)
            for check, result in judge(area, observer.cluster()):
                if isinstance(result, Finding):
                    findings.append(result.to_json(area.name, cluster_id))
                else:
                    skipped.append(result.to_json(area.name, check))
    mark_ignored(findings, accepted)
    run.result.update(
        findings=sorted(findings, key=_worst_first),
        skipped_checks=skipped,
        cluster={"id": cluster_id, "nodes": len(nodes), "observed_at": format_time(observer.now), "live": source.live},
        scope=None if scope is None else sorted(scope),
        node_hosts=fleet.reachable_hosts if source.live else {},
    )


def judge(area: Area, cluster: Cluster) -> Iterator[tuple[str, Finding | Skipped]]:
    """Each check's results, by its name. A check that cannot finish is reported, and the others go on."""
    for check in area.checks:
        try:
            for result in check(cluster):
                if result.subject is None or result.subject.kind != "Node" or cluster.in_scope(result.subject.name):
                    yield check.__name__, result
        except Unavailable as reason:
            yield check.__name__, Skipped(str(reason))
        except NodecareError:
            raise
        except Exception as error:
            yield check.__name__, Skipped(_describe_defect(error))


def _observe(area: Area, observer: Observer) -> None:
    for wanted in area.inputs:
        try:
            observer.optional(wanted)
        except ApiError as error:
            # One broken API, such as a CRD whose conversion webhook is down, must not hide the other findings.
            observer.observed[wanted] = Unavailable(str(error))
        except NodecareError:
            raise
        except Exception as error:
            observer.observed[wanted] = Unavailable(_describe_defect(error))


def _describe_defect(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{'/'.join(place.filename.split('/')[-2:])}:{place.lineno}"
    return f"{DEFECT}, on data that it did not expect ({type(error).__name__} at {where}). Please report it."


def _open_source(run: ClusterRun, areas: Iterable[Area]) -> Source:
    if not run.params["must_gather"]:
        return run.client
    kinds = [*_ALWAYS_READ, *(kind for area in areas for kind in area.kinds)]
    return Dump(
        run.params["must_gather"], kinds, [capture for area in areas for capture in area.captures], run.progress
    )


def _broken_files(source: Source) -> list[Skipped]:
    broken = source.broken if isinstance(source, Dump) else {}
    return [Skipped(f"{path} was left out, as {why}.", Subject("File", path)) for path, why in broken.items()]


def _read_nodes(source: Source, given_facts: Json) -> tuple[Sequence[Node], list[Skipped]]:
    try:
        return [Node(raw) for raw in source.list(NODE)], []
    except NotInDump:
        # A sosreport has no Node object, yet its own node can be checked.
        hosts = [Node({"kind": "Node", "metadata": {"name": name}}) for name in {**source.hosts(), **given_facts}]
        return hosts, [
            Skipped("The dump holds no Nodes, so what only they show was not checked. Add: oc get nodes -o yaml")
        ]


def _scope(run: ClusterRun, nodes: Sequence[Node], fleet: Fleet) -> frozenset[str] | None:
    index = NodeIndex(nodes)
    named = frozenset(index.require(name) for name in run.params["nodes"] or ()) or None
    if not run.params["only_hosts"]:
        return named
    return frozenset(name for name in fleet.hosts if named is None or name in named)


def _worst_first(finding: Json) -> tuple[object, ...]:
    subject = finding["subject"]
    return SEVERITIES.index(finding["severity"]), finding["id"], subject.get("namespace", ""), subject["name"]


@contextlib.contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """JSON has no cycles, and looking for them among millions of objects takes a third of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
