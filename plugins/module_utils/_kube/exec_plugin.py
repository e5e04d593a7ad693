"""Running a kubeconfig's login command, as client-go does."""

from __future__ import annotations

import base64
import contextlib
import io
import os
import shutil
import signal
import ssl
import tempfile
import time
from collections.abc import Mapping
from typing import Any, Callable

from .._model.data import Json, dig, without_none
from .._model.errors import NodecareError
from .._model.untrusted import shortened
from .deadline import Overdue, Waiting, finish_by
from .kubeconfig import Context
from .objects import parse_time
from .tls import present_certificate

PATIENCE_SECONDS = 180.0  # Some wait for a login in the browser.
_CLUSTER_FIELDS = ("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url", "disable-compression")
_CLUSTER_EXTENSION = "client.authentication.k8s.io/exec"
# ExecProvider shows stderr only at the end, waits for any child that holds a pipe, and has no time limit. So the
# command writes to files in a private folder, which is $0. The first line of its stderr is its process id.
_WRITING_TO_FILES = (
    """/bin/sh -c 'echo $$ >&2 && exec "$@"' - "$@" </dev/null >"$0/stdout" 2>>"$0/stderr" && /bin/cat "$0/stdout\""""
)


class ExecPlugin:
    """Its answer is kept until it expires or the server rejects it."""

    def __init__(
        self, context: Context, tls: ssl.SSLContext, environment: Mapping[str, str], progress: Callable[[str], None]
    ) -> None:
        self._context, self._tls, self._environment = context, tls, environment
        self._config: Json = context.user.fields["exec"]
        self._command = str(dig(self._config, "command", default=""))
        self._waiting = Waiting(f"the login command {self._command}", progress)
        self._progress = progress
        self._token: str | None = None
        self._expires = 0.0
        self.certificate: str | None = None

    def token(self) -> str | None:
        if time.time() >= self._expires:
            status = self._run()
            self._token, self.certificate = status.get("token"), status.get("clientCertificateData")
            if self.certificate:
                present_certificate(self._tls, self.certificate.encode(), str(status.get("clientKeyData")).encode())
            self._expires = parse_time(status.get("expirationTimestamp")) or float("inf")
        return self._token

    def _run(self) -> Json:
        from kubernetes.config import ConfigException

        if self._config.get("interactiveMode") == "Always":
            raise self._failure("it needs a terminal, which a task does not have")
        started = time.monotonic()
        # With a terminal as stdout, ExecProvider would tell the command that it may ask for input.
        with contextlib.ExitStack() as stack:
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            errors = stack.enter_context(open(os.path.join(folder, "stderr"), "w+", errors="replace"))
            provider, lines = self._provider(folder), list[str]()

            def pass_on() -> None:
                for line in errors.readlines():
                    if lines and line.strip():
                        self._progress(f"{self._command} says: {line.strip()}")
                    lines.append(line)
                self._waiting.since(started)

            try:
                status = finish_by(started + PATIENCE_SECONDS, provider.run, pass_on)
            except Overdue:
                pass_on()
                with contextlib.suppress(IndexError, OSError):
                    os.kill(int(lines[0]), signal.SIGKILL)
                raise self._failure(f"it did not end within {PATIENCE_SECONDS:.0f} s") from None
            except (ConfigException, TypeError, ValueError) as error:
                said = "".join([*lines, *errors.readlines()][1:])
                raise self._failure(shortened(said, 500) or str(error).removeprefix("exec: ")) from None
        if not (dig(status, "token") or dig(status, "clientCertificateData")):
            raise self._failure("it printed no ExecCredential with a token or a certificate")
        return dict(status)

    def _provider(self, folder: str) -> Any:
        from kubernetes.config.exec_provider import ExecProvider
        from kubernetes.config.kube_config import ConfigNode

        try:
            variables = {str(one["name"]): str(one.get("value", "")) for one in self._config.get("env") or ()}
            arguments = [str(argument) for argument in self._config.get("args") or ()]
        except (KeyError, TypeError):
            raise self._failure("its env or args are malformed") from None
        program = self._context.user.resolve(self._command) if os.sep in self._command else self._command
        if not (found := shutil.which(program, path=self._environment.get("PATH"))):
            raise self._failure(f"there is no such program. {self._config.get('installHint') or ''}")
        config = {
            "apiVersion": self._config.get("apiVersion"),
            "provideClusterInfo": self._config.get("provideClusterInfo"),
            "command": "/bin/sh",
            "args": ["-c", _WRITING_TO_FILES, folder, found, *arguments],
        }
        provider = ExecProvider(ConfigNode("exec", config), None, ConfigNode("cluster", self._cluster_info()))
        provider.env = {**self._environment, **variables}
        return provider

    def _cluster_info(self) -> Json:
        cluster = self._context.cluster
        authority = cluster.pem("certificate-authority") if self._config.get("provideClusterInfo") else None
        if isinstance(authority, str):
            with open(authority, "rb") as file:
                authority = file.read()
        extensions = {one["name"]: one.get("extension") for one in cluster.fields.get("extensions") or ()}
        return without_none(
            {
                **{key: cluster.fields.get(key) or None for key in _CLUSTER_FIELDS},
                "certificate-authority-data": base64.b64encode(authority).decode() if authority else None,
                "config": extensions.get(_CLUSTER_EXTENSION),
            }
        )

    def _failure(self, cause: str) -> NodecareError:
        cause = " ".join(cause.split()).rstrip(".")
        return NodecareError(f"The kubeconfig's login command {self._command} failed: {cause}. Run it by hand.")
