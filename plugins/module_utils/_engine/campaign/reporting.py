"""Adding a campaign to the report: which nodes are done, failed and still to do, and how to go on."""

from __future__ import annotations

from dataclasses import replace

from ..._kube.objects import format_time
from ..._model.campaign import ACTIVITY, Campaign, Progress
from ..._model.commands import playbook_command
from ..._model.report import NodeResult, Report
from ..._model.settings import Settings
from ..commands import ready_command
from .guards import FEWER_RESOURCES
from .state import State


def with_campaign(report: Report, settings: Settings, state: State) -> Report:
    progress = [
        Progress(name, dict(state.records[name].times) if name in state.records else {}, name in state.cordoned)
        for name in state.nodes
    ]
    failures = list(dict.fromkeys(failure.message for failure in state.failures))
    unfinished = [one.node for one in progress if one.step not in (None, "done") and one.node not in state.gone]
    give_up = None
    if failures and unfinished:
        give_up = ready_command(playbook_command("release_nodes", campaign=state.name), settings)
    shows_the_forecast = report.check_mode or (state.failures and not state.batches_begun)
    return replace(
        report,
        nodes=[_result(state, name, report.check_mode) for name in state.nodes],
        failures=[*report.failures, *failures],
        findings=[*(state.foreseen if shows_the_forecast else ()), *report.findings],
        forecast=state.forecast,
        workloads=state.workloads,
        campaign=Campaign(
            state.name,
            state.planned,
            progress,
            state.window_closed,
            _advice(state) if give_up else [],
            give_up,
            [one.node for one in progress if one.step == "done" and one.node not in state.done_now],
            paused=state.has_done_enough and bool(state.queue) and not failures,
        ),
    )


def _result(state: State, name: str, check_mode: bool) -> NodeResult:
    record, is_cordoned = state.records.get(name), name in state.cordoned
    if name in state.gone:
        return NodeResult(name, "skipped", "It is being removed from the cluster, or is no longer in it.")
    if name in state.skipped:
        return NodeResult(name, "unneeded", "nodecare_tasks_before found that it needs nothing.")
    if record and record.step == "done":
        details = [] if name in state.done_now else [f"It was already done on {format_time(record.times['done'])}."]
        if is_cordoned and name in state.done_now:
            details.append("It stays cordoned, as that cordon is not this campaign's.")
        return NodeResult(name, "done", " ".join(details))
    has_failed = any(name in failure.nodes for failure in state.failures)
    if record and (has_failed or (not check_mode and (is_cordoned or record.step != "begun"))):
        when = f"while {ACTIVITY[record.step]}" if is_cordoned or record.step != "begun" else "before its drain"
        sentences = [f"It stopped {when}.", "It stays cordoned." if is_cordoned else "It is in service."]
        sentences += ["One of its tasks may still run."] if record.running else []
        return NodeResult(name, "failed" if has_failed else "to_do", " ".join(sentences))
    if has_failed:
        return NodeResult(name, "failed", "Someone has given it up.")
    batch = next((batch for batch in state.planned if name in batch.nodes), None)
    is_for_later = batch and state.max_batches and batch.number > state.max_batches
    return NodeResult(
        name, "planned" if check_mode and not is_for_later else "to_do", f"Batch {batch.number}." if batch else ""
    )


def _advice(state: State) -> list[str]:
    advice = ["To continue, fix the cause and run the same command again. Finished nodes are skipped."]
    if any(" instead of " in one.message or "static pod" in one.message for one in state.failures):
        advice.append(f"If the work was meant to remove that, add {FEWER_RESOURCES} to nodecare_override.")
    return advice
