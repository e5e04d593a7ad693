"""A stand-in for KubeVirt's eviction webhook, which the real API server calls on loopback."""

import base64
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ..kinds import POD
from ..objects import pod
from ..processes import eventually


class EvictionWebhook:
    def __init__(self, denial):
        """`denial` takes a pod's name, and returns the message of a 429, or None to allow."""
        self.denial = denial

    def start(self, lab):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.denial = lambda name: "probe" if name == "probe" else self.denial(name)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(lab.control_plane.certificate, lab.control_plane.key)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        webhook = {
            "name": "virt-launcher-eviction-interceptor.kubevirt.io",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "failurePolicy": "Ignore",
            "rules": [
                {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods/eviction"]}
            ],
            "clientConfig": {
                "url": f"https://127.0.0.1:{self._server.server_port}/",
                "caBundle": base64.b64encode(lab.control_plane.certificate.read_bytes()).decode(),
            },
        }
        head = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
        lab.create({**head, "metadata": {"name": "evictions"}, "webhooks": [webhook]})
        probe = lab.create(pod("probe", "nowhere"))["metadata"]
        path = lab.path(POD, probe["namespace"], "probe", "eviction")
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "probe"}}
        eventually(lambda: b"denied the request" in lab.api.send("POST", path, eviction, {"dryRun": "All"}).data)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def raise_if_crashed(self):
        pass


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        message = self.server.denial(request["name"])
        response = {"uid": request["uid"], "allowed": not message, "status": {"code": 429, "message": message}}
        body = json.dumps({**review, "response": response}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
