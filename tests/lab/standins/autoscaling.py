"""Stand-ins for the MachineSet controller, the autoscaler's operator, and the autoscaler's status and log.

They share no logic with the product. The autoscaler only lists its groups: it never scales one.
"""

import itertools
import ssl
import threading
import time
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

from .. import kinds, objects
from ..data import (
    annotations_of,
    dig,
    full_name,
    is_terminating,
    merged,
    name_of,
)
from ..kinds import CONFIG_MAP, DEPLOYMENT, NODE
from ..machines import API, CPU, MAX, MEMORY, MIN, NAMESPACE, OWNER, SET_LABEL, machine, node_of
from .base import StandIn

DEPLOYMENT_NAME = "cluster-autoscaler-default"
FINALIZER = "machinetarget.autoscaling.openshift.io"
STATUS = "cluster-autoscaler-status"
TAINT = {"key": "lab/autoscaled", "effect": "NoSchedule"}  # It keeps other incidents' pods off these nodes.


class MachineSetController(StandIn):
    """Makes a Machine and a Node for each replica. Like the real one, it leaves a set with no replicas field alone."""

    def setup(self):
        self.sets = self.watch(kinds.MACHINE_SET)
        self.created, self.deleted = [], []
        self._numbers, self._synced = itertools.count(100), set()

    def reconcile(self):
        for raw in list(self.sets.values()):
            name, wanted = name_of(raw), raw["spec"].get("replicas")
            version = (raw["metadata"]["uid"], raw["metadata"]["generation"])
            if wanted is None or version in self._synced:
                continue
            present = [name_of(one) for one in self.lab.list(kinds.MACHINE, NAMESPACE, labels=f"{SET_LABEL}={name}")]
            for number in itertools.islice(self._numbers, max(0, wanted - len(present))):
                self.lab.create(node_of(name, number, spec={"taints": [TAINT]}))
                self.created.append(name_of(self.lab.create(machine(name, number))))
            for surplus in present[wanted:]:
                self.lab.delete(kinds.MACHINE, surplus, NAMESPACE)
                self.lab.delete(NODE, surplus)
                self.deleted.append(surplus)
            self.lab.patch(kinds.MACHINE_SET, name, {"status": {"replicas": wanted}}, NAMESPACE, subresource="status")
            self._synced.add(version)


