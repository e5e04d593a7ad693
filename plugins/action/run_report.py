# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Ends a run: writes the report, prints the summary, and says whether the run fails."""

from __future__ import annotations

import contextlib
from dataclasses import replace

from ..module_utils._engine.maintenance import with_cautions, with_drain, with_fences, with_release
from ..module_utils._engine.planning import plan
from ..module_utils._engine.verification import Failure, unbegun, verify
from ..module_utils._model.data import Json
from ..module_utils._model.diagnosis import Diagnosis
from ..module_utils._model.errors import NodecareError
from ..module_utils._model.plan import Plan
from ..module_utils._model.report import Report
from ..module_utils._model.settings import Purpose, Settings
from ..plugin_utils._cautions import take_cautions
from ..plugin_utils._debug.cleanup import clean_up_now
from ..plugin_utils._role_step import RoleStep
from ..plugin_utils._task_failure import describe_failure
from ..plugin_utils._variables.play import PlayHosts
from ..plugin_utils._variables.registered import RUN, Registered
from ..plugin_utils._variables.settings import run_value
from ..plugin_utils._writers.ending import deliver
from ..plugin_utils._writers.summary import headline

MOST_PUBLISHED_FINDINGS = 100


class ActionModule(RoleStep):
    def step(self, play: PlayHosts, registered: Registered) -> Json:
        clean_up_now()
        settings = registered.settings() or self._what_can_be_read(play)
        check_mode = bool(self._task.check_mode or settings.manifests_dir)
        if before := registered.diagnosis():
            report = _judged(settings, before, registered, check_mode)
        else:
            failed = registered.result("nodecare_diagnosis") or registered.result(RUN)
            report = unbegun(settings, str(failed.get("msg")), check_mode)
        report, failure = deliver(with_cautions(report, take_cautions()), settings)
        return {"failure": failure, "artifacts": _artifacts(report)}

    def _what_can_be_read(self, play: PlayHosts) -> Settings:
        """The settings are at fault, and the report is to say so."""
        settings = Settings(Purpose(self._task.args.get("purpose", "diagnose")))
        with contextlib.suppress(NodecareError):
            return replace(settings, report_dir=run_value(play, "report_dir"), baseline=run_value(play, "baseline"))
        return settings


def _judged(settings: Settings, before: Diagnosis, registered: Registered, check_mode: bool) -> Report:
    if settings.purpose.repairs:
        after = registered.diagnosis("nodecare_second_diagnosis")
        return verify(settings, before, plan(before, settings), after, _failures(registered), check_mode)
    latest = before
    if settings.purpose in (Purpose.MAINTAIN, Purpose.RELEASE_NODES, Purpose.FENCE_NODES):
        latest = registered.diagnosis("nodecare_second_diagnosis") or before
    report = verify(settings, replace(latest, scope=before.scope), Plan(), check_mode=check_mode)
    if settings.purpose is Purpose.MAINTAIN:
        return _with_the_campaign(report, settings, registered)
    if settings.purpose is Purpose.RELEASE_NODES:
        return with_release(report, registered.result("nodecare_uncordoned"), before, settings.campaign)
    if settings.purpose is Purpose.FENCE_NODES:
        return with_fences(report, registered.result("nodecare_fenced") or registered.result("nodecare_vetted"))
    if settings.purpose is Purpose.DRAIN_NODES:
        return with_drain(report, registered.result("nodecare_drained"))
    return report


def _with_the_campaign(report: Report, settings: Settings, registered: Registered) -> Report:
    # Every run loads this action, and few need these.
    from ..module_utils._engine.campaign.reporting import with_campaign
    from ..plugin_utils._campaign.files import NOTEBOOK, forget_campaign

    steps = (registered.result(name) for name in ("nodecare_directions", "nodecare_finished"))
    if crashes := [describe_failure(result) for result in steps if result.get("failed")]:
        report = replace(report, failures=[*report.failures, *dict.fromkeys(crashes)])
    if not NOTEBOOK.exists():
        return report
    state = NOTEBOOK.read()
    forget_campaign()
    return with_campaign(report, settings, state)


def _failures(registered: Registered) -> list[Failure]:
    failures = []
    if (vetted := registered.result("nodecare_vetted")).get("failed"):
        failures.append(Failure(f"Nothing was changed. {vetted['msg']}", before_any_write=True))
    for noted in registered.of_host("localhost", "nodecare_failures") or ():
        items = [item for item in noted["result"].get("results", []) if item.get("failed")] or [noted["result"]]
        failures += [Failure(item.get("msg") or "failed with no message.", noted["where"]) for item in items]
    if (again := registered.result("nodecare_second_diagnosis")).get("failed"):
        failures.append(Failure(f"The changes could not be confirmed. {again['msg']}"))
    return failures


def _artifacts(report: Report) -> Json:
    published = report.findings[:MOST_PUBLISHED_FINDINGS]
    artifacts: Json = {
        "nodecare_summary": headline(report),
        "nodecare_findings": [replace(finding, chart=None).to_json() for finding in published],
    }
    if report.check_mode and report.purpose.repairs:
        artifacts["nodecare_planned"] = [entry.to_json() for entry in report.planned]
        artifacts["nodecare_planned_keys"] = [entry.key for entry in report.planned]
    return artifacts
