"""What the health checks read: a fixed number of lists, however many nodes there are."""

from __future__ import annotations

import json

from ...._domain.causes.catalogue import CAUSES
from ...._domain.machines import CAPI_HEALTH_CHECK, CAPI_MACHINES, HEALTH_CHECK, MACHINES, all_machines, node_of
from ...._domain.observation import PODS, Input, Observer, listing
from ...._domain.pasted.text import Pasted
from ...._domain.pools.generators import KUBELET_CONFIG, RUNTIME_CONFIG
from ...._domain.troubles import CSRS, EVENTS, TROUBLED
from ...._kube.kinds import LEASE
from ...._kube.objects import name_of
from ...._kube.pods import node_name_of
from ...._kube.source import Captured
from ...._model.data import Json
from ...._model.errors import Unavailable
from ..model import captures, kinds
from ..model.claimed_names import SERVICE_ADDRESSES
from ..model.facts import HEALTH_FACT
from ..model.hosts import Host, hosts_of
from ..model.requests import SERVING, Request, kubelet_requests, outstanding


def _attachments(observer: Observer) -> list[Json]:
    wanted = any(CAUSES["multi-attach"].regex.search(str(event.get("message"))) for event in observer[EVENTS])
    return observer.source.list(kinds.ATTACHMENT) if wanted else []


def _hosts(observer: Observer) -> dict[str, Host]:
    facts = {name: facts[HEALTH_FACT] for name, facts in observer.facts.items() if facts.get(HEALTH_FACT)}
    files = [file for one in captures.ALL for file in observer.source.captured(one)]
    # The SR-IOV must-gather saves a node's kernel log in the folder of its pod there.
    pods = (observer.optional(PODS) or ()) if any(file.value.kernel for file in files) else ()
    return hosts_of(observer.nodes, facts, files, {name_of(pod): node_name_of(pod) for pod in pods})


def _pasted(observer: Observer) -> list[Captured[Pasted]]:
    """The loose files of a sosreport are its own, and their facts are read with the rest of it."""
    files = observer.source.captured(captures.LOOSE_TEXT)
    return [Captured(file.path, None, file.value.pasted) for file in files if not file.node]


def _server_version(observer: Observer) -> str:
    try:
        return str(json.loads(observer.source.text("/version"))["gitVersion"])
    except (ValueError, KeyError):
        raise Unavailable("The API server does not say its version.") from None


def _waiting_requests(observer: Observer) -> dict[tuple[str, str], list[Request]]:
    return outstanding(kubelet_requests(observer[CSRS]))


def _services(observer: Observer) -> list[Json]:
    """A serving request of a node with no Machine must not name one."""
    with_a_machine = {node_of(machine) for machine in all_machines(observer)}
    wanted = any(signer == SERVING and node not in with_a_machine for node, signer in observer[WAITING_REQUESTS])
    return observer.source.list(SERVICE_ADDRESSES) if wanted else []


HOSTS = Input(_hosts, needs=[*captures.ALL, PODS])
PASTED = Input(_pasted, needs=[captures.LOOSE_TEXT])
WAITING_REQUESTS = Input(_waiting_requests, needs=[CSRS])
SERVICES = Input(_services, needs=[SERVICE_ADDRESSES, WAITING_REQUESTS, MACHINES, CAPI_MACHINES])
LEASES = Input(
    lambda observer: {name_of(one): one for one in observer.source.list(LEASE, "kube-node-lease")}, needs=[LEASE]
)
SERVER_VERSION = Input(_server_version)
ATTACHMENTS = Input(_attachments, needs=[kinds.ATTACHMENT, EVENTS])
NODE_CLAIMS = listing(kinds.NODE_CLAIM)
HEALTH_CHECKS = (listing(HEALTH_CHECK), listing(CAPI_HEALTH_CHECK))
GENERATING_CONFIGS = (listing(KUBELET_CONFIG), listing(RUNTIME_CONFIG))
CLUSTER_OPERATORS = listing(kinds.CLUSTER_OPERATOR)
OS_BUILDS = listing(kinds.OS_BUILD)
TUNED_PROFILES = listing(kinds.TUNED_PROFILE)
NETWORK_POLICIES = listing(kinds.NETWORK_POLICY)
SRIOV_STATES = listing(kinds.SRIOV_STATE)
CILIUM_NODES = Input(
    lambda observer: observer.source.list(kinds.CILIUM_NODE) if observer[TROUBLED].pending else [],
    needs=[kinds.CILIUM_NODE, TROUBLED],
)
