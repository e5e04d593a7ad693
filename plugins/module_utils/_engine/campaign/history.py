"""What earlier runs of a campaign have left, and when that stands in the way of this one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..._domain.campaigns import absent
from ..._domain.campaigns.record import PREFIX, CampaignRecord, campaign_record, campaigns_on
from ..._kube.kinds import NODE
from ..._kube.nodes import Node
from ..._kube.objects import format_time
from ..._kube.run import ClusterRun
from ..._model.campaign import ACTIVITY
from ..._model.settings import Settings
from ..._model.text import listed
from .state import State

UNFINISHED = "campaign-unfinished"


def nodes_with_their_records(run: ClusterRun, settings: Settings, state: State) -> list[Node]:
    """A node that the work deleted gets its record back, if it has joined again since."""
    nodes = {node.name: node for node in map(Node, run.client.list(NODE))}
    for name, record in absent.kept_records(run, state.name).items():
        if name not in nodes:
            with run.with_options({"override": _overrides(settings)}):
                run.refuse(
                    UNFINISHED,
                    f"The work of this campaign deleted the Node {name}, which has not joined again. Bring it back.",
                )
        elif campaign_record(nodes[name], state.name) is None:
            nodes[name] = _with_record(run, name, state.name, record)
        absent.drop_record(run, state.name, name)
    return list(nodes.values())


def _with_record(run: ClusterRun, name: str, campaign: str, record: CampaignRecord) -> Node:
    patch = {"metadata": {"annotations": {PREFIX + campaign: record.to_annotation()}}}
    return Node(run.update(NODE, name, lambda _raw: patch))


def _overrides(settings: Settings) -> list[str]:
    """A refusal about the whole campaign is lifted only if all of the run's hosts say so."""
    first, *rest = [host.own for host in settings.hosts.values() if host.turn == "now"] or [settings.without_host]
    return [refusal for refusal in first.override if all(refusal in own.override for own in rest)]


def vet_history(
    run: ClusterRun,
    settings: Settings,
    state: State,
    everyone: Sequence[Node],
    hosts: Mapping[str, str | None],
    holders: Mapping[str, str],
) -> None:
    records = {node: record for node in everyone if (record := campaigns_on(node).get(state.name))}
    half_done = {node.name: record for node, record in records.items() if record.is_half_done(node)}
    with run.with_options({"override": _overrides(settings)}):
        for name, record in half_done.items():
            is_at_work = holders.get(name, state.holder) != state.holder
            if state.jobs and name not in hosts and not is_at_work:
                run.refuse(
                    UNFINISHED,
                    f"This campaign stopped on {name} while {ACTIVITY[record.step]}, and what went wrong there may go "
                    "wrong on the next node. Name that node too, or give it up with release_nodes.",
                )
        # Tasks are corrected while a node is half done, and the name then stands for the corrected ones.
        known = {record.work for record in records.values()}
        others = {
            name: record
            for name, record in state.records.items()
            if record.step == "done" and record.work and (host := settings.hosts.get(hosts[name] or ""))
            if host.turn == "now" and host.work not in known
        }
        if others and not half_done:
            last = format_time(max(record.times["done"] for record in others.values()))
            run.refuse(
                "campaign-reused",
                f"The campaign {state.name} was done on {listed(others)} with other tasks, last at {last}, so these "
                "would not run there. Give this work a new name in nodecare_campaign.",
            )
