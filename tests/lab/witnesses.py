"""Servers and proxies on loopback that note who came, and by which way."""

import contextlib
import json
import select
import socket
import socketserver
import ssl
import struct
import threading
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit


class _Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, name, handler, seen, tls=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.name, self.seen, self.tls, self.port = name, seen, tls, self.server_address[1]
        self.closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, request, address):
        with contextlib.suppress(OSError), self.tls.wrap_socket(request, True) if self.tls else request as connection:
            self.RequestHandlerClass(connection, address, self)

    def server_close(self):
        self.closed.set()
        self.shutdown()
        super().server_close()


def server_tls(certificate, key, client_authority=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    if client_authority:
        context.verify_mode = ssl.CERT_OPTIONAL
        context.load_verify_locations(client_authority)
    return context


class Quiet(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self, status, body):
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class _Witness(Quiet):
    """It rejects the token "revoked", and forbids every exec."""

    def do_GET(self):
        claims = [(key.lower(), value) for key, value in self.headers.items()]
        claims = sorted(claim for claim in claims if claim[0].startswith(("authorization", "impersonate-")))
        certificate = self.server.tls and self.connection.getpeercert()
        self.server.seen.append((self.server.name, *claims, *(["certificate"] if certificate else [])))
        revoked = self.headers.get("Authorization") == "Bearer revoked"
        self.answer(401 if revoked else 403 if "/exec" in self.path else 200, {"message": "you cannot exec"})


def server(name, seen, tls=None, handler=_Witness):
    return _Listener(name, handler, seen, tls)


def http_proxy(name, seen, ports, tls=None):
    """Whatever host is asked for, it connects to loopback, and only to one of `ports`."""

    class Handler(Quiet):
        def do_CONNECT(self):
            with self._upstream(self.path) as upstream:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                _relay(self.connection, upstream)

        def do_GET(self):
            with self._upstream(urlsplit(self.path).netloc) as upstream:
                upstream.sendall(f"{self.requestline}\r\n".encode() + self.headers.as_bytes())
                _relay(self.connection, upstream)

        def _upstream(self, target):
            self.close_connection = True
            seen.append((name, target, self.headers.get("Proxy-Authorization")))
            return _connect(int(target.rpartition(":")[2]), ports)

    return _Listener(name, Handler, seen, tls)


def socks_proxy(name, seen, ports):
    class Handler(socketserver.StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            read, login = self.rfile.read, None
            read(1)
            with_login = 2 in self._counted()
            self.wfile.write(b"\5\2" if with_login else b"\5\0")
            if with_login:
                read(1)
                login = self._counted(), self._counted()
                self.wfile.write(b"\1\0")
            host = self._counted().decode() if read(4)[3] == 3 else socket.inet_ntoa(read(4))
            (port,) = struct.unpack("!H", read(2))
            seen.append((name, host, login))
            with _connect(port, ports) as upstream:
                self.wfile.write(b"\5\0\0\1" + bytes(6))
                _relay(self.connection, upstream)

        def _counted(self):
            return self.rfile.read(self.rfile.read(1)[0])

    return _Listener(name, Handler, seen)


def _connect(port, ports):
    if port not in ports:
        raise ConnectionRefusedError(port)
    return socket.create_connection(("127.0.0.1", port))


def _relay(near, far):
    while True:
        for source in select.select([near, far], [], [])[0]:
            if not (data := source.recv(65536)):
                return
            (far if source is near else near).sendall(data)
