"""The node_csr module: approving the certificate requests of named nodes."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace

from ...._domain.machines import CAPI_MACHINE, MACHINE, NAMESPACE
from ...._kube.kinds import CSR, LEASE, NODE
from ...._kube.lookup import list_if_possible, list_if_served
from ...._kube.nodes import Node, no_such_node
from ...._kube.objects import format_time, name_of
from ...._kube.run import ClusterRun
from ...._kube.watch import Watches
from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.text import duration, listed
from ...._model.waiting import Waiter
from ..model.approver import Approver
from ..model.claimed_names import SERVICE_ADDRESSES
from ..model.requests import CLIENT, OUR_REASON, SERVING, SIGNERS, Request, kubelet_requests, outstanding

# A kubelet whose serving requests have failed for lack of a client certificate tries again only every 32 seconds.
_LONGEST_WAIT_WHEN_READY = 45


def approve_requests(run: ClusterRun) -> None:
    names = list(dict.fromkeys(name.strip() for name in run.params["name"] if name and name.strip()))
    signers = {SIGNERS.get(signer, signer) for signer in run.params["signers"]}
    if not names or not signers:
        raise NodecareError(f"{'signers' if names else 'name'} is empty. Give at least one; see: kubectl get csr")
    if run.params["timeout"] < 1:
        raise NodecareError(f"timeout is {run.params['timeout']}. Give at least 1 second.")
    run.result.update(approved=[], refused=[])
    with Watches(run.client) as watches:
        work = _Approval(run, watches)
        for name in names:
            if name not in work.nodes and not work.approver().machine_awaiting(name):
                raise no_such_node(name, work.nodes)
        for signer in (signer for signer in (CLIENT, SERVING) if signer in signers):
            work.approve_newest(names, signer)
        if signers == {CLIENT, SERVING} and not run.check_mode:
            work.follow(names)


class _Approval:
    def __init__(self, run: ClusterRun, watches: Watches) -> None:
        self._run, self._watches = run, watches
        self.nodes, self._objects = watches.add(NODE), watches.add(CSR)
        self._machines = self._read_machines()
        self._done: dict[str, Json] = {}  # The watch may lag behind our own writes.

    def approver(self) -> Approver:
        nodes = {name: Node(raw) for name, raw in self.nodes.items()}
        return Approver(nodes, self._machines, self._requests())

    def approve_newest(self, names: Sequence[str], signer: str) -> None:
        waiting = outstanding(self._requests())
        for name in (name for name in names if (name, signer) in waiting):
            *older, newest = waiting[name, signer]
            approver = self._approver_of(newest)
            failure = approver.failure(newest)
            for request in older:
                own_failure = approver.failure(request)
                # A kubelet leaves a request behind every 15 minutes, and only its last one counts.
                is_outdated = not failure and own_failure and own_failure[0] in ("newest", "node-silent")
                self._note(request, None if is_outdated else own_failure)
            self._note(newest, failure)
            if not failure:
                self._approve(newest)

    def _approver_of(self, request: Request) -> Approver:
        """With what only this request's checks need, freshly read."""
        approver, client = self.approver(), self._run.client
        if node := client.get(NODE, request.node):
            approver = replace(approver, nodes={**approver.nodes, request.node: Node(node)})
        if request.signer == CLIENT:
            # Without the Lease the check is only stricter.
            leases = list_if_possible(client, LEASE, "kube-node-lease") or ()
            return replace(approver, leases={name_of(lease): lease for lease in leases})
        if approver.machine_of(request.node):
            return approver
        return replace(approver, services=client.list(SERVICE_ADDRESSES))

    def follow(self, names: Sequence[str]) -> None:
        """Waits for the serving requests of the nodes whose client request is approved, by this run or a killed one."""
        timeout = self._run.params["timeout"]
        ours = {entry["node"] for entry in self._run.result["approved"] if entry["signer"] == CLIENT}
        awaited = [name for name in names if name in ours or (self._last(name, CLIENT) and not self._is_ready(name))]
        ready_since: dict[str, float] = {}

        def approve_what_comes(seconds: float) -> None:
            if self._watches.wait(seconds):
                if any((name, SERVING) in outstanding(self._requests()) for name in awaited):
                    self._machines = self._read_machines()  # One that has just joined has its nodeRef only now.
                self.approve_newest(awaited, SERVING)

        for _look in Waiter(timeout, approve_what_comes, every=1):
            awaited = [name for name in awaited if not self._is_served(name, ready_since, timeout / 2)]
            if not awaited:
                return
        raise NodecareError(
            f"The client request of {listed(awaited)} is approved, but after {duration(timeout)} no valid "
            "serving request has come, and the node is not Ready. See its kubelet's log, then run this again."
        )

    def _is_served(self, name: str, ready_since: dict[str, float], patience: float) -> bool:
        """A kubelet whose serving certificate is still good, or that signs its own, asks for none."""
        serving, client = self._last(name, SERVING), self._last(name, CLIENT)
        own = any(entry["node"] == name and entry["signer"] == SERVING for entry in self._run.result["approved"])
        if own or (serving and client and serving.created >= client.created):
            return True
        if not self._is_ready(name):
            return False
        waited = time.monotonic() - ready_since.setdefault(name, time.monotonic())
        return waited >= min(patience, _LONGEST_WAIT_WHEN_READY)

    def _is_ready(self, name: str) -> bool:
        return Node(self.nodes.get(name, {})).ready

    def _last(self, name: str, signer: str) -> Request | None:
        approved = (one for one in reversed(self._requests()) if one.approved and one.signer == signer)
        return next((one for one in approved if one.node == name), None)

    def _requests(self) -> list[Request]:
        return kubelet_requests({**self._objects, **self._done}.values())

    def _read_machines(self) -> list[Json]:
        """Where they may not be read, the run fails: the checks would be weaker without a word."""
        return [*list_if_served(self._run.client, MACHINE, NAMESPACE), *list_if_served(self._run.client, CAPI_MACHINE)]

    def _note(self, request: Request, failure: tuple[str, str] | None) -> None:
        others = [entry for entry in self._run.result["refused"] if entry["name"] != request.name]
        self._run.result["refused"] = others
        if failure:
            check, why = failure
            others.append({**_entry(request), "check": check, "reason": f"{why[0].upper()}{why[1:]}."})
            self._run.warn(f"{request.name} for {request.node} was not approved, as it fails the check {check}: {why}.")

    def _approve(self, request: Request) -> None:
        run = self._run
        verdict = {
            "type": "Approved",
            "status": "True",
            "reason": OUR_REASON,
            "message": "Approved by nodecare.core.node_csr, after the checks of cluster-machine-approver.",
            "lastUpdateTime": format_time(run.client.now()),
        }

        def decide(current: Json) -> Json | None:
            # The name may belong to another request by now, and the node may have become Ready.
            fresh = Request(current)
            if not fresh.pending or (fresh.node, fresh.signer) != (request.node, request.signer):
                return None
            self._note(fresh, failure := self._approver_of(fresh).failure(fresh))
            return None if failure else {"status": {"conditions": [verdict]}}

        changes = run.change_count
        self._done[request.name] = run.update(CSR, request.name, decide, subresource="approval")
        if run.change_count > changes:
            run.result["approved"].append(_entry(request))
            run.progress(f"{'would approve' if run.check_mode else 'approved'} {request.name} for {request.node}")


def _entry(request: Request) -> Json:
    return {"name": request.name, "node": request.node, "signer": request.signer}
