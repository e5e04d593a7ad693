"""Finding the API server and the credentials, with the options and variables of kubernetes.core."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Callable

from .._model.data import Json
from .._model.options import as_switch
from . import identity
from .identity import Identity
from .kubeconfig import Context, Entry, Kubeconfig
from .route import Route, is_exempt, proxy_from_environment, variable
from .tls import client_context

AUTH_OPTIONS: Json = {
    "kubeconfig": {"type": "raw"},
    "context": {"type": "str"},
    "host": {"type": "str"},
    "api_key": {"type": "str", "no_log": True},
    "username": {"type": "str"},
    "password": {"type": "str", "no_log": True},
    "validate_certs": {"type": "bool", "aliases": ["verify_ssl"]},
    "ca_cert": {"type": "path", "aliases": ["ssl_ca_cert"]},
    "client_cert": {"type": "path", "aliases": ["cert_file"]},
    "client_key": {"type": "path", "aliases": ["key_file"], "no_log": False},
    "proxy": {"type": "str"},
    "no_proxy": {"type": "str"},
    "proxy_headers": {
        "type": "dict",
        "options": {
            "proxy_basic_auth": {"type": "str", "no_log": True},
            "basic_auth": {"type": "str", "no_log": True},
            "user_agent": {"type": "str"},
        },
    },
    "persist_config": {"type": "bool"},
    "impersonate_user": {"type": "str"},
    "impersonate_groups": {"type": "list", "elements": "str"},
}
SERVICE_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount"


class Credentials:
    """Options beat variables, and both beat what a kubeconfig says."""

    def __init__(
        self,
        options: Mapping[str, Any],
        environment: Mapping[str, str],
        progress: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._options, self._environment, self._progress = _with_variables(options, environment), environment, progress
        self._lock = threading.Lock()
        self._context = self._find_context(self._options.get("context"))
        cluster = self._context.cluster
        host = str(self._options.get("host") or cluster.text("server")).strip().rstrip("/")
        self.host = host if "://" in host else f"https://{host}"
        self.context_name = "" if self._options.get("host") else self._context.name
        self._authority = self._options.get("ca_cert") or cluster.pem("certificate-authority")
        verify = self._options.get("validate_certs", cluster.fields.get("insecure-skip-tls-verify") is not True)
        self._tls = client_context(self._authority, verify)
        self._identity = self._identify(self._context)
        self.impersonation = identity.impersonation(self._options, self._context.user)

    def route(self) -> Route:
        options, cluster = self._options, self._context.cluster
        no_proxy = options.get("no_proxy")
        if options.get("proxy"):
            proxy, no_proxy = options["proxy"], no_proxy or variable(self._environment, "NO_PROXY")
        else:
            # kubectl uses NO_PROXY only for a proxy that is from the environment too.
            proxy = cluster.text("proxy-url") or proxy_from_environment(self.host, self._environment, no_proxy)
        if is_exempt(self.host, no_proxy or ""):
            proxy = None
        name = cluster.text("tls-server-name") or None
        return Route(self.host, self._tls, name, proxy, options["proxy_headers"], self._authority)

    def proof(self) -> tuple[str | None, object]:
        """The Authorization header, and the client certificate."""
        with self._lock:
            return self._proof()

    def renew(self, rejected: tuple[str | None, object]) -> bool:
        """Reads the credentials again after a 401, and says whether they differ: tokens rotate during long runs."""
        with self._lock:
            if self._proof() == rejected:
                # Someone may have switched the current context since, or pointed this one at another cluster.
                context = self._find_context(self._context.name)
                if context.cluster.text("server") == self._context.cluster.text("server"):
                    self._identity = self._identify(context)
            return self._proof() != rejected

    def _proof(self) -> tuple[str | None, object]:
        return self._identity.authorization(), self._identity.certificate()

    def _find_context(self, name: str | None) -> Context:
        options, environment = self._options, self._environment
        if options.get("host") and _has_identity(options):
            return Context("", Entry(), Entry())
        given = options.get("kubeconfig") or environment.get("KUBECONFIG") or "~/.kube/config"
        kubeconfig = Kubeconfig(given if isinstance(given, Mapping) else str(given))
        chosen = options.get("kubeconfig") or name or kubeconfig.current
        return (None if chosen else _service_account(environment)) or kubeconfig.context(name)

    def _identify(self, context: Context) -> Identity:
        options = self._options
        # The server prefers a certificate to a token, so the kubeconfig's would silently outrank the one given.
        if _has_identity(options):
            return identity.from_options(options, self._tls)
        if not self.host.lower().startswith("https://"):
            return Identity()  # kubectl sends no credentials in the clear.
        if options.get("client_cert") or options.get("client_key"):
            context = replace(context, user=_with_files(context.user, options))
        persist = bool(options.get("persist_config", True))
        return identity.from_kubeconfig(context, self._tls, self._environment, persist, self._progress)


def _has_identity(options: Mapping[str, Any]) -> bool:
    identities = (("api_key",), ("username", "password"), ("client_cert", "client_key"))
    return any(all(options.get(part) for part in parts) for parts in identities)


def _with_files(user: Entry, options: Mapping[str, Any]) -> Entry:
    fields = dict(user.fields)
    for option, key in (("client_cert", "client-certificate"), ("client_key", "client-key")):
        if options.get(option):
            fields.update({key: os.path.abspath(os.path.expanduser(options[option])), f"{key}-data": None})
    return replace(user, fields=fields)


def _service_account(environment: Mapping[str, str]) -> Context | None:
    host, port = (environment.get(f"KUBERNETES_SERVICE_{part}") for part in ("HOST", "PORT"))
    token = f"{SERVICE_ACCOUNT_FOLDER}/token"
    if not (host and port and os.path.isfile(token)):
        return None
    server = f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
    cluster = Entry("", {"server": server, "certificate-authority": f"{SERVICE_ACCOUNT_FOLDER}/ca.crt"})
    return Context("", cluster, Entry("", {"tokenFile": token}))


def _with_variables(options: Mapping[str, Any], environment: Mapping[str, str]) -> Json:
    found: Json = {}
    if options.get("kubeconfig") and environment.get("K8S_AUTH_HOST") and not options.get("host"):
        # These are the login of some cluster, and the kubeconfig that was asked for may be another's.
        environment = {name: value for name, value in environment.items() if not name.startswith("K8S_AUTH_")}
    for name, spec in AUTH_OPTIONS.items():
        variables = (environment.get(f"K8S_AUTH_{alias.upper()}") for alias in (name, *spec.get("aliases", ())))
        text = next((value for value in variables if value), None)
        if options.get(name) not in (None, ""):
            found[name] = options[name]
        elif text and spec["type"] == "bool":
            found[name] = as_switch(text) is not False
        elif text and spec["type"] != "dict":
            found[name] = text.split(",") if spec["type"] == "list" else text
    headers = {
        name: (options.get("proxy_headers") or {}).get(name)
        or environment.get(f"K8S_AUTH_PROXY_HEADERS_{name.upper()}")
        for name in AUTH_OPTIONS["proxy_headers"]["options"]
    }
    return {**found, "proxy_headers": {name: value for name, value in headers.items() if value}}
