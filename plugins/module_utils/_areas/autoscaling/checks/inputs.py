"""What the autoscaling checks read. The number of requests does not depend on the number of sets."""

from __future__ import annotations

import io
from collections.abc import Sequence

from ...._domain import machines as machine_objects
from ...._domain.observation import PODS, Cluster, Input, Observer
from ...._domain.pools.configs import RELEASE
from ...._kube.argo_cd import APPLICATION, read_applications
from ...._kube.kinds import CONFIG_MAP, DEPLOYMENT, DISRUPTION_BUDGET, EVENT, INFRASTRUCTURE, POD, Kind
from ...._kube.lookup import list_if_possible
from ...._kube.objects import controller_of, full_name, is_terminating, labels_of, name_of, namespace_of
from ...._kube.pods import is_active
from ...._kube.source import Capture
from ...._model.data import Json, dig
from ...._model.encoding import as_text
from ...._model.errors import Forbidden, NotInDump, NotServed, Unavailable
from ..model.autoscalers import Autoscaler
from ..model.groups import Group, build_groups, in_this_cluster, template_of
from ..model.kinds import (
    CAPI_DEPLOYMENT,
    CAPI_MACHINE,
    CAPI_SET,
    CLUSTER_AUTOSCALER,
    DEFAULT,
    DEPLOYMENT_NAME,
    KNOWN_TEMPLATES,
    MACHINE_AUTOSCALER,
    NAMESPACE,
    OPERATOR_NAME,
    machine_template,
)
from ..model.log import Log, Sign, joined, parse_log
from ..model.status import STATUS_NAME, Status, parse_status

PRIORITIES_NAME = "cluster-autoscaler-priority-expander"
_LOG_WINDOW = {"container": "cluster-autoscaler", "sinceSeconds": 600, "tailLines": 5000}

# A must-gather's file, or one that was saved by hand. The operator's own log has a name that starts alike.
LOG_FILE = Capture(
    r"(^|/)cluster-autoscaler/logs/current\.log(\.gz)?$"
    r"|(^|/)(cluster-)?autoscaler(?!-operator)[^/]{0,200}\.(log|txt)(\.gz)?$",
    lambda stream, path: parse_log(as_text(stream)),
)


def _machine_sets(observer: Observer) -> list[Group]:
    sets = observer[machine_objects.MACHINE_SETS]
    autoscalers = observer.optional(AUTOSCALERS) or []
    if not sets and not autoscalers and (why := _why_no_machine_api(observer)):
        raise NotServed(f"Autoscaling through the Machine API does not apply: {why}.")
    machines = observer.optional(MACHINES)
    if machines is None and not observer.live and not any(dig(raw, "status", "replicas") for raw in sets):
        machines = []  # A dump has no file for a kind of which there are none.
    applications = read_applications(observer.source, sets)
    return build_groups(sets, machines, observer.nodes, autoscalers, observer.optional(RELEASE), None, applications)


def _why_no_machine_api(observer: Observer) -> str | None:
    for infrastructure in list_if_possible(observer.source, INFRASTRUCTURE) or ():
        if dig(infrastructure, "status", "controlPlaneTopology") == "External":
            return "the control plane is hosted, and its NodePools are scaled from the management cluster"
        if dig(infrastructure, "status", "platformStatus", "type") == "None":
            return "the cluster's platform is None"
    return None


def _cluster_api_groups(observer: Observer) -> list[Group]:
    sets = list_if_possible(observer.source, CAPI_SET)
    try:
        deployments = observer.source.list(CAPI_DEPLOYMENT)
    except (NotServed, NotInDump):
        deployments, sets = [], observer.source.list(CAPI_SET) if sets is None else sets
    scalable = deployments + [
        raw for raw in sets or () if (controller_of(raw) or {}).get("kind") != CAPI_DEPLOYMENT.kind
    ]
    templates = {
        (kind.kind, namespace_of(raw), name_of(raw)): dig(raw, "status", "capacity", default={})
        for kind in _template_kinds(scalable, observer.live)
        for raw in list_if_possible(observer.source, kind) or ()
    }
    machines, applications = (
        list_if_possible(observer.source, CAPI_MACHINE),
        read_applications(observer.source, scalable),
    )
    groups = build_groups(scalable, machines, observer.nodes, (), observer.optional(RELEASE), templates, applications)
    # While OpenShift migrates, each MachineSet has a paused Cluster API copy.
    originals = {group.name for group in observer.optional(MACHINE_SETS) or ()}
    return [group for group in groups if not (group.why_paused and group.name in originals)]


