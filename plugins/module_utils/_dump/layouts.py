"""What a file's path says about it, in the layout of each tool that writes dumps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .._kube.source import LogWanted
from .files import ARCHIVE

MUST_GATHER = "must-gather"
INSIGHTS = "Insights archive"
SUPPORT_BUNDLE = "support bundle"
CLUSTER_INFO = "cluster-info dump"
NODE_FILES = "node files"
PASTED = "kubectl's text"
SAVED_OUTPUT = "saved objects"
# These hold some namespaces only, so a pod that they lack may well exist.
PARTIAL = {MUST_GATHER, INSIGHTS, SUPPORT_BUNDLE, CLUSTER_INFO, PASTED}

OBJECT_FILE = re.compile(r"\.(ya?ml|json)(\.gz|\.xz|\.bz2)?$", re.IGNORECASE)
_GATHERED = re.compile(r"(?:^|/)(?:cluster-scoped-resources|namespaces/(?P<namespace>[^/]+))/(?P<rest>.+)")
_GATHERED_RESOURCE = re.compile(
    r"(?:core|apps|batch|policy|autoscaling|extensions|[\w-]+(?:\.[\w-]+)+)/(?P<resource>[a-z0-9]+)(?:/[^/]+)?\.yaml"
)
_GATHERED_POD = re.compile(r"pods/([^/]+)/\1\.yaml")
_INSIGHTS = re.compile(
    r"(?:^|/)(?:config/(?:storage/)?(?P<resource>node|pod|pdbs|persistentvolumes|storageclasses|clusteroperator"
    r"|certificatesigningrequests|\w+webhookconfigurations)/(?:[^/]+/)?[^/]+"
    r"|config/(?P<single>version|infrastructure))\.json$"
)
_INSIGHTS_SIGN = re.compile(r"(?:^|/)(?:insights-operator/gathers\.json|config/id)$")
_GATHERED_INSIGHTS = re.compile(r"(?:^|/)insights-data/")
_BUNDLE = re.compile(r"(?:^|/)cluster-resources/(?P<resource>[^/.]+)(?:/(?P<namespace>[^/]+)|/.+)?\.json$")
_CLUSTER_INFO = re.compile(r"(?:^|/)(?P<namespace>[^/]+)/replication-controllers\.(?:json|yaml|txt)$")
_SHORT_NAMES = {
    "pdbs": "poddisruptionbudgets",
    "pvs": "persistentvolumes",
    "pvcs": "persistentvolumeclaims",
    "version": "clusterversions",
}
_POD_LOGS = (
    re.compile(r"(?:^|/)cluster-resources/pods/logs/([^/]+)/([^/]+)/([^/]+)(?<!-previous)\.log$"),
    re.compile(r"(?:^|/)config/pod/([^/]+)/logs/([^/]+)/([^/]+)_current\.log$"),
)
# Bulky, and neither the cluster's objects nor anything that a check reads.
_NEVER_READ = re.compile(r"(?:^|/)(?:sys/devices/system/(?:cpu|memory)|machine_config_ondisk)/|(?:^|/)nodes/debug$")
_NO_OBJECTS = re.compile(
    r"(?:^|/)(?:proc/(?:\d+|sys|irq|fs|net)|sys/(?:block|bus|class|devices|firmware|fs|kernel|module)"
    r"|monitoring/(?:prometheus|alertmanager))/"
)
_SYSTEM_FOLDER = re.compile(r"(?:^|/)(?:proc|sys|etc|var|usr|run)/")


@dataclass(frozen=True)
class Place:
    layout: str | None = None
    resource: str = ""  # What the file's objects are, in the singular or the plural.
    namespace: str | None = None  # The dump covers it.
    holds_one_of: Sequence[str] | None = None  # Where known, the file need not be read for any other resource.


def place_of(path: str) -> Place:
    stem = resource_name(path.rpartition("/")[2].split(".")[0])
    if bundled := _BUNDLE.search(path):
        resource = resource_name(bundled["resource"])
        namespace = bundled["namespace"] if resource == "pods" else None
        return Place(SUPPORT_BUNDLE, resource, namespace, None if resource == "customresources" else [resource])
    if gathered := _GATHERED.search(path):
        rest, namespace = gathered["rest"], gathered["namespace"]
        if (filed := _GATHERED_RESOURCE.fullmatch(rest)) and filed["resource"] != "all":
            # The virtualization image names folders and files PLURAL.GROUP, so any step may say what is in it.
            return Place(MUST_GATHER, filed["resource"], namespace, [step.split(".")[0] for step in rest.split("/")])
        return Place(MUST_GATHER, "pods" if _GATHERED_POD.fullmatch(rest) else stem, namespace)
    if _INSIGHTS_SIGN.search(path):
        return Place(INSIGHTS, holds_one_of=())
    if listed := _CLUSTER_INFO.search(path):
        return Place(CLUSTER_INFO, stem, listed["namespace"])
    return Place(resource=stem)


def insights_resource(path: str) -> str | None:
    """Only objects with no kind prove the layout: anyone may name a folder config."""
    filed = _INSIGHTS.search(path)
    return resource_name(filed["resource"] or filed["single"]) if filed else None


def resource_name(word: str) -> str:
    name = word.lower().replace("-", "")
    return _SHORT_NAMES.get(name, name)


def log_path(namespace: str, pod: str, container: str) -> str:
    """Where a must-gather has this log, which is where the areas look for it."""
    return f"namespaces/{namespace}/pods/{pod}/{container}/{container}/logs/current.log"


def usual_path(path: str) -> str:
    found = next(filter(None, (pattern.search(path) for pattern in _POD_LOGS)), None) if path.endswith(".log") else None
    return log_path(*found.groups()) if found else path


def is_gathered_insights(path: str) -> bool:
    """A must-gather holds the cluster's last Insights archives, which are older than it, and masked."""
    return "insights-data/" in path and bool(_GATHERED_INSIGHTS.search(path))


