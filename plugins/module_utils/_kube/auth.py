"""Finding the API server and the credentials, with the options and variables of kubernetes.core."""

from __future__ import annotations

import base64
import contextlib
import io
import logging
import os
import ssl
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Callable

from .._model.data import Json
from .._model.errors import NodecareError
from .._model.text import as_text, encoding_of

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


@dataclass
class Login:
    """One reading of the credentials."""

    host: str
    tls: ssl.SSLContext
    authorization: Callable[[], str | None] = field(repr=False)
    server_name: str | None = None
    proxy: str | None = None


class Credentials:
    """Options beat variables, and both beat what a kubeconfig says."""

    def __init__(self, options: Mapping[str, Any], environment: Mapping[str, str]) -> None:
        self.options = _with_variables(options, environment)
        self.environment = environment
        self._lock = threading.Lock()
        self.login = self._read()

    def authorization(self) -> str | None:
        with self._lock:
            return self.login.authorization()

    def renew(self, rejected: str | None) -> bool:
        """Reads the credentials again after a 401, and says whether they differ: tokens rotate during long runs."""
        with self._lock:
            if self.login.authorization() == rejected:
                self.login.authorization = self._read().authorization
            return self.login.authorization() != rejected

    def _read(self) -> Login:
        options = self.options
        if is_complete(options):
            return _login(options)
        with _loaded_configuration(options, self.environment) as loaded:
            found = {
                "host": loaded.host,
                "ca_cert": loaded.ssl_ca_cert,
                "client_cert": loaded.cert_file,
                "client_key": loaded.key_file,
                "validate_certs": loaded.verify_ssl,
                "proxy": loaded.proxy,
            }
            login = _login({**found, **options})
        login.server_name = getattr(loaded, "tls_server_name", None)
        if login.authorization() is None:
            login.authorization = lambda: next((entry["value"] for entry in loaded.auth_settings().values()), None)
        return login


def is_complete(options: Mapping[str, Any]) -> bool:
    """Whether the options need no kubeconfig behind them."""
    identities = (("api_key",), ("username", "password"), ("client_cert", "client_key"))
    return bool(options.get("host")) and any(all(options.get(part) for part in parts) for parts in identities)


def preload_kubeconfig_reader() -> None:
    """Importing `kubernetes` takes a second. Done before Ansible forks, it is paid once and not in every task."""
    if not is_complete(_with_variables({}, os.environ)):
        with contextlib.suppress(ImportError):
            __import__("kubernetes.config")


def _with_variables(options: Mapping[str, Any], environment: Mapping[str, str]) -> Json:
    found: Json = {}
    for name, spec in AUTH_OPTIONS.items():
        variables = (environment.get(f"K8S_AUTH_{alias.upper()}") for alias in (name, *spec.get("aliases", ())))
        text = next((value for value in variables if value), None)
        if options.get(name) not in (None, ""):
            found[name] = options[name]
        elif text and spec["type"] == "bool":
            found[name] = text.strip().lower() not in ("0", "false", "no")
        elif text and spec["type"] != "dict":
            found[name] = text.split(",") if spec["type"] == "list" else text
    headers = {
        name: (options.get("proxy_headers") or {}).get(name)
        or environment.get(f"K8S_AUTH_PROXY_HEADERS_{name.upper()}")
        for name in AUTH_OPTIONS["proxy_headers"]["options"]
    }
    return {**found, "proxy_headers": {name: value for name, value in headers.items() if value}}


def _login(options: Mapping[str, Any]) -> Login:
    host = str(options["host"]).strip().rstrip("/")
    header = None
    if options.get("api_key"):
        token = str(options["api_key"]).strip()
        if not token.isascii() or not token.isprintable():
            raise NodecareError("The token holds a line break or another stray character. Copy it again.")
        header = token if token.lower().startswith("bearer ") else f"Bearer {token}"
    elif options.get("username") and options.get("password"):
        header = "Basic " + base64.b64encode(f"{options['username']}:{options['password']}".encode()).decode()
    return Login(
        host if "://" in host else f"https://{host}", _tls(options), lambda: header, proxy=options.get("proxy")
    )


