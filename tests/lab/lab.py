"""The lab as tests use it: a control plane, ways to stage objects in it, and ways to run the product against it."""

import json
import shutil
import tempfile
import time
from functools import cached_property
from pathlib import Path

from ansible_collections.nodecare.core.plugins.module_utils._kube.auth import Credentials
from ansible_collections.nodecare.core.plugins.module_utils._kube.client import Client
from ansible_collections.nodecare.core.plugins.module_utils._kube.transport import Transport

from .api import Api
from .control_plane import ControlPlane
from .kinds import CRD, NAMESPACE, POD, Kind
from .processes import eventually
from .running import Playbook, run_module

_ERASED = """minions pods deployments replicasets daemonsets statefulsets controllerrevisions poddisruptionbudgets
events leases/default configmaps persistentvolumes persistentvolumeclaims storageclasses csidrivers jobs cronjobs
validatingwebhookconfigurations mutatingwebhookconfigurations csinodes volumeattachments horizontalpodautoscalers
resourcequotas endpointslices certificatesigningrequests leases/kube-node-lease volumeattachments""".split()  # noqa: SIM905
_READS = ("get", "list", "watch")


class Lab:
    def __init__(self, api_server_flags=(), stock_rate_limits=False, control_plane=None, more_controllers=()):
        self.folder = control_plane.folder if control_plane else Path(tempfile.mkdtemp(prefix="nodecare-lab-"))
        self.control_plane = control_plane or ControlPlane(
            self.folder, api_server_flags, stock_rate_limits, more_controllers
        )
        self._stand_ins, self._crds, self._namespaces, self._kinds = [], {}, set(), {}
        self._audit_offset = 0

    def __enter__(self):
        try:
            self.control_plane.start()
            plane = self.control_plane
            self.api = Api(plane.url, plane.tokens["admin"], plane.certificate)
            self.path = self.api.path
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            self.stop_stand_ins()
        finally:
            self.control_plane.stop()
            shutil.rmtree(self.folder, ignore_errors=True)

    def reset(self):
        """Leaves an empty cluster. CRDs, namespaces and RBAC stay."""
        try:
            self.stop_stand_ins()
        finally:
            prefixes = [*_ERASED, *{crd.group for crd in self._crds.values()}]
            # Owners go first, or their controllers would replace what they own.
            for owners in (["deployments", "daemonsets", "statefulsets", "jobs"], ["replicasets"]):
                if self.control_plane.erase(owners):
                    time.sleep(0.15)
            # A controller may write once more before it hears that its object is gone.
            while self.control_plane.erase(prefixes) or self.list(POD):
                time.sleep(0.05)
            self.forget_requests()

    @cached_property
    def client(self):
        """The product's client, as the administrator, for tests of the code that takes one."""
        return Client(Transport(Credentials(self.login("admin"), {})), manager="lab")

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def start(self, stand_in):
        """Runs a stand-in until the next reset. Of each class, only the first one runs, and is returned."""
        running = next((other for other in self._stand_ins if type(other) is type(stand_in)), None)
        if not running:
            self._stand_ins.append(stand_in)
            stand_in.start(self)
        return running or stand_in

    def stop_stand_ins(self):
        stand_ins, self._stand_ins = self._stand_ins, []
        for stand_in in stand_ins:
            stand_in.stop()
        for stand_in in stand_ins:
            stand_in.raise_if_crashed()

    def install(self, *crds):
        """Serves these CRDs, replacing any other version of them."""
        new = [crd for crd in crds if self._crds.get(crd.name) != crd]
        self.uninstall(*new)
        for crd in new:
            self.create({key: value for key, value in crd.manifest().items() if key != "status"})
            self._crds[crd.name] = crd
        for crd in new:
            eventually(lambda crd=crd: self._serves(crd) == (True, True), what=crd.name)

    def uninstall(self, *crds):
        """With no argument nothing goes. `lab.uninstall(*lab.crds)` leaves plain Kubernetes."""
        gone = [self._crds.pop(crd.name) for crd in crds if crd.name in self._crds]
        for crd in gone:
            self.control_plane.erase([f"{crd.group}/{crd.name.split('.')[0]}"])
            self.delete(CRD, crd.name)
        for crd in gone:
            eventually(lambda crd=crd: not self.get(CRD, crd.name) and not any(self._serves(crd)), what=crd.name)

    @property
    def crds(self):
        return list(self._crds.values())

    def create(self, obj, manager="lab"):
        """Creates its namespace too, and stores its status."""
        kind, namespace = self.kind_of(obj), obj["metadata"].get("namespace")
        if namespace and namespace not in self._namespaces:
            self.request("POST", self.path(NAMESPACE), {"metadata": {"name": namespace}}, allow=(409,))
            self._namespaces.add(namespace)
        created = self.request("POST", self.path(kind, namespace), obj, manager)
        if obj.get("status") and kind.kind != "Node" and created.get("status") != obj["status"]:
            return self.patch(
                kind, created["metadata"]["name"], {"status": obj["status"]}, namespace, subresource="status"
            )
        return created

    def get(self, kind, name, namespace=None):
        found = self.request("GET", self.path(kind, namespace, name), allow=(404,))
        return found if found.get("kind") == kind.kind else None

    def list(self, kind, namespace=None, **selectors):
        """Whole objects, unlike the product's trimmed ones."""
        return self.api.list(kind, namespace, **selectors)[0]

    def patch(self, kind, name, patch, namespace=None, *, subresource="", manager="lab"):
        return self.request("PATCH", self.path(kind, namespace, name, subresource), patch, manager)

    def delete(self, kind, name, namespace=None):
        self.request("DELETE", self.path(kind, namespace, name), {"gracePeriodSeconds": 0}, allow=(404,))

    def request(self, method, path, body=None, manager="lab", allow=()):
        query = {"fieldManager": manager} if method in ("POST", "PATCH", "PUT") else None
        return self.api.request(method, path, body, query, allow)

    def kind_of(self, obj):
        api_version, name = obj["apiVersion"], obj["kind"]
        if (api_version, name) not in self._kinds:
            group, _slash, version = api_version.rpartition("/")
            served = self.request("GET", f"/apis/{api_version}" if group else "/api/v1")["resources"]
            found = next(entry for entry in served if entry["kind"] == name and "/" not in entry["name"])
            self._kinds[api_version, name] = Kind(name, found["name"], group, (version,), found["namespaced"])
        return self._kinds[api_version, name]

    def kubectl(self, *arguments):
        done = self.control_plane.kubectl(*arguments, capture_output=True, text=True)
        assert not done.returncode, done.stderr
        return done

    def login(self, user="nodecare"):
        plane = self.control_plane
        return {"host": plane.url, "api_key": plane.tokens[user], "ca_cert": str(plane.certificate)}

    def token_allowed(self, *rules):
        """A real ServiceAccount token with just these RBAC rules. Pass it as `api_key`."""
        name, rbac = f"account-{time.monotonic_ns()}", "rbac.authorization.k8s.io"
        head = {"apiVersion": f"{rbac}/v1", "metadata": {"name": name}}
        self.create({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": "default"}})
        self.create({**head, "kind": "ClusterRole", "rules": list(rules)})
        role = {"apiGroup": rbac, "kind": "ClusterRole", "name": name}
        subjects = [{"kind": "ServiceAccount", "name": name, "namespace": "default"}]
        self.create({**head, "kind": "ClusterRoleBinding", "roleRef": role, "subjects": subjects})
        return self.token_of(name, "default")

    def token_of(self, account, namespace):
        token = self.request("POST", f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token", {"spec": {}})
        time.sleep(0.2)  # The authorizer learns of new roles through a watch.
        return token["status"]["token"]

    def run(self, module_name, /, **arguments):
        """A cluster module, in this process. See run_module."""
        return run_module(module_name, **{**self.login(), **arguments})

    def diagnose(self, *areas, **arguments):
        return self.run("diagnosis_info", areas=list(areas), **arguments)

    def environment(self, **login):
        """The four variables of AWX's bearer-token credential."""
        login = {**self.login(), **login}
        return {
            "K8S_AUTH_HOST": login["host"],
            "K8S_AUTH_API_KEY": login["api_key"],
            "K8S_AUTH_VERIFY_SSL": "True",
            "K8S_AUTH_SSL_CA_CERT": login["ca_cert"],
        }

    def start_playbook(self, playbook, *, environment=None, **settings):
        environment = {**self.environment(), **(environment or {})}
        return Playbook(playbook, self.folder, environment=environment, **settings).start()

    def playbook(self, playbook, *, fails=False, **settings):
        """Runs ansible-playbook. See Playbook for the settings."""
        return self.start_playbook(playbook, **settings).finish(fails)

    def forget_requests(self):
        self._audit_offset = self.control_plane.audit_log.stat().st_size if self.control_plane.audit_log.exists() else 0

    def requests(self):
        """The product's requests since the last reset or `forget_requests`, from the API server's audit log."""
        # An entry is written just after its reply, so wait for that of a last request of our own.
        marker = f"/version?marker={time.monotonic_ns()}"
        plane = self.control_plane
        Api(plane.url, plane.tokens["nodecare"], plane.certificate).request("GET", marker)

        def entries():
            with open(self.control_plane.audit_log) as log:
                log.seek(self._audit_offset)
                text = log.read()
            return marker in text and text[: text.rindex("\n")].splitlines()

        events = {event["auditID"]: event for event in map(json.loads, eventually(entries))}
        return [event for event in events.values() if not event["requestURI"].startswith("/version?marker=")]

    def writes(self):
        """Those of them that could have stored something, as (verb, URI)."""
        sent = [(event["verb"], event["requestURI"]) for event in self.requests()]
        return [(verb, uri) for verb, uri in sent if verb not in _READS and "dryRun=All" not in uri]

    def _serves(self, crd):
        group_path, plural = f"/apis/{crd.group}/{crd.version}", crd.name.split(".")[0]
        found = self.request("GET", group_path, allow=(404,)).get("resources", [])
        listed = self.api.send("GET", f"{group_path}/{plural}").status == 200
        return any(entry["name"] == plural for entry in found), listed
