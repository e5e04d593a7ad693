"""The command lines that findings offer."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .untrusted import cleaned

_PLAIN = re.compile(r"[A-Za-z0-9_.,:-]+")


def extra_vars(variables: Mapping[str, str]) -> list[str]:
    # Ansible splits the value of -e at spaces once more.
    quoted = {name: shlex.quote(value) if value else "" for name, value in variables.items()}
    return [word for name, value in quoted.items() for word in ("-e", f"nodecare_{name}={value}")]


def is_plain(value: str) -> bool:
    """Names and ids. Ansible undoes escapes in the value of -e and then runs it, so quoting is not enough."""
    return bool(_PLAIN.fullmatch(value))


def playbook_command(playbook: str, **variables: str) -> str | None:
    """None where a value is no plain name. An automatic fix gets its command from the engine, with its key."""
    given = {name: value for name, value in variables.items() if value}
    if not all(map(is_plain, given.values())):
        return None
    return shlex.join(["ansible-playbook", f"nodecare.core.{playbook}", *extra_vars(given)])


def offerable(command: str | None) -> str | None:
    """One that holds a secret or a template is not offered at all, as masking would change what it does."""
    return command if command and command.isprintable() and cleaned(command) == command else None


@dataclass(frozen=True)
class Invocation:
    """What an offered command needs of the way this run was started. It holds no secret."""

    playbook_options: Sequence[str] = ()  # Inventories, variable files, and how to reach the hosts.
    kubectl_options: Sequence[str] = ()
    limit: str | None = None
    narrowing: Sequence[str] = ()  # The settings in those files or inventories that would keep a fix from being made.
    unfiled: Sequence[str] = ()  # The desired state that none of them holds.