def _template_kinds(scalable: Sequence[Json], live: bool) -> list[Kind]:
    kinds = {machine_template(template[0]) for template in filter(None, map(template_of, scalable))}
    return [kind for kind in kinds if live or kind in KNOWN_TEMPLATES]


def _groups(observer: Observer) -> list[Group]:
    others = observer.optional(CLUSTER_API_GROUPS)
    own = observer.optional(MACHINE_SETS) if others else observer[MACHINE_SETS]
    return [group for group in (*(own or ()), *(others or ())) if not is_terminating(group.raw)]


def _settings(observer: Observer) -> list[Json]:
    try:
        return observer.source.list(CLUSTER_AUTOSCALER)
    except NotInDump:
        # A must-gather has no file for a kind of which there are none. That its Deployment is missing too confirms it.
        autoscalers = observer.optional(AUTOSCALERS)
        if observer.source.partial and autoscalers and observer[AUTOSCALER_DEPLOYMENT] is None:
            return []
        raise


def _status(observer: Observer) -> Status | None:
    others = observer.optional(CLUSTER_API_GROUPS)
    upstream = observer.optional(MACHINE_SETS) is None and bool(others)
    found = observer.source.get(CONFIG_MAP, STATUS_NAME, "kube-system" if upstream else NAMESPACE)
    return None if found is None else parse_status(found)


def _autoscaler_pods(observer: Observer) -> list[Json]:
    pods = observer[PODS] if observer[SETTINGS] else []
    return [
        pod
        for pod in pods
        if namespace_of(pod) == NAMESPACE and labels_of(pod).get("cluster-autoscaler") == DEFAULT and is_active(pod)
    ]


def _upstream_status(observer: Observer) -> Json | None:
    """The status of an autoscaler whose groups are not objects of this cluster."""
    if observer.optional(GROUPS) or observer.optional(ALL_SETTINGS):
        return None
    try:
        found = observer.source.list(CONFIG_MAP, fields=f"metadata.name={STATUS_NAME}")
    except NotInDump:
        return None
    except Forbidden:
        found = list(filter(None, [observer.source.get(CONFIG_MAP, STATUS_NAME, "kube-system")]))
    return next((raw for raw in found if namespace_of(raw) != NAMESPACE), None)


def _upstream_pods(observer: Observer) -> list[Json]:
    status = observer[UPSTREAM_STATUS]
    pods = observer.source.list(POD, namespace_of(status)) if status else []
    return [pod for pod in pods if "cluster-autoscaler" in name_of(pod) and is_active(pod)]


def _upstream_log(observer: Observer) -> Log:
    """Of several replicas, only the leader has anything to say. A managed service runs none in the cluster."""
    window = {name: value for name, value in _LOG_WINDOW.items() if name != "container"}
    paths = [f"/api/v1/namespaces/{namespace_of(pod)}/pods/{name_of(pod)}/log" for pod in observer[UPSTREAM_PODS][:3]]
    return joined(parse_log(io.StringIO(observer.source.text(path, window, timeout=10))) for path in paths)


def _wanted_log(observer: Observer) -> Log:
    if observer.live and observer.optional(UPSTREAM_STATUS) is not None:
        return _upstream_log(observer)
    return _log(observer) if not observer.live or observer[SETTINGS] else Log()


def _log(observer: Observer) -> Log:
    if not observer.live:
        if files := observer.source.captured(LOG_FILE):
            return joined(file.value for file in files)
        raise NotInDump("The dump holds no log of the cluster autoscaler.")
    for pod in observer[AUTOSCALER_PODS]:
        if dig(pod, "status", "phase") == "Running":
            path = f"/api/v1/namespaces/{NAMESPACE}/pods/{name_of(pod)}/log"
            return parse_log(io.StringIO(observer.source.text(path, _LOG_WINDOW, timeout=10)))
    raise Unavailable("No pod of the cluster autoscaler is running, so its log was not read.")