def is_never_read(path: str) -> bool:
    return bool(_NEVER_READ.search(path))


def may_hold_objects(path: str) -> bool:
    """A pod's log may quote an object, so among a tool's files none is taken for saved output."""
    return not _NO_OBJECTS.search(path) and not (path.endswith(".log") and "/logs/" in path)


def is_near_the_top(path: str) -> bool:
    """Of the dump, or of an archive that is itself near the top."""
    return all(part.lstrip("/").count("/") <= 1 for part in ARCHIVE.split(path))


def system_roots(path: str) -> list[str]:
    """The folders of which this would be a system file, were they a copy of a node's files."""
    return [path[: found.start() + (found[0][0] == "/")] for found in _SYSTEM_FOLDER.finditer(path)]


_LOG_FORMS = (
    r"namespaces/(?P<namespace>[^/]+)/pods/(?P<pod>[^/]+)/(?P<container>[^/]+)/[^/]+/logs/(?:current|(?P<old>previous))\.log",
    r"cluster-resources/pods/logs/(?P<namespace>[^/]+)/(?P<pod>[^/]+)/(?P<container>[^/]+?)(?P<old>-previous)?\.log",
    r"config/pod/(?P<namespace>[^/]+)/logs/(?P<pod>[^/]+)/(?P<container>[^/]+)_(?:current|(?P<old>previous))\.log",
    # Harvester's and Longhorn's support bundles.
    r"logs/(?P<namespace>[^/]+)/(?P<pod>[^/]+)/(?P<container>[^/]+)\.log(?P<old>\.1)?",
)


def log_in(path: str) -> LogWanted | None:
    """Whose log this file is."""
    if ".log" not in path:
        return None
    for form in _LOG_FORMS:
        if found := re.search(rf"(?:^|/){form}(?:\.gz)?$", path):
            return LogWanted(found["namespace"], found["pod"], found["container"], bool(found["old"]))
    return None
