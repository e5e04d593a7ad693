"""A proxy on loopback that stands between the product and the lab's API server, and makes things go wrong."""

import contextlib
import http.client
import json
import random
import secrets
import ssl
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FAULTS = ("dropped", "reply lost", "429", "500", "503", "watch expired", "watch cut", "page expired", "rival", "token")
_WRITES = ("POST", "PUT", "PATCH", "DELETE")


class FaultProxy:
    """Each request gets one of `faults` with that `chance`. `after_write` is called with the count of stored writes.

    Watches of the resource `silent`, such as "pods", stay open and bring no event.
    """

    def __init__(self, lab, seed=0, faults=(), chance=0.3, after_write=lambda count: None, silent=None):
        self.lab, self.faults, self.chance, self.after_write = lab, faults, chance, after_write
        self.silent = silent
        self.injected, self.writes, self.sent = Counter(), 0, []
        self.kubeconfig = lab.new_folder() / "kubeconfig"
        self._random, self._lock, self._just_failed = random.Random(seed), threading.Lock(), set()

    def __enter__(self):
        plane = self.lab.control_plane
        self.upstream_tls = ssl.create_default_context(cafile=plane.certificate)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(plane.certificate, plane.key)
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.proxy = self
        self.rotate_token()
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def rotate_token(self):
        self.token = secrets.token_hex(8)
        config = json.loads(self.lab.control_plane.kubeconfig("nodecare").read_text())
        config["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{self._server.server_port}"
        config["users"][0]["user"]["token"] = self.token
        self.kubeconfig.with_suffix(".new").write_text(json.dumps(config))
        self.kubeconfig.with_suffix(".new").replace(self.kubeconfig)

    def choose(self, method, path):
        possible = {
            "reply lost": method in _WRITES,
            "watch expired": "watch=true" in path,
            "watch cut": "watch=true" in path,
            "page expired": "continue=" in path,
            "rival": method in ("PATCH", "DELETE"),
        }
        choices = [fault for fault in self.faults if possible.get(fault, True)]
        request = method, path.partition("?")[0]
        with self._lock:
            self.sent.append(request)
            # The next try is spared, so that even a chance of 1 lets the run go on.
            if not choices or request in self._just_failed or self._random.random() >= self.chance:
                self._just_failed.discard(request)
                return None
            self._just_failed.add(request)
            # Each 429 costs a second, so they are kept rare.
            fault = self._random.choices(
                choices, [0.2 if name == "429" else 1 + (name in possible) for name in choices]
            )[0]
            self.injected[fault] += 1
            if fault == "token":
                self.rotate_token()
            return fault

    def stored(self):
        with self._lock:
            self.writes += 1
            count = self.writes
        self.after_write(count)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def finish_request(self, request, address):
        with (
            contextlib.suppress(OSError, http.client.HTTPException),
            self.proxy.tls.wrap_socket(request, True) as secured,
        ):
            super().finish_request(secured, address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        proxy = self.server.proxy
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        if self.headers["Authorization"] != f"Bearer {proxy.token}":
            self._answer(401, b'{"message": "Unauthorized"}')
            return
        fault = proxy.choose(self.command, self.path)
        if fault == "rival":
            touch = {"metadata": {"annotations": {"lab/rival": secrets.token_hex(4)}}}
            proxy.lab.request("PATCH", self.path.partition("?")[0].removesuffix("/status"), touch, "rival", (404,))
        if fault == "dropped":
            self.close_connection = True
        elif fault in ("429", "500", "503"):
            self._answer(int(fault), b"Try again later.", **({"Retry-After": "1"} if fault == "429" else {}))
        elif fault == "page expired":
            self._answer(410, b'{"kind": "Status", "reason": "Expired", "message": "the continue token is too old"}')
        elif fault == "watch expired":
            self._answer(200, b'{"type": "ERROR", "object": {"kind": "Status", "code": 410, "reason": "Expired"}}\n')
        else:
            self._forward(body, fault)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def _forward(self, body, fault):
        proxy, plane = self.server.proxy, self.server.proxy.lab.control_plane
        # Short pages, so that the lab's small lists need continue tokens.
        path = self.path.replace("limit=500", "limit=3") if "page expired" in proxy.faults else self.path
        upstream = http.client.HTTPSConnection("127.0.0.1", plane.port, context=proxy.upstream_tls, timeout=60)
        with contextlib.closing(upstream):
            upstream.request(
                self.command, path, body, {**self.headers, "Authorization": f"Bearer {plane.tokens['nodecare']}"}
            )
            reply = upstream.getresponse()
            if "watch=true" in path and reply.status == 200:
                self._stream(reply, cut=fault == "watch cut")
                return
            content = reply.read()
        if self.command in _WRITES and reply.status < 300 and "dryRun" not in path and "accessreviews" not in path:
            proxy.stored()
        if fault == "reply lost":
            self.close_connection = True
        else:
            self._answer(
                reply.status, content, **{key: value for key, value in reply.getheaders() if key == "Retry-After"}
            )

    def _stream(self, reply, cut):
        self.close_connection = True
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        proxy = self.server.proxy
        if self.path.partition("?")[0].endswith(f"/{proxy.silent}"):
            proxy.injected["watch silent"] += 1
            reply.read()
            return
        while event := reply.readline():
            event = event[: len(event) // 2] if cut else event
            self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))
            if cut:
                return

    def _answer(self, status, content, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": str(len(content)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