class AutoscalerOperator(StandIn):
    """As in the real one, a change to a set wakes only the MachineAutoscaler that the set names as its owner."""

    def __init__(self, pod_spec=None):
        self.pod_spec = pod_spec or {}

    def setup(self):
        self.autoscalers = self.watch(kinds.MACHINE_AUTOSCALER, NAMESPACE)
        self.sets, self.settings = self.watch(kinds.MACHINE_SET, NAMESPACE), self.watch(kinds.CLUSTER_AUTOSCALER)
        self.deployments = self.watch(DEPLOYMENT, NAMESPACE)
        self._done, self._warned = {}, set()

    def reconcile(self):
        deployed = f"{NAMESPACE}/{DEPLOYMENT_NAME}" in self.deployments
        if "default" in self.settings and not deployed:
            deployment = objects.workload("Deployment", DEPLOYMENT_NAME, 1, namespace=NAMESPACE, **self.pod_spec)
            template = deployment["spec"]["template"]
            template["metadata"]["labels"].update({"cluster-autoscaler": "default", "k8s-app": "cluster-autoscaler"})
            template["spec"]["containers"][0]["name"] = "cluster-autoscaler"
            self.lab.create(deployment)
        elif deployed and "default" not in self.settings:
            self.lab.delete(DEPLOYMENT, DEPLOYMENT_NAME, NAMESPACE)
        for key, seen in list(self.autoscalers.items()):
            owned = [
                raw["metadata"]["resourceVersion"]
                for raw in self.sets.values()
                if annotations_of(raw).get(OWNER) == key
            ]
            version, earlier_owned = self._done.get(key, (None, []))
            if version != seen["metadata"]["resourceVersion"] or (owned and owned != earlier_owned):
                fresh = self.lab.get(kinds.MACHINE_AUTOSCALER, name_of(seen), NAMESPACE)
                if fresh is None or self._sync(fresh):
                    self._done[key] = (seen["metadata"]["resourceVersion"], owned)

    def _sync(self, raw):
        """False where the real one would try again."""
        spec, last = raw["spec"], dig(raw, "status", "lastTargetRef")
        reference = spec["scaleTargetRef"]
        if is_terminating(raw):
            self._annotate(last or reference, {MIN: None, MAX: None, OWNER: None})
            self._patch(raw, {"metadata": {"finalizers": None}})
            return True
        if spec["maxReplicas"] < spec["minReplicas"]:
            return self._warn(raw, "FailedValidation", "max replicas must be greater than or equal to min")
        if last and last != reference:
            self._annotate(last, {MIN: None, MAX: None, OWNER: None})
            self._patch(raw, {"status": {"lastTargetRef": reference}}, "status")
        if (reference.get("apiVersion"), reference["kind"]) != (API, "MachineSet"):
            return self._warn(raw, "FailedGetTarget", "unsupported MachineAutoscaler target")
        target = self.sets.get(f"{NAMESPACE}/{reference['name']}")
        if target is None:
            return self._warn(raw, "FailedGetTarget", f"Error getting target: {reference['name']} not found")
        if annotations_of(target).get(OWNER) not in (None, full_name(raw)):
            return self._warn(raw, "FailedSetOwner", "already owned by another MachineAutoscaler")
        wanted = {MIN: str(spec["minReplicas"]), MAX: str(spec["maxReplicas"]), OWNER: full_name(raw)}
        if FINALIZER not in dig(raw, "metadata", "finalizers", default=[]):
            self._annotate(reference, {OWNER: full_name(raw)}, dig(target, "metadata", "resourceVersion"))
            self._patch(raw, {"metadata": {"finalizers": [FINALIZER]}})
            self._patch(raw, {"status": {"lastTargetRef": reference}}, "status")
        self._annotate(reference, wanted)
        return True

    def _annotate(self, reference, annotations, version=None):
        path = self.lab.path(kinds.MACHINE_SET, NAMESPACE, reference["name"])
        patch = {"metadata": {"annotations": annotations, **({"resourceVersion": version} if version else {})}}
        self.lab.request("PATCH", path, patch, "cluster-autoscaler-operator", allow=(404,))

    def _patch(self, raw, patch, subresource=""):
        self.lab.patch(kinds.MACHINE_AUTOSCALER, name_of(raw), patch, NAMESPACE, subresource=subresource)

    def _warn(self, raw, reason, message):
        if (raw["metadata"]["uid"], reason) not in self._warned:
            self._warned.add((raw["metadata"]["uid"], reason))
            about = {"kind": raw["kind"], "name": name_of(raw), "namespace": NAMESPACE}
            head = {"apiVersion": "v1", "kind": "Event", "metadata": {"generateName": "event-", "namespace": NAMESPACE}}
            self.lab.create({**head, "involvedObject": about, "type": "Warning", "reason": reason, "message": message})
        return False


