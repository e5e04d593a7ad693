"""A real etcd, API server, controller manager and scheduler on loopback."""

import base64
import contextlib
import http.client
import json
import os
import secrets
import ssl
import subprocess
import urllib.request
from pathlib import Path

from . import processes
from .binaries import kubernetes_programs
from .certificates import write_certificate

# The lab and its stand-ins act as "admin". The product acts as "nodecare", so the audit log shows it alone.
USERS = ("admin", "nodecare")
AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [
        {"level": "None", "users": ["admin", "system:apiserver", "system:anonymous"]},
        {"level": "Metadata"},
    ],
}


class Access:
    """The ways to log in to a control plane."""

    def __init__(self, folder, url, programs):
        self.folder, self.url, self.programs = Path(folder), url, programs
        self.certificate = self.folder / "server.crt"
        self.tokens = {user: f"lab-{secrets.token_hex(16)}" for user in USERS}

    def token_file(self):
        return "".join(f"{token},{user},{user},system:masters\n" for user, token in self.tokens.items())

    def kubeconfig(self, user):
        authority = base64.b64encode(self.certificate.read_bytes()).decode()
        path = self.folder / f"{user}.kubeconfig"
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "lab",
            "clusters": [{"name": "lab", "cluster": {"server": self.url, "certificate-authority-data": authority}}],
            "users": [{"name": user, "user": {"token": self.tokens[user]}}],
            "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": user}}],
        }
        path.write_text(json.dumps(config))
        return path

    def kubectl_command(self, user="admin"):
        common = [f"--kubeconfig={self.kubeconfig(user)}", f"--cache-dir={self.folder}/kubectl"]
        return [str(self.programs / "kubectl"), *common]

    def kubectl(self, *arguments, user="admin", **options):
        """The options go to subprocess.run."""
        return subprocess.run([*self.kubectl_command(user), *arguments], **options)


class ControlPlane(Access):
    def __init__(self, folder, api_server_flags=(), stock_rate_limits=False, more_controllers=()):
        self.port = processes.free_port()
        super().__init__(folder, f"https://127.0.0.1:{self.port}", kubernetes_programs())
        self.key, self.audit_log = self.folder / "server.key", self.folder / "audit.log"
        self._etcd_address = f"127.0.0.1:{processes.free_port()}"
        self._api_server_flags = api_server_flags
        self._stock_rate_limits = stock_rate_limits
        self._controllers = ("deployment", "replicaset", "daemonset", "statefulset", "disruption", *more_controllers)
        self._running = {}

    def start(self):
        write_certificate(self.certificate, self.key)
        (self.folder / "audit.json").write_text(json.dumps(AUDIT_POLICY))
        (self.folder / "tokens.csv").write_text(self.token_file())
        peer = f"http://127.0.0.1:{processes.free_port()}"
        self._start(
            "etcd",
            f"--data-dir={self.folder}/etcd",
            f"--listen-client-urls=http://{self._etcd_address}",
            f"--advertise-client-urls=http://{self._etcd_address}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--heartbeat-interval=10",
            "--election-timeout=100",
            "--unsafe-no-fsync",
        )
        self._start_api_server()
        self._start_controllers()

    def stop(self):
        while self._running:
            processes.stop(self._running.popitem()[1])

    def stop_controllers(self):
        """For a benchmark that wants the API server alone."""
        for name in ("kube-controller-manager", "kube-scheduler"):
            processes.stop(self._running.pop(name))

    def restart_api_server(self):
        """The controllers go with it: left running, they would back off for up to half a minute."""
        self.stop_controllers()
        processes.stop(self._running.pop("kube-apiserver"))
        self._start_api_server()
        self._start_controllers()

    def erase(self, prefixes):
        """Deletes objects straight from etcd, which waits for no finalizer. Returns how many there were."""

        def encoded(text):
            return base64.b64encode(f"/registry/{text}".encode()).decode()

        def call(method, body):
            etcd.request("POST", f"/v3/kv/{method}", json.dumps(body).encode())
            return json.load(etcd.getresponse())

        ranges = [
            {"key": encoded(f"{name}/"), "range_end": encoded(f"{name}0"), "keys_only": True} for name in prefixes
        ]
        with contextlib.closing(http.client.HTTPConnection(self._etcd_address, timeout=30)) as etcd:
            found = call("txn", {"success": [{"request_range": entry} for entry in ranges]})["responses"]
            keys = [entry["key"] for result in found for entry in result["response_range"].get("kvs", ())]
            # Deleted together, they would share a resourceVersion, and a controller whose watch
            # broke among them would resume after it and never hear of the rest.
            for key in keys:
                call("deleterange", {"key": key})
        return len(keys)

    def _start_controllers(self):
        common = (f"--kubeconfig={self.kubeconfig('admin')}", "--secure-port=0", "--leader-elect=false")
        unthrottled = () if self._stock_rate_limits else ("--kube-api-qps=2000", "--kube-api-burst=2000")
        controllers = f"--controllers={','.join(self._controllers)}"
        # Where the node controller runs, the tests still say which nodes are silent.
        self._start("kube-controller-manager", *common, *unthrottled, controllers, "--node-monitor-period=1h")
        self._start("kube-scheduler", *common, *unthrottled)

    def _start_api_server(self):
        self._start(
            "kube-apiserver",
            f"--etcd-servers=http://{self._etcd_address}",
            f"--secure-port={self.port}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/24",
            f"--tls-cert-file={self.certificate}",
            f"--tls-private-key-file={self.key}",
            f"--token-auth-file={self.folder}/tokens.csv",
            "--authorization-mode=RBAC",
            "--allow-privileged=true",
            "--service-account-issuer=https://lab.invalid",
            f"--service-account-key-file={self.key}",
            f"--service-account-signing-key-file={self.key}",
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
            "--kubelet-preferred-address-types=InternalIP",
            f"--audit-policy-file={self.folder}/audit.json",
            f"--audit-log-path={self.audit_log}",
            "--audit-log-maxsize=10000",
            *self._api_server_flags,
        )
        processes.eventually(self._ready, 120, "the API server")

    def _start(self, program, *flags):
        environment = {**os.environ, "GOGC": "300"}  # Less collecting leaves more CPU for the tests.
        command, log = [self.programs / program, *flags], self.folder / f"{program}.log"
        self._running[program] = processes.start(command, log, env=environment)

    def _ready(self):
        for name, process in self._running.items():
            assert process.poll() is None, f"{name} stopped:\n{(self.folder / f'{name}.log').read_text()[-2000:]}"
        request = urllib.request.Request(
            f"{self.url}/readyz", headers={"Authorization": f"Bearer {self.tokens['admin']}"}
        )
        try:
            with _opener(ssl.create_default_context(cafile=self.certificate)).open(request, timeout=5):
                return True
        except OSError:
            return False


def _opener(context):
    return urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
