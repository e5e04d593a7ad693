"""The way to a server: directly or through a proxy, chosen by the rules of Go's HTTP client, and so of kubectl."""

from __future__ import annotations

import contextlib
import ipaddress
import ssl
import warnings
from collections.abc import Mapping
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from .._model.data import Json
from .._model.errors import NodecareError
from .tls import Pem, client_context

try:
    import urllib3

    HAS_URLLIB3 = True
except ImportError:
    HAS_URLLIB3 = False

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
        if not HAS_URLLIB3:
            raise NodecareError("Talking to a cluster needs a Python package. Run: pip install urllib3")
        self._server = _parsed(server)
        self._proxy = _parsed(proxy if "://" in proxy else f"http://{proxy}", proxy=True) if proxy else None
        if not hasattr(urllib3, "BaseHTTPResponse") and _address(server_name or self._server.hostname or ""):
            raise NodecareError("urllib3 1 cannot verify a server by its address. Run: pip install 'urllib3>=2.3'")
        settings: Json = {"maxsize": MOST_CONNECTIONS}
        if self._server.scheme == "https":
            settings.update(ssl_context=tls, cert_reqs=tls.verify_mode, server_hostname=server_name)
        if tls.verify_mode == ssl.CERT_NONE:
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        if self._proxy is None:
            self.pool = urllib3.PoolManager(**settings)
        elif self._proxy.scheme.startswith("socks"):
            self.pool = _socks_pool(self._proxy, settings)
        else:
            if self._proxy.scheme == "https":
                # kubectl trusts the cluster's authority for the proxy too.
                settings["proxy_ssl_context"] = client_context(authority, tls.verify_mode != ssl.CERT_NONE)
                settings["proxy_ssl_context"].load_default_certs()
            self.pool = _http_pool(self._proxy, proxy_headers or {}, settings)

    @property
    def through(self) -> str:
        """For a message, and so without the proxy's password."""
        return f" through the proxy {_without_login(self._proxy)}" if self._proxy else ""

    def connect(self, timeout: float) -> Any:
        """A socket to the server, with TLS set up, that belongs to the caller."""
        # urllib3 has no public way to get a connection and not send a request on it.
        pool: Any = self.pool.connection_from_url(self._server.geturl())
        connection = pool._new_conn()
        connection.timeout = timeout
        if pool.proxy and self._server.scheme == "https":
            pool._prepare_proxy(connection)
        else:
            if pool.proxy:
                connection.set_tunnel(self._server.hostname, self._server.port or 80, pool.proxy_headers)
            connection.connect()
        return connection.sock


def _http_pool(proxy: SplitResult, headers: Json, settings: Json) -> urllib3.PoolManager:
    login = None
    if proxy.username is not None:
        # make_headers encodes as Latin-1, so this passes the bytes through.
        login = ":".join(unquote(part.encode().decode("latin-1"), "latin-1") for part in _login_of(proxy))
    made = urllib3.make_headers(**{"proxy_basic_auth": login, **headers})
    return urllib3.ProxyManager(_without_login(proxy), proxy_headers=made, **settings)


def _socks_pool(proxy: SplitResult, settings: Json) -> urllib3.PoolManager:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            from urllib3.contrib.socks import SOCKSProxyManager
    except ImportError:
        raise NodecareError("A SOCKS proxy needs a Python package. Run: pip install PySocks") from None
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
