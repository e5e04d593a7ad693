"""The files that a run leaves in nodecare_report_dir."""

from __future__ import annotations

import json
import os
from typing import Callable

from ...module_utils._host.atomic_write import write_atomically
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.report import Report
from . import metrics
from .html.page import render_page
from .junit import render_junit
from .markdown import render_markdown

WRITERS: dict[str, Callable[[Report], str]] = {
    "report.json": lambda report: json.dumps(report.to_json(), indent=1),
    "report.html": render_page,
    "report.md": render_markdown,
    "report.junit.xml": render_junit,
    metrics.FILE: lambda report: metrics.render_metrics(metrics.samples_of(report)),
}


def save(report: Report, folder: str) -> None:
    try:
        for name, render in WRITERS.items():
            write_atomically(os.path.join(folder, name), render(report).encode(errors="replace"))
    except OSError as error:
        raise NodecareError(f"Cannot write the report into {folder}: {error.strerror}. Choose another path.") from None
