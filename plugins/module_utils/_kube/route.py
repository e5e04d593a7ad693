"""The way to a server: directly or through a proxy, chosen by the rules of Go's HTTP client, and so of kubectl."""

from __future__ import annotations

import contextlib
import ipaddress
import ssl
from collections.abc import Mapping
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from .._model.data import Json
from .._model.errors import NodecareError, require_packages
from .tls import Pem, client_context

MOST_CONNECTIONS = 40
_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}


def proxy_from_environment(server: str, environment: Mapping[str, str], no_proxy: str | None = None) -> str | None:
    url = _parsed(server)
    if is_loopback(server) or is_exempt(server, no_proxy or variable(environment, "NO_PROXY")):
        return None
    return variable(environment, f"{url.scheme.upper()}_PROXY") or None


def variable(environment: Mapping[str, str], name: str) -> str:
    return environment.get(name) or environment.get(name.lower(), "")


def is_loopback(server: str) -> bool:
    host = _parsed(server).hostname or ""
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def is_exempt(server: str, no_proxy: str) -> bool:
    url = _parsed(server)
    entries = filter(None, (entry.strip().lower() for entry in no_proxy.split(",")))
    return any(_covers(entry, url.hostname or "", url.port or _PORTS[url.scheme]) for entry in entries)


def _covers(entry: str, host: str, port: int) -> bool:
    address = _address(host)
    if entry == "*":
        return True
    if _address(entry):
        return address == _address(entry)
    with contextlib.suppress(ValueError):
        network = ipaddress.ip_network(entry, strict=False)
        return address is not None and address in network
    name, colon, only_port = entry.rpartition(":")
    if not colon:
        name, only_port = entry, ""
    if not name or only_port not in ("", str(port)):
        return False
    if address:
        return address == _address(name.strip("[]"))
    # example.com covers itself and what is under it; .example.com and *.example.com only what is under it.
    domain = name[1:] if name.startswith("*.") else name
    return host.endswith(domain) if domain.startswith(".") else host == domain or host.endswith(f".{domain}")


class Route:
    """Requests and upgraded connections both come from this one pool, so they cannot take different ways."""

    def __init__(
        self,
        server: str,
        tls: ssl.SSLContext,
        server_name: str | None = None,
        proxy: str | None = None,
        proxy_headers: Json | None = None,
        authority: Pem = None,
    ) -> None:
        # Imported here, since it takes half a second that a dump does not need.
        require_packages("kubernetes")
        import urllib3
        from kubernetes.client import Configuration
        from kubernetes.client.rest import RESTClientObject

        self._server = _parsed(server)
        self._proxy = _parsed(proxy if "://" in proxy else f"http://{proxy}", proxy=True) if proxy else None
        # Left unset, the proxy would come from the environment, by other rules than kubectl's.
        configuration = Configuration(host=server, proxy="", no_proxy="")
        configuration.verify_ssl = tls.verify_mode != ssl.CERT_NONE
        configuration.tls_server_name = server_name
        configuration.connection_pool_maxsize = MOST_CONNECTIONS
        configuration.keep_alive = True
        if not configuration.verify_ssl:
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        if self._proxy and not self._proxy.scheme.startswith("socks"):
            configuration.proxy = _without_login(self._proxy)
            configuration.proxy_headers = urllib3.make_headers(**{**_basic_auth(self._proxy), **(proxy_headers or {})})
        if self._proxy and self._proxy.scheme == "https":
            # kubectl trusts the cluster's authority for the proxy too.
            configuration.proxy_ssl_context = client_context(authority, configuration.verify_ssl)
            configuration.proxy_ssl_context.load_default_certs()
        self.pool: urllib3.PoolManager = RESTClientObject(configuration).pool_manager
        # The package takes a key only as a file that must stay, and cannot be told to accept a partial chain.
        self.pool.connection_pool_kw["ssl_context"] = tls
        if self._proxy and self._proxy.scheme.startswith("socks"):
            self.pool = _socks_pool(self._proxy, self.pool.connection_pool_kw)

    @property
    def through(self) -> str:
        """For a message, and so without the proxy's password."""
        return f" through the proxy {_without_login(self._proxy)}" if self._proxy else ""

    def connect(self, timeout: float) -> Any:
        """A socket to the server, with TLS set up, that belongs to the caller."""
        pool: Any = self.pool.connection_from_url(self._server.geturl())
        first_hop = pool.proxy or pool
        connection = pool.ConnectionCls(host=first_hop.host, port=first_hop.port, timeout=timeout, **pool.conn_kw)
        if pool.proxy:
            port = self._server.port or _PORTS[self._server.scheme]
            connection.set_tunnel(self._server.hostname, port, pool.proxy_headers, pool.proxy.scheme)
        connection.connect()
        return connection.sock


def _basic_auth(proxy: SplitResult) -> Json:
    if proxy.username is None:
        return {}
    # make_headers encodes as Latin-1, so this passes the bytes through.
    parts = (unquote(part.encode().decode("latin-1"), "latin-1") for part in _login_of(proxy))
    return {"proxy_basic_auth": ":".join(parts)}


def _socks_pool(proxy: SplitResult, settings: Json) -> Any:
    """The kubernetes package would send a password with its percent signs still in it."""
    require_packages("socks")
    from urllib3.contrib.socks import SOCKSProxyManager

    username, password = (unquote(part) or None for part in _login_of(proxy))
    # For Go, socks5 too leaves it to the proxy to look the name up.
    return SOCKSProxyManager(_without_login(proxy._replace(scheme="socks5h")), username, password, **settings)


def _login_of(url: SplitResult) -> tuple[str, str]:
    return url.username or "", url.password or ""


def _without_login(url: SplitResult) -> str:
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}"


def _parsed(text: str, proxy: bool = False) -> SplitResult:
    """The text is not quoted in the error: it may hold a password."""
    with contextlib.suppress(ValueError):
        url = urlsplit(text.strip())
        if url.hostname and url.port != 0 and url.scheme in (_PORTS if proxy else ("http", "https")):
            return url
    if proxy:
        raise NodecareError("The proxy's address is not a URL. Write it like http://name:3128 or socks5://name:1080")
    raise NodecareError("The server's address is not a URL. Write it like https://name:6443")


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with contextlib.suppress(ValueError):
        address = ipaddress.ip_address(host)
        return getattr(address, "ipv4_mapped", None) or address
    return None
