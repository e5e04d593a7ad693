"""Each finding's command, made from the finding and from how this run was started."""

from __future__ import annotations

import json
import re
import shlex
from dataclasses import replace

from .._model.commands import extra_vars, is_plain, offerable, playbook_command
from .._model.diagnosis import ClusterSummary, Reported
from .._model.settings import PREFIX, Settings
from .registry import MANIFESTS

_KUBECTL = re.compile(r"(^|&& )(kubectl|oc) ")


def with_fix_command(finding: Reported) -> Reported:
    """The key approves this finding's changes and no others, so the command can do no more than the finding says."""
    remedy, manifest = finding.remedy, MANIFESTS.get(finding.area)
    if not remedy.automatic or remedy.command or not (manifest and manifest.role):
        return finding
    playbook = "apply" if finding.drift else manifest.role
    return _offering(finding, playbook_command(playbook, allow=",".join(remedy.needs), approved=finding.key))


def ready_to_paste(finding: Reported, settings: Settings, cluster: ClusterSummary) -> Reported:
    command, invocation = finding.remedy.command or "", settings.invocation
    if command.startswith("ansible-playbook nodecare.core."):
        if cluster.id and not is_plain(cluster.id):
            return _offering(finding, None)
        program, playbook, *own = shlex.split(command)
        # Of two values for a variable the later one counts, so the finding's own come last.
        words = [program, playbook, *invocation.playbook_options, *_context(finding, settings, cluster), *own]
        return _offering(finding, shlex.join(words))
    if invocation.kubectl_options and _KUBECTL.search(command):
        options = shlex.join(invocation.kubectl_options)
        return _offering(finding, _KUBECTL.sub(lambda call: f"{call[0]}{options} ", command))
    return finding


def ready_command(command: str | None, settings: Settings) -> str | None:
    """For a playbook's command that belongs to no finding."""
    if command is None:
        return None
    program, playbook, *own = shlex.split(command)
    return shlex.join([program, playbook, *settings.invocation.playbook_options, *own])


def _context(finding: Reported, settings: Settings, cluster: ClusterSummary) -> list[str]:
    invocation, remedy = settings.invocation, finding.remedy
    words = extra_vars(dict.fromkeys(invocation.narrowing, ""))
    if invocation.limit and finding.subject.kind == "Node" and all(change.node for change in remedy.changes):
        words += ["--limit", invocation.limit]
    if not remedy.automatic and cluster.id:  # A key names its cluster by itself.
        words += extra_vars({"cluster_id": cluster.id})
    if finding.drift and settings.state_name:
        words += extra_vars({"state_name": settings.state_name})
    manifest = MANIFESTS.get(finding.area)
    names = [variable.name for variable in manifest.desired if variable.name in invocation.unfiled] if manifest else []
    if names and remedy.automatic:
        words += ["-e", json.dumps({PREFIX + name: settings.desired[name] for name in names}, separators=(",", ":"))]
    return words


def _offering(finding: Reported, command: str | None) -> Reported:
    return replace(finding, remedy=replace(finding.remedy, command=offerable(command)))