def _tls(options: Mapping[str, Any]) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    reading = options.get("ca_cert")
    try:
        if options.get("validate_certs") is False:
            context.check_hostname = False
            context.verify_mode = ssl.CERT_NONE
        elif reading:
            context.load_verify_locations(os.path.expanduser(reading))
        else:
            context.load_default_certs()
        reading = options.get("client_cert")
        if reading:
            key = options.get("client_key")
            context.load_cert_chain(os.path.expanduser(reading), key and os.path.expanduser(key), password=lambda: "")
    except OSError as error:
        raise NodecareError(
            f"Cannot use the certificate {reading}: {error.strerror or error}. Give the path of a readable PEM file."
        ) from None
    return context


@contextlib.contextmanager
def _loaded_configuration(options: Mapping[str, Any], environment: Mapping[str, str]) -> Iterator[Any]:
    try:
        from kubernetes import client, config
    except ImportError:
        raise NodecareError("Reading a kubeconfig needs a Python package. Run: pip install kubernetes") from None

    loaded = client.Configuration()
    explicit = options.get("kubeconfig") or options.get("context")
    try:
        if not explicit and environment.get("KUBERNETES_SERVICE_HOST") and os.path.isdir(SERVICE_ACCOUNT_FOLDER):
            config.incluster_config.InClusterConfigLoader(
                f"{SERVICE_ACCOUNT_FOLDER}/token", f"{SERVICE_ACCOUNT_FOLDER}/ca.crt", environ=environment
            ).load_and_set(loaded)
        else:
            _load_kubeconfig(config, loaded, options, environment)
        yield loaded
    except config.ConfigException as error:
        raise NodecareError(f"Cannot use this pod's service account: {error} Mount its token.") from None
    finally:
        # Inline keys were copied to temporary files, which only atexit removes, and Ansible's workers skip atexit.
        config.kube_config._cleanup_temp_files()


def _load_kubeconfig(config: Any, loaded: Any, options: Mapping[str, Any], environment: Mapping[str, str]) -> None:
    given: Any = options.get("kubeconfig") or environment.get("KUBECONFIG") or "~/.kube/config"
    context = options.get("context")
    inline = isinstance(given, Mapping)
    where = "the inline kubeconfig" if inline else f"the kubeconfig {given}"
    if not inline and not any(os.path.isfile(os.path.expanduser(path)) for path in str(given).split(os.pathsep)):
        raise NodecareError(
            f"Cannot find {where}. Log in with oc, set KUBECONFIG, or set K8S_AUTH_HOST and K8S_AUTH_API_KEY."
        )
    with _logged_errors() as complaints:
        try:
            if inline:
                config.load_kube_config_from_dict(dict(given), context, loaded, persist_config=False)
            elif text := _utf16_text(str(given)):
                config.load_kube_config(io.StringIO(text), context, loaded, persist_config=False)
            else:
                config.load_kube_config(str(given), context, loaded, persist_config=bool(options.get("persist_config")))
        except Exception as error:
            # Only the loader's own messages are shown: a YAML error quotes the file, tokens included.
            cause = str(error).rstrip(".") if isinstance(error, config.ConfigException) else "it is not a kubeconfig"
            raise NodecareError(f"Cannot use {where}: {cause}. Check it with: kubectl config get-contexts") from None
    if complaints:
        raise NodecareError(f"The login command in {where} failed: {complaints[0].strip()}. Run it by hand to see why.")


def _utf16_text(path: str) -> str | None:
    """PowerShell's redirection writes it, and kubectl reads it, but the loader does not."""
    with contextlib.suppress(OSError), open(os.path.expanduser(path), "rb") as file:
        if not encoding_of(file.peek(4)[:4]).startswith("utf-8"):
            return as_text(file).read()
    return None


@contextlib.contextmanager
def _logged_errors() -> Iterator[list[str]]:
    """The loader only logs a failed exec plugin, and then goes on with no credentials."""
    complaints: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            complaints.append(record.getMessage())

    collector = Collector(logging.ERROR)
    logging.getLogger().addHandler(collector)
    try:
        yield complaints
    finally:
        logging.getLogger().removeHandler(collector)