def _events(selector: str) -> Input[dict[str, Json]]:
    """The last event about each object, by namespace/name."""

    def read(observer: Observer) -> dict[str, Json]:
        if not any(group.meant_to_scale for group in observer[GROUPS]) and not observer.optional(AUTOSCALERS):
            return {}
        events = observer.source.list(EVENT, fields=selector)
        events = sorted(events, key=lambda event: str(event.get("lastTimestamp") or event.get("eventTime") or ""))
        return {full_name({"metadata": event.get("involvedObject")}): event for event in events}

    return Input(read, needs=[GROUPS, AUTOSCALERS, EVENT])


def _pods(observer: Observer) -> list[Json]:
    """A cluster that is not autoscaled does not need the list."""
    return observer[PODS] if any(group.meant_to_scale for group in observer[OWN_GROUPS]) else []


AUTOSCALERS = Input(
    lambda observer: [Autoscaler(raw) for raw in observer.source.list(MACHINE_AUTOSCALER)], needs=[MACHINE_AUTOSCALER]
)
MACHINES = machine_objects.MACHINES
MACHINE_SETS = Input(
    _machine_sets, needs=[machine_objects.MACHINE_SETS, MACHINES, AUTOSCALERS, RELEASE, APPLICATION, INFRASTRUCTURE]
)
CLUSTER_API_GROUPS = Input(
    _cluster_api_groups,
    needs=[CAPI_SET, CAPI_DEPLOYMENT, CAPI_MACHINE, RELEASE, MACHINE_SETS, APPLICATION, *KNOWN_TEMPLATES],
)
GROUPS = Input(_groups, needs=[CLUSTER_API_GROUPS, MACHINE_SETS])
OWN_GROUPS = Input(lambda observer: in_this_cluster(observer[GROUPS], observer.nodes), needs=[GROUPS])
AUTOSCALER_DEPLOYMENT = Input(
    lambda observer: observer.source.get(DEPLOYMENT, DEPLOYMENT_NAME, NAMESPACE), needs=[DEPLOYMENT]
)
OPERATOR_DEPLOYMENT = Input(
    lambda observer: observer.source.get(DEPLOYMENT, OPERATOR_NAME, NAMESPACE), needs=[DEPLOYMENT]
)
ALL_SETTINGS = Input(_settings, needs=[CLUSTER_AUTOSCALER, AUTOSCALERS, AUTOSCALER_DEPLOYMENT])
SETTINGS = Input(
    lambda observer: next((raw for raw in observer[ALL_SETTINGS] if name_of(raw) == DEFAULT), None),
    needs=[ALL_SETTINGS],
)
AUTOSCALER_PODS = Input(_autoscaler_pods, needs=[SETTINGS, PODS])
STATUS = Input(_status, needs=[CLUSTER_API_GROUPS, CONFIG_MAP, MACHINE_SETS])
PRIORITIES = Input(lambda observer: observer.source.get(CONFIG_MAP, PRIORITIES_NAME, NAMESPACE), needs=[CONFIG_MAP])
WORKLOAD = Input(_pods, needs=[PODS, OWN_GROUPS])
UPSTREAM_STATUS = Input(_upstream_status, needs=[GROUPS, ALL_SETTINGS, CONFIG_MAP])
UPSTREAM_PODS = Input(_upstream_pods, needs=[UPSTREAM_STATUS, POD])
LOG = Input(_wanted_log, needs=[UPSTREAM_STATUS, SETTINGS, UPSTREAM_PODS, AUTOSCALER_PODS, LOG_FILE])
OPERATOR_EVENTS = _events(f"involvedObject.kind={MACHINE_AUTOSCALER.kind},type=Warning")
TRIGGER_EVENTS = _events("reason=TriggeredScaleUp")
BUDGETS = Input(
    lambda observer: observer.source.list(DISRUPTION_BUDGET) if observer[WORKLOAD] else [],
    needs=[WORKLOAD, DISRUPTION_BUDGET],
)


def logged(cluster: Cluster, name: str, *signs: Sign) -> list[str]:
    """The log's lines about a group, as evidence, where the log could be read."""
    return (cluster.optional(LOG) or Log()).quotes(name, *signs)


def spec_of(cluster: Cluster) -> Json:
    """The ClusterAutoscaler's spec, or an empty one."""
    return dict(dig(cluster.optional(SETTINGS), "spec", default={}))
