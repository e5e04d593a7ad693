"""What the placement checks read."""

from __future__ import annotations

import io
import re
from typing import BinaryIO

from ...._domain.observation import Input, Observer
from ...._domain.pools.pools import MACHINE_CONFIG_POOL
from ...._dump.documents import read_objects
from ...._kube.kinds import DAEMON_SET, DEPLOYMENT, POD, VIRTUAL_MACHINE_INSTANCE, Kind
from ...._kube.lookup import list_if_served
from ...._kube.objects import namespace_of
from ...._kube.source import Capture
from ...._model.data import Json
from ...._model.encoding import as_text
from ..model.desired import read_desired
from ..model.installation import Installation, read_installation
from ..model.kinds import HYPERCONVERGED, INSTALL_PLAN, OPERANDS, SUBSCRIPTION
from ..model.objections import running_vms
from ..model.trace import trace

_RULER = re.compile(r"^-{4,}[ \t]*$", re.MULTILINE)


def _ruled_objects(stream: BinaryIO, path: str) -> list[Json]:
    return list(read_objects(io.StringIO(_RULER.sub("---", as_text(stream).read()))))


# The virtualization image appends these objects to a file with no extension, with a row of dashes after each.
RULED_FILES = Capture(r"(^|/)namespaces/[^/]+/(subscriptions|installplans)$", _ruled_objects)


def _list(observer: Observer, kind: Kind, namespace: str | None) -> list[Json]:
    ruled = [
        raw
        for file in observer.source.captured(RULED_FILES)
        for raw in file.value
        if raw.get("kind") == kind.kind
        and raw.get("apiVersion") == kind.api_version()
        and namespace in (None, namespace_of(raw))
    ]
    return ruled or observer.source.list(kind, namespace)


def _installation(observer: Observer) -> Installation:
    namespace = observer[DESIRED].shared_options.get("namespace")
    return read_installation(lambda kind, where: _list(observer, kind, where), observer.nodes, namespace)


def _vms(observer: Observer) -> dict[str, list[str]]:
    observer[INSTALLATION]
    return running_vms(list_if_served(observer.source, VIRTUAL_MACHINE_INSTANCE))


def _importers(observer: Observer) -> list[Json]:
    """The short-lived pods that fill VM disks, in the users' own namespaces."""
    observer[INSTALLATION]
    return observer.source.list(POD, labels="app=containerized-data-importer", fields="status.phase=Pending")


def _pools(observer: Observer) -> list[Json]:
    may_relabel = observer[DESIRED].infra_nodes or observer.settings.state_name
    return list_if_served(observer.source, MACHINE_CONFIG_POOL) if may_relabel else []


DESIRED = Input(lambda observer: read_desired(observer.desired.get("placement")))
INSTALLATION = Input(
    _installation,
    needs=[
        DESIRED,
        POD,
        HYPERCONVERGED,
        DEPLOYMENT,
        DAEMON_SET,
        SUBSCRIPTION,
        RULED_FILES,
        *(operand.kind for operand in OPERANDS),
    ],
)
COMPONENTS = Input(
    lambda observer: trace(observer[INSTALLATION], observer[DESIRED].additions), needs=[INSTALLATION, DESIRED]
)
VMS = Input(_vms, needs=[INSTALLATION, VIRTUAL_MACHINE_INSTANCE])
IMPORTERS = Input(_importers, needs=[INSTALLATION, POD])
PLANS = Input(
    lambda observer: _list(observer, INSTALL_PLAN, observer[INSTALLATION].namespace),
    needs=[INSTALL_PLAN, INSTALLATION, RULED_FILES],
)
POOLS = Input(
    _pools,
    needs=[MACHINE_CONFIG_POOL, DESIRED],
)
