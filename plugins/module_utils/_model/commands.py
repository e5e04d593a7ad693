"""The command lines that findings offer."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


def extra_vars(variables: Mapping[str, str]) -> list[str]:
    # Ansible splits the value of -e at spaces once more.
    quoted = {name: shlex.quote(value) if value else "" for name, value in variables.items()}
    return [word for name, value in quoted.items() for word in ("-e", f"nodecare_{name}={value}")]


def playbook_command(playbook: str, **variables: str) -> str:
    """For a step that is a person's decision. An automatic fix gets its command from the engine, with its key."""
    given = {name: value for name, value in variables.items() if value}
    return shlex.join(["ansible-playbook", f"nodecare.core.{playbook}", *extra_vars(given)])


@dataclass(frozen=True)
class Invocation:
    """What an offered command needs of the way this run was started. It holds no secret."""

    playbook_options: Sequence[str] = ()  # Inventories, variable files, and how to reach the hosts.
    kubectl_options: Sequence[str] = ()
    limit: str | None = None
    narrowing: Sequence[str] = ()  # The settings in those files or inventories that would keep a fix from being made.
    unfiled: Sequence[str] = ()  # The desired state that none of them holds.
