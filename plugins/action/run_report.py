# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Ends a run: writes the report, prints the summary, and says whether the run fails."""

from __future__ import annotations

import json
import os

from ..module_utils._host.atomic_write import write_atomically
from ..module_utils._model.data import Json
from ..module_utils._model.errors import NodecareError
from ..plugin_utils._controller import RoleStep, Variables, say
from ..plugin_utils._debug.cleanup import clean_up_now
from ..plugin_utils._report import add_maintenance, build_report, why_it_fails
from ..plugin_utils._settings import MAINTENANCE, REPAIRS
from ..plugin_utils._writers.html.page import render_page
from ..plugin_utils._writers.summary import headline, summary_lines

MOST_PUBLISHED_FINDINGS = 100


class ActionModule(RoleStep):
    def step(self, variables: Variables) -> Json:
        clean_up_now()
        settings = variables.registered("nodecare_run")
        changing = settings["purpose"] in REPAIRS
        after = variables.registered("nodecare_second_diagnosis") if changing else None
        before = variables.registered("nodecare_diagnosis")
        report = build_report(
            settings,
            before=before,
            plan=variables.registered("nodecare_plan") if changing else {},
            after=None if not after or after.get("skipped") else after,
            failures=variables.registered("nodecare_failures", "localhost") if changing else [],
            check_mode=bool(self._task.check_mode or settings["manifests_dir"]),
        )
        if settings["purpose"] in MAINTENANCE:
            add_maintenance(report, before["scope"], variables.registered("nodecare_maintenance"))
        say("\n".join(["", *summary_lines(report)]))
        if settings["report_dir"]:
            _save(report, settings["report_dir"])
        return {"failure": why_it_fails(report, settings["fail_on"]), "artifacts": _artifacts(report)}


def _save(report: Json, folder: str) -> None:
    try:
        write_atomically(os.path.join(folder, "report.json"), json.dumps(report, indent=1).encode())
        write_atomically(os.path.join(folder, "report.html"), render_page(report).encode(errors="replace"))
    except OSError as error:
        raise NodecareError(f"Cannot write the report into {folder}: {error.strerror}. Give another folder.") from None
    say(f"Report: {os.path.join(folder, 'report.html')}, and report.json beside it")


def _artifacts(report: Json) -> Json:
    artifacts = {
        "nodecare_summary": headline(report),
        "nodecare_findings": [
            {key: value for key, value in finding.items() if key != "chart"}
            for finding in report["findings"][:MOST_PUBLISHED_FINDINGS]
        ],
    }
    if report["check_mode"] and report["purpose"] in REPAIRS:
        artifacts["nodecare_planned"] = report["planned"]
        artifacts["nodecare_planned_keys"] = [entry["key"] for entry in report["planned"]]
    return artifacts
