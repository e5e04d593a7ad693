"""The nodes' network: a bridge in a namespace that has no name and no way out. Its addresses are reserved ones."""

import contextlib
import ctypes
import os
import subprocess

from tests.lab import processes

GATEWAY = "192.0.2.1"
SERVICES = "198.19.0.0/16"
_CLONE_NEWNET = 0x4000_0000
_libc = ctypes.CDLL(None, use_errno=True)


def address_of(number):
    return f"192.0.2.{10 + number}"


def pod_prefix_of(number):
    return f"198.18.{10 + number}"


class Network:
    """It lasts until `close`, or until this process dies. Then `folder` is removed."""

    def __init__(self, size, folder):
        routes = (f"ip route add {pod_prefix_of(one)}.0/24 via {address_of(one)}" for one in range(size))
        script = f"""ip link set lo up; ip link add br0 type bridge; ip address add {GATEWAY}/24 dev br0
        ip link set br0 up; echo 1 > /proc/sys/net/ipv4/ip_forward; {"; ".join(routes)}
        echo up; cat; rm -rf "$0"
        """
        self._holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-ec", script, folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self._holder.stdout.readline(), "The network namespace could not be made."
        self.path = f"/proc/{self._holder.pid}/ns/net"

    def close(self):
        self._holder.communicate()

    @contextlib.contextmanager
    def entered(self):
        """Puts this thread on the network, with the threads and programs that it starts."""
        processes.keep_servers_in_this_network()
        with open("/proc/thread-self/ns/net") as outside, open(self.path) as inside:
            _enter(inside)
            try:
                yield
            finally:
                _enter(outside)


def _enter(namespace):
    if _libc.setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
