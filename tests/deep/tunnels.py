"""Carrying connections between this machine's loopback and a private network namespace, which has no other link."""

import contextlib
import ctypes
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

_CLONE_NEWNET = 0x40000000


def egress_flag(folder):
    """Has an API server reach nodes only through the socket that `Tunnels.carry_egress` serves."""
    transport = {"uds": {"udsName": f"{folder}/egress.sock"}}
    config = {
        "apiVersion": "apiserver.k8s.io/v1beta1",
        "kind": "EgressSelectorConfiguration",
        "egressSelections": [
            {"name": "cluster", "connection": {"proxyProtocol": "HTTPConnect", "transport": transport}}
        ],
    }
    (folder / "egress.json").write_text(json.dumps(config))
    return f"--egress-selector-config-file={folder}/egress.json"


class Tunnels:
    def __init__(self, pid):
        # A socket belongs to the namespace of the thread that made it.
        self._inside = ThreadPoolExecutor(1, initializer=_enter, initargs=(f"/proc/{pid}/ns/net",))
        self._listeners = []

    def inward(self, port):
        """A port of this machine's loopback that leads to that port inside."""
        listener = self._serve(socket.socket(), ("127.0.0.1", 0), lambda caller: self._dial("127.0.0.1", port))
        return listener.getsockname()[1]

    def outward(self, port):
        """Makes a port of this machine's loopback answer at the same address inside."""
        address = "127.0.0.1", port
        self._serve(self._socket(), address, lambda caller: socket.create_connection(address))

    def carry_egress(self, folder):
        def connect(caller):
            request = b""
            while not request.endswith(b"\r\n\r\n") and (byte := caller.recv(1)):
                request += byte
            host, _colon, port = request.split()[1].decode().rpartition(":")
            target = self._dial(host, int(port))
            caller.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            return target

        self._serve(socket.socket(socket.AF_UNIX), f"{folder}/egress.sock", connect)

    def close(self):
        for listener in self._listeners:
            listener.shutdown(socket.SHUT_RDWR)
            listener.close()
        self._inside.shutdown()

    def _socket(self):
        return self._inside.submit(socket.socket).result()

    def _dial(self, host, port):
        target = self._socket()
        try:
            target.connect((host, port))
        except OSError:
            target.close()
            raise
        return target

    def _serve(self, listener, address, connect):
        def accept():
            with contextlib.suppress(OSError):
                while True:
                    _in_background(_relay, listener.accept()[0], connect)

        listener.bind(address)
        listener.listen()
        self._listeners.append(listener)
        _in_background(accept)
        return listener


def _enter(namespace):
    with open(namespace) as handle:
        if ctypes.CDLL(None, use_errno=True).setns(handle.fileno(), _CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")


def _in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _relay(caller, connect):
    with contextlib.suppress(OSError), caller, connect(caller) as target:
        for end in (caller, target):
            if end.family == socket.AF_INET:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        answers = _in_background(_copy, target, caller)
        _copy(caller, target)
        answers.join()


def _copy(source, sink):
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 18):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
