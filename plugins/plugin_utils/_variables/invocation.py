"""What of this run's command line an offered command needs, to reach the same cluster and hosts."""

from __future__ import annotations

import os
from collections.abc import Iterator

from ansible import constants, context
from ansible.parsing.splitter import parse_kv
from yaml import YAMLError, safe_load

from ...module_utils._model.commands import Invocation, extra_vars
from ...module_utils._model.data import Json
from ...module_utils._model.settings import PREFIX, RUN_SETTINGS, Settings
from .._login import INVENTORY_LOGINS
from .play import PlayHosts

_VALUES = {"remote_user": "--user", "private_key_file": "--private-key", "become_user": "--become-user"}
_LISTS = {"vault_password_files": "--vault-password-file", "vault_ids": "--vault-id"}
_FLAGS = {
    "become": "--become",
    "ask_pass": "--ask-pass",
    "become_ask_pass": "--ask-become-pass",
    "ask_vault_pass": "--ask-vault-pass",
}
# Any other variable that was typed may be a secret, or a consent that the finding does not ask for.
_REPEATED = (
    *(f"ansible_{name}" for name in ("user", "port", "connection", "become", "python_interpreter")),
    *(PREFIX + name for name in ("root", "node_name", "kubelet_service", "debug_image", "debug_namespace")),
)
_NARROWING = ("must_gather", "nodes", "selector")
_SAID_BY_THE_COMMAND = {one.variable for one in RUN_SETTINGS} | {f"{PREFIX}allow"}


def invocation_of(play: PlayHosts, settings: Settings) -> Invocation:
    arguments = [str(one) for one in context.CLIARGS.get("extra_vars") or ()]
    files = [f"@{os.path.abspath(os.path.expanduser(one[1:]))}" for one in arguments if one.startswith("@")]
    files = [file for file in files if _is_needed(play.variables_in(file[1:]))]
    typed = {name: value for one in arguments if not one.startswith("@") for name, value in _variables_in(one).items()}
    login = {name: value for name in ("kubeconfig", "context") if (value := getattr(settings, name))}
    repeated = (f"{name}={typed[name]}" for name in _REPEATED if name in typed and " " not in str(typed[name]))
    options = [
        *_ways_to_the_hosts(play),
        *(word for one in (*files, *repeated) for word in ("-e", one)),
        *extra_vars(login),
    ]
    if not login and (inventory := next((one.raw for one in play.now if f"{PREFIX}inventory" in one.raw), None)):
        login = INVENTORY_LOGINS.get(inventory[f"{PREFIX}inventory"]["source"], {})
    from_files = {name for file in files for name in play.variables_in(file[1:])}
    narrowing = (PREFIX + name for name in _NARROWING if getattr(settings, name))
    return Invocation(
        playbook_options=options,
        kubectl_options=[
            f"--{name}={login[name]}" for name in ("kubeconfig", "context") if isinstance(login.get(name), str)
        ],
        limit=str(play.task_vars["ansible_limit"]) if settings.limit is not None else None,
        narrowing=[name.removeprefix(PREFIX) for name in narrowing if name in from_files or _in_inventory(play, name)],
        unfiled=[name for name in settings.desired if not _is_filed(play, PREFIX + name, from_files - typed.keys())],
    )


def _is_needed(variables: Json) -> bool:
    """A file may hold desired state, a login, or anything else that the hosts need."""
    return bool(variables.keys() - _SAID_BY_THE_COMMAND) or isinstance(variables.get(f"{PREFIX}kubeconfig"), dict)


def _ways_to_the_hosts(play: PlayHosts) -> Iterator[str]:
    for source in map(str, play.task_vars.get("ansible_inventory_sources") or ()):
        if os.path.exists(source) or "," in source:
            yield from ("-i", source)
    given = context.CLIARGS
    for name, option in _VALUES.items():
        if given.get(name):
            yield from (option, str(given[name]))
    for name, option in _LISTS.items():
        yield from (word for value in given.get(name) or () for word in (option, str(value)))
    yield from (option for name, option in _FLAGS.items() if given.get(name))
    if given.get("connection") not in (None, constants.DEFAULT_TRANSPORT):
        yield from ("--connection", str(given["connection"]))


def _variables_in(argument: str) -> Json:
    try:
        found = safe_load(argument) if argument.startswith(("{", "[")) else parse_kv(argument)
    except YAMLError:
        return {}
    return found if isinstance(found, dict) else {}


def _in_inventory(play: PlayHosts, variable: str) -> bool:
    return any(variable in play.inventory_variables(host) for host in play.now if variable in host.raw)


def _is_filed(play: PlayHosts, variable: str, from_files: set[str]) -> bool:
    """Whether the inventories and variable files alone give it, as they would to one of our own playbooks."""
    having = [host for host in play.now if variable in host.raw]
    if any("{{" in str(host.raw[variable]) for host in having):
        return False
    if variable in from_files:
        return True
    beside_the_playbook = (os.path.join(play.task_vars["playbook_dir"], name) for name in ("group_vars", "host_vars"))
    return not any(map(os.path.isdir, beside_the_playbook)) and all(
        play.inventory_variables(host).get(variable) == host.raw[variable] for host in having
    )
