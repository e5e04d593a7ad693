"""Adding a campaign to the report: which nodes are done, failed and still to do, and how to go on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..._model.campaign import ACTIVITY, Batch, Campaign, Progress
from ..._model.commands import playbook_command
from ..._model.data import Json
from ..._model.diagnosis import Reported
from ..._model.forecast import NodeOutlook
from ..._model.report import NodeResult, Report
from ..._model.settings import Settings
from ..._model.text import listed
from ..commands import ready_command
from .node_steps import FEWER_RESOURCES


@dataclass(frozen=True)
class StepResults:
    """What the role's tasks last returned. A task that never ran is empty."""

    plan: Json
    begun: Json
    drain: Json
    gate: Json
    finish: Json
    unreached: Mapping[str, str]  # By host, why not.
    host_failures: Mapping[str, str]


def unreached_message(unreached: Mapping[str, str]) -> str:
    host, why = next(iter(unreached.items()))
    return f"Nothing was changed, as {listed(unreached)} could not be reached. {host}: {why} Fix that, or leave it out."


def with_campaign(report: Report, settings: Settings, results: StepResults) -> Report:
    batches = [Batch(**batch) for batch in results.plan.get("batches", ())]
    known = {one["node"]: Progress(**one) for one in results.finish.get("progress", ())}
    progress = [known.get(name, Progress(name)) for name in results.plan.get("nodes", ())]
    failures = [unreached_message(results.unreached)] if results.unreached else []
    failures += [
        one["msg"]
        for one in (results.plan, results.begun, results.drain, results.gate, results.finish)
        if one.get("failed")
    ]
    failed = _failed_nodes(known, results)
    failures += [f"{name}: {why}" for name, why in failed.items() if why]
    planned = {name: batch for batch in batches for name in batch.nodes}
    nodes = [_result(one, one.node in failed, planned.get(one.node), report.check_mode) for one in progress]
    forecast = [NodeOutlook.from_json(node) for node in results.plan.get("forecast", ())]
    foreseen = [Reported.from_json(one) for one in results.plan.get("findings", ())]
    window_closed = bool(results.begun.get("window_closed") or results.plan.get("window_closed"))
    begun = [one.node for one in progress if one.step not in (None, "done")] if failures else []
    give_up = ready_command(playbook_command("release_nodes", nodes=",".join(begun)), settings) if begun else None
    return replace(
        report,
        nodes=nodes,
        failures=[*report.failures, *failures],
        findings=[*(foreseen if report.check_mode or results.plan.get("failed") else ()), *report.findings],
        forecast=forecast,
        campaign=Campaign(
            str(settings.campaign), batches, progress, window_closed, _advice(failures) if begun else [], give_up
        ),
    )


def _failed_nodes(progress: Mapping[str, Progress], results: StepResults) -> dict[str, str]:
    """Each with its own message, if the failure was on its host."""
    work = results.begun.get("work", {})
    if results.gate.get("passed") and results.gate["passed"] == results.begun.get("number"):
        return {}
    shared = (
        results.drain.get("failed") or results.gate.get("failed") or not results.host_failures.keys().isdisjoint(work)
    )
    failed = {}
    for host, name in ((host, one["node"]) for host, one in work.items()):
        step = progress[name].step if name in progress else None
        if host in results.host_failures:
            failed[name] = results.host_failures[host]
        elif results.drain.get("failed") or results.gate.get("failed"):
            failed[name] = ""
        elif step not in ("returned", "done") and not (shared and step == "begun"):
            failed[name] = f"its host {host} became unreachable."
    return failed


def _result(progress: Progress, has_failed: bool, batch: Batch | None, check_mode: bool) -> NodeResult:
    name, step = progress.node, progress.step
    if has_failed:
        state = "It stays cordoned." if progress.cordoned else "It is in service."
        return NodeResult(name, "failed", f"It stopped while {ACTIVITY.get(step or 'begun', 'finishing')}. {state}")
    if step in ("returned", "done"):
        details = ["It stays cordoned, as that cordon is not this campaign's."] if progress.cordoned else []
        details += ["The next run checks its workloads."] if step == "returned" else []
        return NodeResult(name, "done", " ".join(details))
    return NodeResult(name, "planned" if check_mode else "to_do", f"Batch {batch.number}." if batch else "")


def _advice(failures: Sequence[str]) -> list[str]:
    advice = ["To continue, fix the cause and run the same command again. Finished nodes are skipped."]
    if any(" allocatable instead of " in failure for failure in failures):
        advice.append(f"If the work was meant to remove those resources, add {FEWER_RESOURCES} to nodecare_override.")
    return advice
