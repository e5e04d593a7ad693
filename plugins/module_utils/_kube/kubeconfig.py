"""Reading kubeconfigs by kubectl's rules."""

from __future__ import annotations

import base64
import contextlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._host.atomic_write import write_atomically
from .._model.data import Json, dig
from .._model.errors import NodecareError, require_packages
from .._model.text import suggestion

with contextlib.suppress(ImportError):
    import yaml


@dataclass(frozen=True)
class Entry:
    """A cluster, a user or a context."""

    name: str = ""
    fields: Json = field(default_factory=dict, repr=False)
    file: str | None = None  # None in an inline kubeconfig.

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return "" if value is None else str(value)

    def path(self, key: str) -> str | None:
        return self.resolve(self.text(key)) if self.text(key) else None

    def resolve(self, path: str) -> str:
        """A relative path starts at the file that has the entry."""
        return os.path.abspath(os.path.join(os.path.dirname(self.file or ""), os.path.expanduser(path)))

    def pem(self, key: str) -> bytes | str | None:
        """The content of KEY-data, or else the path in KEY."""
        return decoded(self.text(f"{key}-data"), f"{key}-data of {self.name}") or self.path(key)


@dataclass(frozen=True)
class Context:
    name: str
    cluster: Entry
    user: Entry


class Kubeconfig:
    """Of several files, the first to define a name or the current context wins. Entries are never mixed."""

    def __init__(self, given: Mapping[str, Any] | str) -> None:
        self.title = "the inline kubeconfig" if isinstance(given, Mapping) else f"the kubeconfig {given}"
        self.current = ""
        self._entries: dict[str, dict[str, Entry]] = {"cluster": {}, "user": {}, "context": {}}
        documents: Sequence[tuple[str | None, Any]]
        if isinstance(given, Mapping):
            documents = [(None, given)]
        else:
            paths = (os.path.expanduser(path) for path in given.split(os.pathsep))
            documents = [(path, _load(path)) for path in paths if os.path.exists(path)]
        self.exists = bool(documents)
        for file, document in documents:
            self._add(file, document)

    def context(self, wanted: str | None) -> Context:
        if not self.exists:
            raise NodecareError(
                f"Cannot find {self.title}. Log in with oc, set KUBECONFIG, or set K8S_AUTH_HOST and K8S_AUTH_API_KEY."
            )
        if not (wanted or self.current):
            raise _unusable(self.title, "it has no current-context, and no context is given")
        context = self._entry("context", wanted or self.current)
        user = self._entry("user", context.text("user")) if context.text("user") else Entry()
        cluster = self._entry("cluster", context.text("cluster"))
        if not cluster.text("server"):
            raise _unusable(self.title, f"its cluster {cluster.name!r} has no server")
        return Context(context.name, cluster, user)

    def _entry(self, kind: str, name: str) -> Entry:
        if name not in self._entries[kind]:
            raise _unusable(self.title, f"it has no {kind} named {name!r}", suggestion(name, self._entries[kind]))
        return self._entries[kind][name]

    def _add(self, file: str | None, document: Any) -> None:
        title = f"the kubeconfig {file}" if file else self.title
        try:
            self.current = self.current or str(document.get("current-context") or "")
            for kind, known in self._entries.items():
                items = document.get(f"{kind}s") or []
                entries = {str(one["name"]): Entry(str(one["name"]), {**(one.get(kind) or {})}, file) for one in items}
                if len(entries) < len(items):
                    raise _unusable(title, f"two of its {kind}s have the same name")
                self._entries[kind] = {**entries, **known}
        except (AttributeError, KeyError, TypeError):
            raise _unusable(title, "it is not a kubeconfig") from None


def decoded(text: str, what: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise NodecareError(f"In the kubeconfig, {what} is not base64. Copy it again.") from None


def save_provider_config(user: Entry, config: Json) -> None:
    """Stores a user's refreshed tokens in the file that has the user."""
    if user.file is None:
        return
    document = _load(user.file)
    for entry in document.get("users") or ():
        if str(entry["name"]) == user.name:
            entry["user"]["auth-provider"]["config"] = config
    try:
        write_atomically(user.file, yaml.safe_dump(document).encode())
    except OSError as error:
        raise NodecareError(f"Cannot save the new token in {user.file}: {error.strerror}. Make it writable.") from None


def stored_provider_config(user: Entry) -> Json:
    """As the file has it now. Another program may have refreshed the tokens since it was read."""
    entries = (_load(user.file).get("users") or ()) if user.file else ()
    own = next((entry["user"] for entry in entries if str(entry["name"]) == user.name), user.fields)
    return dict(dig(own, "auth-provider", "config", default={}))


def _load(path: str) -> Any:
    require_packages("yaml")
    try:
        with open(path, "rb") as file:
            # Only libyaml takes the tabs that JSON may be indented with.
            return next(yaml.load_all(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader)), None) or {}
    except OSError as error:
        raise NodecareError(f"Cannot read the kubeconfig {path}: {error.strerror}. Give a readable file.") from None
    except (yaml.YAMLError, ValueError) as error:
        # The parser's own message quotes the file, tokens included.
        mark = getattr(error, "problem_mark", None)
        raise _unusable(
            f"the kubeconfig {path}", f"it is not valid YAML{f' at line {mark.line + 1}' if mark else ''}"
        ) from None


def _unusable(title: str, cause: str, hint: str = "") -> NodecareError:
    return NodecareError(f"Cannot use {title}: {cause}.{hint} Check it with: kubectl config get-contexts")