class Autoscaler(StandIn):
    """Writes the status, and serves the log as a kubelet would. It drops a set without replicas, as 4.4 did."""

    def __init__(self, text_status=True):
        self.text_status = text_status

    def setup(self):
        self.sets, self.settings = self.watch(kinds.MACHINE_SET, NAMESPACE), self.watch(kinds.CLUSTER_AUTOSCALER)
        self.groups, self.log, self._errors, self._written = None, [], [], 0
        self._server = _log_server(self.lab.control_plane, self.log)

    @property
    def node_status(self):
        """For the node that runs its pod, so that the API server fetches the log from here."""
        endpoint = {"kubeletEndpoint": {"Port": self._server.server_port}}
        return {"addresses": [{"type": "InternalIP", "address": "127.0.0.1"}], "daemonEndpoints": endpoint}

    def stop(self):
        super().stop()
        self._server.shutdown()
        self._server.server_close()

    def reconcile(self):
        if "default" not in self.settings:
            return
        groups, errors = self._list_groups()
        if (groups, errors) == (self.groups, self._errors) and time.monotonic() - self._written < 10:
            return
        now = datetime.now(timezone.utc)
        self.log += [f"E{now:%m%d %H:%M:%S.%f}       1 {line}\n" for line in errors]
        stamp = f"{now:%Y-%m-%d %H:%M:%S.%f} +0000 UTC"
        body = {
            "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/last-updated": stamp}},
            "data": {"status": (status_text if self.text_status else status_yaml)(stamp, groups)},
        }
        if self.lab.get(CONFIG_MAP, STATUS, NAMESPACE):
            self.lab.patch(CONFIG_MAP, STATUS, body, NAMESPACE)
        else:
            head = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": STATUS, "namespace": NAMESPACE}}
            self.lab.create(merged(head, body))
        self.groups, self._errors, self._written = groups, errors, time.monotonic()

    def _list_groups(self):
        groups, errors = {}, []
        for key, raw in self.sets.items():
            notes, replicas = annotations_of(raw), raw["spec"].get("replicas")
            least, most = notes.get(MIN, "0"), notes.get(MAX, "0")
            if not (least.isdigit() and most.isdigit() and int(least) <= int(most)):
                return {}, ["provider.go:70] error getting node groups: error validating min/max annotations"]
            if int(most) and replicas is None:
                errors.append(
                    f"pre_filtering_processor.go:62] Error while checking node group size {key}: group size not found"
                )
            elif int(most) and (replicas or (CPU in notes and MEMORY in notes)):
                groups[name_of(raw)] = {}
        return groups, errors


def status_text(stamp, groups, health="Healthy"):
    """`groups` has, by name, any `health` and `scale_up` that are not the usual ones."""
    probed = f"               LastProbeTime:      {stamp} m=+52.1\n"

    def block(health, scale_up):
        return (
            f"  Health:      {health} (ready=1 unready=0 (resourceUnready=0) notStarted=0 registered=1)\n{probed}"
            f"  ScaleUp:     {scale_up} (ready=1 registered=1)\n{probed}"
            f"  ScaleDown:   NoCandidates (candidates=0)\n{probed}\n"
        )

    blocks = "".join(
        f"  Name:        {NAMESPACE}/{name}\n{block(one.get('health', 'Healthy'), one.get('scale_up', 'NoActivity'))}"
        for name, one in groups.items()
    )
    return f"Cluster-autoscaler status at {stamp}:\nCluster-wide:\n{block(health, 'NoActivity')}NodeGroups:\n{blocks}"


def status_yaml(stamp, groups, health="Healthy"):
    entries = [
        {
            "name": f"MachineSet/{NAMESPACE}/{name}",
            "health": {"status": one.get("health", "Healthy"), "cloudProviderTarget": 1},
            "scaleUp": {"status": one.get("scale_up", "NoActivity"), "backoffInfo": one.get("backoff", {})},
        }
        for name, one in groups.items()
    ]
    wide = {"health": {"status": health}, "scaleUp": {"status": "NoActivity"}}
    return yaml.safe_dump({"time": stamp, "autoscalerStatus": "Running", "clusterWide": wide, "nodeGroups": entries})


def _log_server(control_plane, lines):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            found = self.path.startswith(f"/containerLogs/{NAMESPACE}/{DEPLOYMENT_NAME}")
            self.send_response(200 if found else 404)
            self.end_headers()
            self.wfile.write("".join(lines).encode() if found else b"")

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(control_plane.certificate, control_plane.key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    return server
