"""report.html: one file that needs no network, and reads without scripts too."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path

import jinja2

from ....module_utils._model.data import Json
from ....module_utils._model.findings import Subject
from ....module_utils._model.forecast import VERDICTS
from ....module_utils._model.report import Report
from ....module_utils._model.text import counted, listed
from ..node_lines import node_lines
from ..summary import describe_dump, grouped
from .node_map import node_map
from .timeline import timeline

_FOLDER = Path(__file__).parent
_COLOURS = 7
# These mean the same in every chart. Any other part takes the next plain colour.
_PART_COLOURS = {"updated": "good", "updating": "c0", "waiting": "idle", "out of service": "warn", "degraded": "bad"}


def render_page(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(counted=counted, listed=listed, amount=_amount, place=_place, colours=_colours)
    script = (_FOLDER / "report.js").read_text(encoding="utf-8")
    return environment.get_template("report.html.j2").render(
        report=report,
        groups=grouped(report.standing, lambda finding: (finding.severity, finding.id)),
        fixed=grouped(report.fixed, lambda finding: finding.id),
        ignored=grouped(report.ignored, lambda finding: finding.id),
        skipped=grouped(report.gaps, lambda gap: gap.reason),
        inapplicable=dict.fromkeys(one.reason for one in report.skipped_checks if one.cause == "not_applicable"),
        planned={entry.key for entry in report.planned} if report.check_mode else set(),
        node_lines=list(node_lines(report)),
        dump=report.cluster.dump and describe_dump(report.cluster.dump),
        forecast=sorted(report.forecast, key=lambda node: -VERDICTS.index(node.verdict)),
        node_map=node_map(report),
        resolved=grouped(report.resolved, lambda finding: finding.id),
        timeline=timeline(report),
        style=(_FOLDER / "report.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _amount(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _place(subject: Subject) -> str:
    return "/".join(filter(None, (subject.namespace, subject.name)))


def _colours(chart: Json) -> dict[str, str]:
    names = dict.fromkeys(part["name"] for row in chart["rows"] for part in row["parts"])
    return {name: _PART_COLOURS.get(name, f"c{number % _COLOURS}") for number, name in enumerate(names)}
