"""Making one value of those that the hosts of a play give a variable."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Callable

from ...module_utils._model.data import Json
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.manifest import DesiredVariable
from ...module_utils._model.settings import PREFIX, Form, Setting
from .clusters import FOR_MANY_CLUSTERS, SOURCES
from .forms import as_structure, is_blank, parsed
from .play import HostVariables

Given = list[tuple[str, Any]]  # Each different value, after the first host that has it.


def given(setting: Setting, hosts: Iterable[HostVariables], blank_counts: bool = False) -> Given:
    values = _distinct(setting.variable, hosts, blank_counts)
    return _unique((host, parsed(setting, value)) for host, value in values)


def the_one(setting: Setting, values: Given) -> tuple[str, Any] | None:
    """The value of a setting that holds for the whole run, and a host that has it."""
    for host, value in values[1:]:
        first_host, first = values[0]
        if setting.form is Form.WORDS and set(value) == set(first):
            continue
        shown = setting.form not in (Form.LOGIN, Form.DATA)
        one, other = (f" ({_text(one)})" if shown else "" for one in (first, value))
        raise NodecareError(
            f"{setting.variable} applies to the whole run, but differs between the hosts {first_host}{one} and "
            f"{host}{other}. Give it one value, or run the hosts apart with --limit."
            + (f" {FOR_MANY_CLUSTERS}" if setting.variable in SOURCES else "")
        )
    return values[0] if values else None


def joined(variable: str, values: Given, entries: Callable[[Any], Iterable[tuple[str, Json]]]) -> list[Json]:
    """The entries of all hosts. `entries` says what each is about; two hosts must not differ about that."""
    found: dict[str, tuple[str, Json]] = {}
    result = []
    for host, value in values:
        for about, entry in entries(value):
            first_host, first = found.setdefault(about, (host, entry))
            if first_host == host:
                result.append(entry)
            elif first != entry:
                raise _contradiction(variable, about, first_host, host)
    return result


def desired_state(variable: DesiredVariable, hosts: Sequence[HostVariables]) -> Any:
    name = PREFIX + variable.name
    values = [(host, as_structure(name, value)) for host, value in _distinct(name, hosts, False)]
    if empty := next((host for host, value in values if value is None), None):
        raise NodecareError(
            f"{name} names an empty file, or is only a comment, on the host {empty}. No drift could be found from it. "
            "Put the desired state in it, or unset the variable."
        )
    values = _unique(iter(values))
    if len(values) < 2:
        return values[0][1] if values else None
    if variable.entries:
        return joined(name, values, variable.entries)
    return _joined_mapping(name, values)


def _joined_mapping(variable: str, values: Given) -> Json:
    """Only the top level is joined: half of one placement with half of another is what nobody asked for."""
    found: dict[str, tuple[str, Any]] = {}
    for host, mapping in values:
        if not isinstance(mapping, dict):
            raise NodecareError(f"{variable} must be a mapping, but is not on the host {host}.")
        for key, value in mapping.items():
            first_host, first = found.setdefault(key, (host, value))
            if first != value:
                raise _contradiction(variable, key, first_host, host)
    return {key: value for key, (_host, value) in found.items()}


def _contradiction(variable: str, about: str, one: str, other: str) -> NodecareError:
    return NodecareError(f"The hosts {one} and {other} differ about {about} in {variable}. Describe it only once.")


def _distinct(variable: str, hosts: Iterable[HostVariables], blank_counts: bool) -> Given:
    values = ((host.name, host.get(variable)) for host in hosts if host.has(variable))
    return _unique((name, value) for name, value in values if blank_counts or not is_blank(value))


def _unique(values: Iterator[tuple[str, Any]]) -> Given:
    found: dict[str, tuple[str, Any]] = {}
    for host, value in values:
        found.setdefault(json.dumps(value, sort_keys=True), (host, value))
    return list(found.values())


def _text(value: Any) -> str:
    return (",".join(value) or "empty") if isinstance(value, tuple) else str(value)
