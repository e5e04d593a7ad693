"""A command's output, from the node itself or as a sosreport saved it."""

from __future__ import annotations

from ...._host.files import HostFiles, RootFiles
from ...._host.programs import Programs
from ...._model.errors import NodecareError

_SECONDS = 10


def saved_output(files: HostFiles, folder: str, *names: str) -> str | None:
    """The first of these files of a sosreport's plugin. A name may go on with further flags."""
    present = files.names_in(f"sos_commands/{folder}")
    found = [one for name in names for one in present if one == name or one.startswith(f"{name}_-")]
    return files.read(f"sos_commands/{folder}/{found[0]}") if found else None


def output_of(files: HostFiles, program: str, *arguments: str) -> str | None:
    """None where the node has no such program, or it fails."""
    try:
        return Programs(files).run(program, *arguments, timeout=_SECONDS) if isinstance(files, RootFiles) else None
    except NodecareError:
        return None
