"""Printing a run's summary, and saving its report."""

from __future__ import annotations

import os
from dataclasses import replace

from ...module_utils._engine.baseline import with_baseline
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.report import Report
from ...module_utils._model.settings import Settings
from ...module_utils._model.text import printable
from ...module_utils._model.wording import in_variables
from .._terminal import Line, say
from .files import save
from .summary import summary_lines


def deliver(report: Report, settings: Settings) -> tuple[Report, str | None]:
    """Gives the report as it was shown, and why the run fails."""
    report = with_baseline(report, settings)
    report = replace(report, failures=[printable(in_variables(failure)) for failure in report.failures]).cleaned()
    say("", *summary_lines(report))
    failure = report.why_it_fails()
    if settings.report_dir:
        try:
            save(report, settings.report_dir)
            say(f"Report: {os.path.join(settings.report_dir, 'report.html')}")
        except NodecareError as error:
            say(Line("FAILED", str(error)))
            failure = failure or str(error)
    return report, failure
