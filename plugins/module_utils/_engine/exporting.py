"""Writing down what a cluster has as desired state."""

from __future__ import annotations

import textwrap

from .._domain.desired_state import Export
from .._domain.observation import Observer
from .._kube.client import ApiError
from .._kube.kinds import NODE
from .._kube.nodes import Node
from .._kube.source import Source
from .._model.data import Json
from .._model.errors import Unavailable
from .._model.settings import PREFIX
from .._model.text import printable
from .._model.untrusted import cleaned, cleaned_data
from .registry import MANIFESTS

EXPORTING_AREAS = tuple(name for name, manifest in MANIFESTS.items() if manifest.export)
_HEAD = "The desired state of this cluster, as nodecare.core.export found it. Apply it with nodecare.core.apply."


def export(source: Source, areas: tuple[str, ...]) -> Export:
    observer = Observer([Node(raw) for raw in source.list(NODE)], source.now(), source.live, source=source)
    whole = Export()
    for manifest in (MANIFESTS[name] for name in areas):
        try:
            found = manifest.export()(observer) if manifest.export else Export()
        except (Unavailable, ApiError) as reason:
            if not isinstance(reason, Unavailable) or reason.cause != "not_applicable":
                whole.left_out.append(f"The area {manifest.name} is left out. {reason}")
            continue
        whole.left_out += found.left_out
        for name, value in found.variables.items():
            _add(whole, name, value)
    return whole


def _add(whole: Export, name: str, value: Json | list[Json]) -> None:
    """The file goes into Git, and Ansible evaluates what is in it."""
    why = "it holds what looks like a secret or a template"
    if isinstance(value, list):
        whole.variables[name] = [entry for entry in value if cleaned_data(entry) == entry]
        left = (entry for entry in value if entry not in whole.variables[name])
        whole.left_out += [f"The entry {entry.get('name')} of {PREFIX}{name} is left out: {why}." for entry in left]
    elif cleaned_data(value) == value:
        whole.variables[name] = value
    else:
        whole.left_out.append(f"{PREFIX}{name} is left out: {why}.")


def as_file(found: Export) -> str:
    import yaml

    class Readable(yaml.SafeDumper):
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, False)

        def ignore_aliases(self, data: object) -> bool:
            return True

    notes = (_HEAD, *(printable(cleaned(" ".join(note.split()))) for note in found.left_out))
    comments = "\n".join(textwrap.fill(note, 118, initial_indent="# ", subsequent_indent="#   ") for note in notes)
    parts = (
        yaml.dump({PREFIX + name: value}, Dumper=Readable, sort_keys=False) for name, value in found.variables.items()
    )
    return "\n".join([f"---\n{comments}\n", *parts])
